import { fenced, printable, shorten } from "../../../core/text.ts";
import { markdownTable, markdownText } from "../../../report/markdown-text.ts";

// Text from a model or a repository, made unable to act once a forge renders it.

const INVISIBLE = "\u200b";

/** One line of Markdown that keeps its code spans, and in which nothing else is markup, a link, a mention or a command. */
export function prose(text: string, length = 4000): string {
  const unlinked = (plain: string) => plain.replace(/@|:(?=\/\/)|www(?=\.)/gi, `$&${INVISIBLE}`);
  return markdownText(withoutMarks(shorten(text, length)), unlinked).replace(/^(?=\/)/, INVISIBLE);
}

/** A name or a path, as a code span. */
export function code(text: string): string {
  const line = printable(text).replace(/\s/g, " ");
  return line.includes("`") ? prose(line.replaceAll("`", "ˋ")) : `\`${withoutMarks(line)}\``;
}

/** What may stand in a fenced block. Older GitLab versions miss long fences when they look for quick actions. */
export function inertCode(text: string): string {
  return withoutMarks(printable(text)).replace(/^(?=\/[a-z_]+( |$))/gim, INVISIBLE);
}

export function codeBlock(text: string, language = ""): string {
  // These would be drawn or offered as an edit, not shown.
  const shown = /^(?!suggestion|mermaid|math|geojson|topojson|stl|plantuml)\w*$/i.test(language) ? language : "";
  return fenced(inertCode(text.trimEnd()), shown);
}

function withoutMarks(text: string): string {
  return text.replace(/<!--(?=\s*onus-)/gi, `<!${INVISIBLE}--`);
}

/** The cells are Markdown already. */
export function table(columns: string[], rows: string[][]): string {
  return markdownTable({ columns, rows }, (cell) => cell);
}

/** `title` is our own text. */
export function folded(title: string, body: string): string {
  return `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;
}
