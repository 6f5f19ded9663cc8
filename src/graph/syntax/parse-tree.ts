import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { Language, Parser, type Tree } from "web-tree-sitter";
import { packagePath } from "../../system/paths.ts";
import { Unreadable } from "../index/facts.ts";
import { memoize, once } from "../resolve/lookups.ts";
import { SyntaxNode } from "./syntax-node.ts";

const MAX_NESTING = 1000;

type CursorCall =
  | "goto_first_child"
  | "goto_next_sibling"
  | "goto_parent"
  | "current_node_type_id"
  | "current_field_id"
  | "start_index"
  | "end_index"
  | "new"
  | "delete";
type Runtime = Record<`_ts_tree_cursor_${CursorCall}_wasm`, (tree: number) => number>;

// Emscripten adds its exports to the options that it is given.
const startRuntime = once(async () => {
  const runtime = {};
  await Parser.init(runtime);
  return runtime as Runtime;
});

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
  const { fields } = tree.language;
  const hasError = tree.rootNode.hasError;
  // TreeCursor copies its state in and out of a shared buffer at each step, which takes longer than the parse.
  // The exports work on that buffer, so they can be called alone.
  const runtime = await startRuntime();
  const address = (tree as unknown as number[])[0] as number;
  const copy = (type: string, parent: SyntaxNode | undefined, depth: number): SyntaxNode => {
    if (depth > MAX_NESTING) throw new Unreadable(`nested more than ${MAX_NESTING} deep`);
    const field = fields[runtime._ts_tree_cursor_current_field_id_wasm(address)] ?? null;
    const [start, end] = [
      runtime._ts_tree_cursor_start_index_wasm(address),
      runtime._ts_tree_cursor_end_index_wasm(address),
    ];
    const node = new SyntaxNode(type, field, start, end, parent, source);
    if (!runtime._ts_tree_cursor_goto_first_child_wasm(address)) return node;
    const children: SyntaxNode[] = [];
    do {
      const id = runtime._ts_tree_cursor_current_node_type_id_wasm(address);
      const childType = id < kept.length ? kept[id] : "ERROR";
      if (childType) children.push(copy(childType, node, depth + 1));
    } while (runtime._ts_tree_cursor_goto_next_sibling_wasm(address));
    runtime._ts_tree_cursor_goto_parent_wasm(address);
    node.children = children;
    return node;
  };
  try {
    // Reading the root's type leaves the root in the buffer, where a new cursor starts from.
    const { type } = tree.rootNode;
    runtime._ts_tree_cursor_new_wasm(address);
    return { root: copy(type, undefined, 0), hasError };
  } finally {
    runtime._ts_tree_cursor_delete_wasm(address);
    tree.delete();
  }
}
