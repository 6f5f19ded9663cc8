import { shorten, splitLines } from "../core/text.ts";

const TITLE_LENGTH = 120;

export interface Line {
  /** As written, without the marks of a block quote. */
  text: string;
  /** Inside a code fence, where a marker is only quoted. */
  code: boolean;
}

export function readLines(body: string): Line[] {
  let fence: string | undefined;
  return splitLines(body).map((written) => {
    const text = written.replace(/^(?:> ?)+/, "").replaceAll("\u200b", "");
    const [, mark, rest = ""] = /^\s*(`{3,}|~{3,})(.*)/.exec(text) ?? [];
    const code = fence !== undefined;
    if (fence && mark?.startsWith(fence) && !rest.trim()) fence = undefined;
    else if (!fence && mark && !rest.includes("`")) fence = mark;
    return { text, code: code || fence !== undefined };
  });
}

export function withoutCode(body: string): string {
  return readLines(body)
    .flatMap(({ text, code }) => (code ? [] : [text]))
    .join("\n");
}

/** Without hidden comments, badges and layout tags. Code is kept as it is. */
export function plainText(body: string): string {
  const noise =
    /(```[\s\S]*?(?:```|$)|`[^`\n]*`)|<!--[\s\S]*?(?:-->|$)|!\[[^\]\n]{0,200}\]\([^)\n]{0,500}\)|<\/?(?:a|img|picture|source|su[bp]|details|summary|blockquote|strong|code|br|div|p)\b[^<>]*>/g;
  return body
    .replace(noise, "$1")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/** A heading or bold opening among the first lines, else the first line. */
export function titleOf(text: string): string {
  const opening = splitLines(text)
    .filter((line) => line.trim())
    .slice(0, 3);
  const marked = opening.map((line) => /^(?:#+ (.+)|\*\*(.+?)\*\*)/.exec(line)).find(Boolean);
  return shorten((marked?.[1] ?? marked?.[2] ?? opening[0]?.replace(/^[*-] /, "") ?? "").trim(), TITLE_LENGTH);
}
