import { refractor } from "refractor/core";
import { grammarFor } from "./languages.ts";

export interface Token {
  text: string;
  /** Prism's classes for it, as one string. */
  kind?: string;
}

type Node = ReturnType<typeof refractor.highlight>["children"][number];

// Some grammars are quadratic in a line's length.
const LONGEST_LINE = 1000;

/** A line that is left plain has no tokens. */
async function highlight(language: string, lines: string[]): Promise<Token[][]> {
  const syntax = (await grammarFor(language)?.())?.default;
  if (!syntax) return [];
  refractor.register(syntax);
  const result: Token[][] = [[]];
  const visit = (node: Node, kind?: string) => {
    if (node.type === "element") {
      const classes = (node.properties.className as string[]).slice(1).map((name) => `t-${name}`);
      for (const child of node.children) visit(child, classes.join(" "));
    } else if (node.type === "text") {
      node.value.split("\n").forEach((text, index) => {
        if (index > 0) result.push([]);
        if (text) result.at(-1)?.push({ text, kind });
      });
    }
  };
  const code = lines.map((line) => (line.length > LONGEST_LINE ? "" : line)).join("\n");
  for (const node of refractor.highlight(code, syntax.displayName).children) visit(node);
  return result;
}

addEventListener("message", async ({ data: { language, lines } }) => {
  postMessage(await highlight(language, lines).catch(() => []));
});
