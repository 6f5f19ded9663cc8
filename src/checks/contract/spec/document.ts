import { CORE_SCHEMA, load, mergeTag, YAMLException } from "js-yaml";
import { messageOf, UserError } from "../../../core/errors.ts";
import { shorten } from "../../../core/text.ts";

export const MAX_NESTING = 500;
const MAX_MEGABYTES = 128;
const MAX_ALIASED_VALUES = 5_000_000;

/** One parsed file of a spec. */
export interface SpecDocument {
  /** From the repository's root, with `/`. */
  path: string;
  format: "json" | "yaml";
  text: string;
  root: unknown;
}

export class SpecError extends UserError {
  constructor(path: string, line: number, problem: string) {
    super(`${path}:${line}: ${problem}`);
  }
}

export function refuseIfHuge(path: string, bytes: number): void {
  if (bytes > MAX_MEGABYTES * 2 ** 20)
    throw new SpecError(path, 1, `larger than ${MAX_MEGABYTES} MB. Split it with $ref.`);
}

export function parseDocument(path: string, text: string): SpecDocument {
  if (text.trim() === "") return { path, format: "yaml", text, root: undefined };
  const format = /\.json$/i.test(path) ? "json" : "yaml";
  return { path, format, text, root: format === "json" ? parseJson(path, text) : parseYaml(path, text) };
}

function parseJson(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = messageOf(error);
    const line = lineAt(text, jsonErrorOffset(message, text));
    const reason = message.replace(/ in JSON at position.*|, (\.\.\.)?".*/s, "");
    throw new SpecError(path, line, `not valid JSON (${reason}). Mend the syntax.`);
  }
}

/** V8 gives either a position, or the ten characters on each side of the fault. */
function jsonErrorOffset(message: string, text: string): number {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (position) return Number(position);
  const [, token, cutBefore, excerpt] =
    /^Unexpected token '(.)', (\.\.\.)?"(.*)"(?:\.\.\.)? is not/s.exec(message) ?? [];
  if (!token || !excerpt) return text.trimEnd().length;
  return cutBefore ? text.indexOf(excerpt) + 10 : text.indexOf(token);
}

function parseYaml(path: string, text: string): unknown {
  let root: unknown;
  try {
    const schema = CORE_SCHEMA.withTags(mergeTag);
    root = load(text, { schema, maxDepth: MAX_NESTING, maxAliases: -1, maxTotalMergeKeys: 1_000_000 });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new SpecError(
      path,
      (error.mark?.line ?? 0) + 1,
      `not valid YAML (${shorten(error.reason, 200)}). Mend the syntax.`,
    );
  }
  if (text.includes("&") && expandedSize(root, new Map(), 0) > text.length + MAX_ALIASED_VALUES) {
    const line = lineAt(text, Math.max(text.search(/[:,[-] ?\*[^\s*]/), 0));
    const limit = MAX_ALIASED_VALUES.toLocaleString("en-US");
    throw new SpecError(path, line, `YAML aliases form a loop or expand to over ${limit} values. Use $ref instead.`);
  }
  return root;
}

/** How many values there would be with every alias written out. */
function expandedSize(value: unknown, sizes: Map<object, number>, depth: number): number {
  if (typeof value !== "object" || value === null) return 1;
  let size = sizes.get(value);
  if (size !== undefined) return size;
  if (depth > MAX_NESTING) return Infinity;
  sizes.set(value, Infinity);
  size = 1;
  for (const item of Object.values(value)) size += expandedSize(item, sizes, depth + 1);
  sizes.set(value, size);
  return size;
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
