import { STEP } from "../index/chain.ts";
import { FILE_SCOPE } from "../index/facts.ts";
import { folderOf, joinPath } from "../resolve/project.ts";
import { define } from "../syntax/definitions.ts";
import { block, each, foreign, member, name, readArguments, through, unquoted } from "../syntax/expressions.ts";
import type { Rule } from "../syntax/grammar.ts";
import { bindPattern, variable } from "../syntax/variables.ts";
import type { Language } from "./language.ts";

const CONTAINER = /^(struct|enum|union|opaque)_declaration$/;

const readVariable: Rule = (node, reader) => {
  const { facts } = reader;
  const [target, value] = [node.one("identifier"), node.one("-1")];
  // The grammar takes an assignment for a declaration.
  if (!target || !/\b(const|var)\s+$/.test(node.textBefore(target))) return reader.visitRest(node);
  if (value && CONTAINER.test(value.type))
    return define("class", { name: "identifier", body: "-1" })(node, reader, false);
  const isAlias =
    value && (/^@(import|This)\([^()]*\)[\w.]*$/.test(value.text) || value.text.endsWith(`.${target.text}`));
  if (!isAlias || facts.inFunction) return variable({ name: "0", type: "type", value: "-1" })(node, reader, false);
  const path = reader.visit(value, true);
  facts.use("import", facts.import({ path, as: target.text, exported: true }, node.start), node.start);
};

const rules: Record<string, Rule> = {
  identifier: name,
  ...each("builtin_type string", foreign),
  ...each(
    "pointer_type nullable_type error_union_type try_expression parenthesized_expression unary_expression",
    through("-1"),
  ),
  ...each("null_coercion_expression dereference_expression catch_expression", through("0")),
  ...each("slice_type array_type", through("-1", STEP.listOf)),
  ...each("block if_statement if_expression while_statement for_statement switch_case", block),
  index_expression: through("0", STEP.element),
  struct_initializer: through("0", STEP.instance),
  variable_declaration: readVariable,
  container_field: variable({ name: "name", type: "type" }),
  // One that a function returns has no name.
  struct_declaration: (node, reader) =>
    node.parent?.type === "variable_declaration"
      ? reader.visitRest(node)
      : define("class", { called: "struct", name: "none" })(node, reader, false),
  field_expression: member("object", "member"),
  call_expression: (node, reader) =>
    reader.facts.call(
      reader.visit(node.one("function"), true),
      (node.one("function") ?? node).end - 1,
      readArguments(node.children.slice(1), reader),
    ),
  builtin_function(node, reader) {
    const builtin = node.one("0")?.text;
    if (builtin === "@import") return reader.facts.import({ module: unquoted(node.one("arguments/0")) }, node.start);
    if (builtin !== "@This") return reader.visitRest(node);
    const type = reader.facts.enclosingType();
    return type === FILE_SCOPE ? builtin : `#${type}`;
  },
  function_declaration: define("function", {
    parameters: "parameters/*",
    type: "type",
    refine(definition) {
      // Any function of a container may be called as a method of its first parameter.
      if (definition.parameters?.list[0]?.name === "self") definition.parameters.list.shift();
      else if (definition.kind === "method") definition.parameters = undefined;
    },
  }),
  test_declaration: (node, reader) =>
    define("function", {
      called: `test.${unquoted(node.one("string|identifier")).replace(/\W+/g, "_")}`,
      body: "block",
    })(node, reader, false),
  using_namespace_declaration: (node, reader) =>
    void reader.facts.import({ path: reader.visit(node.one("0"), true), as: "*", exported: true }, node.start),
  payload: (node, reader) => bindPattern(node, reader),
};

export const zig: Language = {
  name: "Zig",
  extensions: [".zig"],
  family: "zig",
  implicitSelf: true,
  modules: (project) => ({
    locate: (module, from) => [joinPath(folderOf(from), module)].find(project.has),
    ambient: (name, from) => (name === "@This" ? from : undefined),
  }),
  grammar: {
    wasm: "zig",
    rules,
    parameters: { parameter: { name: "name", type: "type" } },
    isExported: (_, head) => /\b(pub|export)\b/.test(head),
  },
};
