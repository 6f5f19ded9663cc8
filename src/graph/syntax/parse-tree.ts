import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { Language, Parser, type Tree } from "web-tree-sitter";
import { packagePath } from "../../system/paths.ts";
import { Unreadable } from "../index/facts.ts";
import { memoize, once } from "../resolve/lookups.ts";
import { SyntaxNode } from "./syntax-node.ts";

const MAX_NESTING = 1000;

const startRuntime = once(() => Parser.init());

const parserFor = memoize(async (wasm: string) => {
  await startRuntime();
  const language = await Language.load(
    brotliDecompressSync(readFileSync(packagePath(`dist/grammars/${wasm}.wasm.br`))),
  );
  const kept = language.types.map((type, id) =>
    language.nodeTypeIsNamed(id) && !/comment$/.test(type) ? type : undefined,
  );
  return { parser: new Parser().setLanguage(language), kept };
});

export async function parseTree(source: string, wasm: string): Promise<{ root: SyntaxNode; hasError: boolean }> {
  const { parser, kept } = await parserFor(wasm);
  const tree = parser.parse(source) as Tree;
  const cursor = tree.walk();
  const copy = (type: string, parent: SyntaxNode | undefined, depth: number): SyntaxNode => {
    if (depth > MAX_NESTING) throw new Unreadable(`nested more than ${MAX_NESTING} deep`);
    const node = new SyntaxNode(type, cursor.currentFieldName, cursor.startIndex, cursor.endIndex, parent, source);
    if (!cursor.gotoFirstChild()) return node;
    const children: SyntaxNode[] = [];
    do {
      const id = cursor.nodeTypeId;
      const childType = id < kept.length ? kept[id] : "ERROR";
      if (childType) children.push(copy(childType, node, depth + 1));
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    node.children = children;
    return node;
  };
  try {
    return { root: copy(cursor.nodeType, undefined, 0), hasError: tree.rootNode.hasError };
  } finally {
    cursor.delete();
    tree.delete();
  }
}
