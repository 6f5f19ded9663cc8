import { Unreadable } from "../../graph/index/facts.ts";
import { extensionOf, languageOf } from "../../graph/languages/languages.ts";
import { SyntaxNode } from "../../graph/syntax/syntax-node.ts";

/** The languages whose tests the build check runs. */
const PROBED = /^\.([cm]?[jt]sx?|py|go|rs|java)$/;
const INERT =
  /^(TS(TypeAnnotation|InterfaceDeclaration|TypeAliasDeclaration|TypeParameter\w+|DeclareFunction)|ImportDeclaration|import_\w+|use_declaration|type)$/;
const COMMENT = /\/\*[\s\S]*?\*\/|(?<=^|\s)(\/\/|#\s).*/gm;
const INLINE_TESTS = /^#\[cfg\(test\)\]\s*(pub )?mod \w+ \{/m;

/** Where a Rust file's own tests begin; the end of any other file. */
export function endOfCode(path: string, source: string): number {
  return (path.endsWith(".rs") ? INLINE_TESTS.exec(source)?.index : undefined) ?? source.length;
}

/** A file's code, without its inline tests, as one kind of tree whichever parser reads it. */
export async function parseCode(path: string, text: string): Promise<SyntaxNode | undefined> {
  const extension = extensionOf(path);
  const language = PROBED.test(extension) ? languageOf(extension) : undefined;
  const source = text.slice(0, endOfCode(path, text));
  try {
    if (!language?.grammar) return language && (await parseScriptTree(source, extension));
    const { parseTree } = await import("../../graph/syntax/parse-tree.ts");
    return (await parseTree(source, language.grammar.wasm)).root;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

async function parseScriptTree(source: string, extension: string): Promise<SyntaxNode> {
  const { parseScript } = await import("../../graph/languages/javascript/read-script.ts");
  type Raw = { type: string; start: number; end: number };
  const copy = (raw: Raw, field: string | null, parent?: SyntaxNode): SyntaxNode => {
    const node = new SyntaxNode(raw.type, field, raw.start, raw.end, parent, source);
    node.children = Object.entries(raw)
      .flatMap(([key, value]) =>
        [value as unknown].flat().flatMap((child) => ((child as Raw)?.type ? copy(child as Raw, key, node) : [])),
      )
      .sort((a, b) => a.start - b.start);
    return node;
  };
  return copy(parseScript(source, extension, false), null);
}

function isInert({ type, children, parent }: SyntaxNode): boolean {
  const [first] = children;
  if (type === "ExportNamedDeclaration") return first !== undefined && isInert(first);
  const isDocstring = type === "string" && /^(expression_statement|block|module)$/.test(parent?.type ?? "");
  return isDocstring || INERT.test(type);
}

/** The same for two versions that differ only in what no test can see: comments, layout, types and imports. */
export async function behaviourOf(path: string, text: string): Promise<string | undefined> {
  const root = await parseCode(path, text);
  if (!root) return undefined;
  let [kept, from] = ["", 0];
  const visit = (node: SyntaxNode) => {
    if (!isInert(node)) return node.children.forEach(visit);
    kept += text.slice(from, node.start);
    from = Math.max(from, node.end);
  };
  visit(root);
  const code = kept + text.slice(from, endOfCode(path, text));
  return code
    .replace(COMMENT, "")
    .replace(/[\s;]+|,(?=\s*[)\]}])/g, "")
    .replaceAll("'", '"');
}
