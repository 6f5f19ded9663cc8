import { isCode } from "../../graph/changed-symbols.ts";

export const SCRIPT = /\.[cm]?[jt]sx?$/i;
export const JAVASCRIPT = /\.[cm]?jsx?$/i;
export const PYTHON = /\.pyi?$/i;
export const GO = /\.go$/i;

/** A pattern for the name as a whole word. */
export function word(name: string): string {
  return `(?<![\\w$])${name.replace(/[^\p{L}\p{N}_]/gu, "\\$&")}(?![\\w$])`;
}

/** Whether a line names it outside comments and quoted strings. */
export function mentions(line: string, name: string): boolean {
  if (!line.includes(name) || !isCode(line)) return false;
  return new RegExp(word(name)).test(line.replace(/(?<!\[)("[^"]*"|'[^']*')|\s(\/\/|# ).*/g, ""));
}

/** Whether a line may bring the name into being. To read a member of that name does not. */
export function mayBind(line: string, name: string): boolean {
  const memberReads = new RegExp(`\\.${word(name)}(?!\\s*(:[^=]*)?=[^=])`, "g");
  return mentions(/\b(import|using|alias)\b/.test(line) ? line : line.replace(memberReads, "."), name);
}

/** The lines, with Python's docstrings blanked. */
export function withoutProse(path: string, lines: string[]): string[] {
  if (!PYTHON.test(path)) return lines;
  return lines
    .join("\n")
    .replace(/("""|''')[\s\S]*?\1/g, (prose) => prose.replace(/[^\n]+/g, ""))
    .split("\n");
}

/** Code that says that it may fail here, or that nothing builds. */
export function expectsFailure(path: string, lines: string[], line: number): boolean {
  const lead = lines.slice(Math.max(line - 3, 0), line).join("\n");
  return (
    /(^|\/)(testdata|_*fixtures?_*)\//.test(path) ||
    /@ts-(expect-error|ignore)|[rR]aises\w*\(\(?(Type|Import|Attribute)Error|\b(has|get)attr\(/.test(lead) ||
    lines.some((text) => /^\/\/ ?(go:|\+)build ignore\b/.test(text)) ||
    (PYTHON.test(path) && isCaught(lines, line))
  );
}

function isCaught(lines: string[], line: number): boolean {
  const handler = lines.slice(line, line + 12).find((text) => /^\s*(try|except|def)\b/.test(text));
  return /except\b.*\b(Type|Import|ModuleNotFound|Attribute)Error/.test(handler ?? "");
}
