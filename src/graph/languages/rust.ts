import { type Chain, extend, lastStep, STEP, UNKNOWN } from "../index/chain.ts";
import { FILE_SCOPE } from "../index/facts.ts";
import { define, extension, typeParameter } from "../syntax/definitions.ts";
import {
  block,
  call,
  dotted,
  each,
  foreign,
  generic,
  member,
  name,
  only,
  self,
  through,
} from "../syntax/expressions.ts";
import type { Rule, SyntaxReader } from "../syntax/grammar.ts";
import { blank } from "../syntax/preprocessor.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { bindPattern, instanceOf, loop, variable } from "../syntax/variables.ts";
import type { Language } from "./language.ts";
import { rustModules } from "./rust-modules.ts";

// A result and an option count as their value, since `?` is not tracked.
const KNOWN = { wrappers: /^(Box|Rc|Arc|Result|Option|Cow)$/, collections: /^(Vec|VecDeque|(Hash|BTree)(Map|Set))$/ };
const KEEPS_VALUE = /^(unwrap|expect|clone|as_ref|as_mut|map_err|ok_or|context)$/;
const EXPRESSION_MACRO =
  /\b((debug_)?assert(_eq|_ne)?|e?print(ln)?|write(ln)?|format|panic|trace|debug|dbg|bail)!(?=\()|\bvec!(?=\[)/g;

/** Inside an inline `mod`, `self` and `super` are in the same file. */
function pathRoot(word: string, { facts }: SyntaxReader): Chain {
  const modules: Chain[] = [];
  for (let scope = facts.scope; scope !== FILE_SCOPE; scope = facts.definition(scope).parent)
    if (facts.definition(scope).kind === "module") modules.push(`#${scope}`);
  return [...modules, "self", "super"][["self", "super"].indexOf(word)] ?? word;
}

function readUse(node: SyntaxNode, prefix: string[], reader: SyntaxReader): void {
  const written =
    node.type === "use_wildcard" ? node.one("0") : /^use_|_list$/.test(node.type) ? node.one("path") : node;
  const parts = [...prefix, ...(written ? dotted(written.text).split(" ") : [])];
  if (node.type.endsWith("use_list")) {
    for (const item of node.all(node.type === "use_list" ? "*" : "list/*")) readUse(item, parts, reader);
    return;
  }
  const [root = "", ...rest] = parts.length > 1 && parts.at(-1) === "self" ? parts.slice(0, -1) : parts;
  const path = [pathRoot(root, reader), ...rest].join(" ");
  const as = node.type === "use_wildcard" ? "*" : (node.one("alias")?.text ?? lastStep(path));
  reader.facts.use("import", reader.facts.import({ path, as, exported: true }, node.start), node.start);
}

const callable = define("function", {
  parameters: "parameters/parameter",
  type: "return_type",
  refine(_, node, reader) {
    reader.facts.bind("self", self(node, reader));
    for (const pattern of node.all("parameters/parameter/pattern"))
      if (pattern.children.length > 0) bindPattern(pattern, reader);
  },
});

/** Capitalised names in a pattern are variants and constants, not bindings. */
function readPattern(pattern: SyntaxNode | undefined, reader: SyntaxReader, value: Chain = UNKNOWN): void {
  for (const part of pattern?.descendants(/identifier$/) ?? []) {
    if (/^[a-z_]\w*$/.test(part.text))
      reader.facts.bind(part.text, /^((Some|Ok)\((mut )?\w+\)|\w+)$/.test(pattern?.text ?? "") ? value : UNKNOWN);
    else reader.visit(part);
  }
}

const readLet: Rule = (node, reader) => {
  const [declared, value] = [instanceOf(node.one("type"), reader), reader.visit(node.one("value"))];
  reader.visit(node.one("alternative"));
  readPattern(node.one("pattern"), reader, declared ?? value);
};

const rules: Record<string, Rule> = {
  ...each<Rule>("identifier type_identifier", (node, reader, quiet) =>
    node.text === "Self" ? self(node, reader) : name(node, reader, quiet),
  ),
  ...each<Rule>("crate super", (node, reader) => pathRoot(node.text, reader)),
  ...each("primitive_type string_literal attribute_item inner_attribute_item lifetime label token_tree", foreign),
  ...each("block if_expression while_expression match_arm", block),
  ...each("reference_type pointer_type abstract_type dynamic_type reference_expression", through("-1")),
  ...each("try_expression await_expression parenthesized_expression generic_function unary_expression", through("0")),
  ...each("scoped_identifier scoped_type_identifier", member("path", "name")),
  ...each("function_item function_signature_item", callable),
  ...each("struct_item union_item enum_item", define("class")),
  ...each("const_item static_item field_declaration", variable({ name: "name", type: "type", value: "value" })),
  ...each("let_declaration let_condition", readLet),
  self: (node, reader) => (node.field === "path" ? pathRoot("self", reader) : reader.facts.local("self")),
  use_declaration: (node, reader) => readUse(node.one("argument") ?? node, [], reader),
  mod_item(node, reader) {
    if (node.one("body")) return define("module")(node, reader, false);
    const as = node.one("name")?.text;
    reader.facts.import({ module: as, as, exported: true }, node.start);
  },
  field_expression: member("value", "field"),
  generic_type: generic("type", "type_arguments/*", KNOWN),
  array_type: through("element", STEP.listOf),
  index_expression: through("0", STEP.element),
  struct_expression: through("name", STEP.instance),
  call_expression(node, reader) {
    const result = call("function", "arguments/*")(node, reader, false) as Chain;
    const method = node.one("function/field")?.text ?? "";
    return KEEPS_VALUE.test(method) && result.endsWith(` ${method} ${STEP.call}`)
      ? extend(result.slice(0, -method.length - 4), STEP.instance)
      : result;
  },
  macro_invocation: (node, { facts }) => facts.call(`${node.one("macro")?.text}!`, node.start),
  macro_definition: (node, reader) =>
    define("function", { called: `${node.one("name")?.text}!`, body: "macro_rule" })(node, reader, false),
  trait_item: define("interface", { bases: "bounds/*" }),
  type_item: define("type", { type: "type" }),
  impl_item: extension("type", "trait"),
  enum_variant: only("body"),
  closure_expression(node, reader) {
    reader.facts.inBlock(() => {
      for (const parameter of node.all("parameters/*"))
        readPattern(parameter.one("pattern|."), reader, instanceOf(parameter.one("type"), reader));
      reader.visit(node.one("body"));
    });
  },
  match_pattern(node, reader) {
    readPattern(node.one("0"), reader);
    reader.visit(node.one("condition"));
  },
  for_expression: loop("pattern", "value"),
  type_parameter: typeParameter("name", "bounds/0"),
};

export const rust: Language = {
  name: "Rust",
  extensions: [".rs"],
  family: "rust",
  manifests: /(^|\/)Cargo\.toml$/,
  modules: rustModules,
  grammar: {
    wasm: "rust",
    rules,
    parameters: { parameter: { name: "pattern", type: "type" } },
    isExported: (_, head) => /\bpub\b/.test(head),
    // A macro's arguments are only tokens to the grammar. Those of the standard ones read as a call's.
    prepare: (source) =>
      source.replace(EXPRESSION_MACRO, (macro) => (macro === "vec!" ? blank(macro) : macro.replace("!", "_"))),
  },
};
