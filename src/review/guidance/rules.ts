import type { Guidance } from "../../core/run-inputs.ts";
import { splitLines } from "../../core/text.ts";
import type { RepositoryFiles } from "./repository-files.ts";

/** Of each source's paths, the first that exists is read. */
const SOURCES: { paths: string[]; sectionOnly?: boolean }[] = [
  { paths: [".onus/review-rules.md"] },
  { paths: [".qwen/review-rules.md"] },
  { paths: [".github/copilot-instructions.md", "copilot-instructions.md"] },
  { paths: ["AGENTS.md"], sectionOnly: true },
  { paths: ["QWEN.md"], sectionOnly: true },
  { paths: ["CLAUDE.md"], sectionOnly: true },
];

export async function loadRules(files: RepositoryFiles): Promise<Guidance["rules"]> {
  const rules: Guidance["rules"] = [];
  for (const { paths, sectionOnly } of SOURCES) {
    for (const path of paths) {
      const content = await files(path);
      if (content === undefined) continue;
      const lines = splitLines(content);
      const text = (sectionOnly ? codeReviewSection(lines) : lines).join("\n").trim();
      if (text && !rules.some((rule) => rule.text === text)) rules.push({ path, text });
      break;
    }
  }
  return rules;
}

function codeReviewSection(lines: string[]): string[] {
  const section: string[] = [];
  let inside = false;
  let inFence = false;
  for (const line of lines) {
    if (/^\s*(```|~~~)/.test(line)) inFence = !inFence;
    if (!inFence && /^ {0,3}##?\s/.test(line)) inside = /^\s*##\s+code\s+review[\s#]*$/i.test(line);
    else if (inside) section.push(line);
  }
  return section;
}
