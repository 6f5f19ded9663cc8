import { posix } from "node:path";
import { listSome, splitLines } from "../../core/text.ts";
import { parsePackageJson } from "../../sandbox/ecosystems/package-json.ts";
import type { Check } from "../check.ts";

const PLAN_HEADING =
  /^(#+ *|\*\*)?(reviewer )?(test(ing)? plan|how (to|I|was this) (test|verif)\w*|testing|verification)\b[^a-z]*$/i;
const PATH = /(?<=^|[\s`("'])(?:\.\/)?([\w@-][\w@.-]*(?:\/[\w@.-]+)+\.[a-z]\w{0,4})(?=$|[\s`)"':,;]|\.\s|\.$)/gm;
const SCRIPT = /\b(?:npm|pnpm|yarn|bun) run (\w[\w:.-]*\w)/g;
const NOT_TRACKED = /^(dist|build|out|target|coverage|tmp|node_modules|[\w-]+\.(com|org|io|dev|net))\//;
const MAX_MANIFESTS = 200;

function testPlanOf(body: string): string {
  const lines = splitLines(body.replace(/<!--.*?-->/gs, ""));
  const start = lines.findIndex((line) => PLAN_HEADING.test(line.trim()));
  if (start < 0) return "";
  const level = /^#+/.exec(lines[start] ?? "")?.[0].length ?? 6;
  let inCode = false;
  const end = lines.findIndex((line, index) => {
    if (line.startsWith("```")) inCode = !inCode;
    return index > start && !inCode && new RegExp(`^#{1,${level}} `).test(line);
  });
  return lines.slice(start + 1, end < 0 ? undefined : end).join("\n");
}

/** Checks that the paths and scripts which a pull request's test plan names exist. Advice only. */
export const checkTestPlan: Check = async ({ subject, trees }) => {
  const plan = testPlanOf(subject.pull?.body ?? "");
  if (!plan) return {};
  const named = (pattern: RegExp) =>
    [...new Set([...plan.matchAll(pattern)].map((match) => match[1] as string))].slice(0, 100);
  const files = [...(await trees.head.entries()).keys()];
  const known = [...files, ...subject.change.files.map(({ path, oldPath }) => oldPath ?? path)];
  const missing = named(PATH)
    .filter((path) => !NOT_TRACKED.test(path) && !known.some((file) => file === path || file.endsWith(`/${path}`)))
    .map((path) => `the file \`${path}\``);
  const manifests = files.filter((path) => posix.basename(path) === "package.json");
  const scripts = new Set(manifests.length <= MAX_MANIFESTS ? named(SCRIPT) : []);
  for (const path of manifests) {
    if (scripts.size === 0) break;
    for (const name of Object.keys(parsePackageJson(await trees.head.text(path)).scripts)) scripts.delete(name);
  }
  missing.push(...[...scripts].map((name) => `the script \`${name}\``));
  if (missing.length === 0) return {};
  const text = `The test plan names what the head does not have: ${listSome(missing, 10)}.`;
  return { notes: [text], facts: [{ text }] };
};
