import { extend, STEP } from "../index/chain.ts";
import { folderOf, joinPath, nearest, type Project } from "../resolve/project.ts";
import { closure, type DefinitionShape, define, readParameters, typeParameter } from "../syntax/definitions.ts";
import { block, each, foreign, member, name, readArguments, through, unquoted } from "../syntax/expressions.ts";
import type { Rule } from "../syntax/grammar.ts";
import { bindPattern, binds, variable } from "../syntax/variables.ts";
import type { Language, Modules } from "./language.ts";

const PREDECLARED = new Set(
  `_ any append bool byte cap clear close copy delete error float32 float64 int int8 int16 int32 int64 len make new panic
  recover rune string uint uint8 uint16 uint32 uint64 uintptr`.split(/\s+/),
);

const signature: DefinitionShape = {
  parameters: "parameters/*",
  type: "result/parameter_declaration/type|result",
  refine(_, node, reader) {
    readParameters([...node.all("receiver/*"), ...node.all("result/parameter_declaration")], reader);
  },
};

const identifier: Rule = (node, reader, quiet) =>
  PREDECLARED.has(node.text) && !reader.facts.local(node.text)
    ? foreign(node, reader, quiet)
    : name(node, reader, quiet);

const readCall: Rule = (node, reader) => {
  const [callee, given] = [node.one("function"), node.all("arguments/*")];
  if (callee?.text === "make" || callee?.text === "new")
    return extend(given.map((part) => reader.visit(part))[0] ?? "?", STEP.instance);
  const target = reader.visit(callee, true);
  const passed = readArguments(given, reader);
  // `f(g())` passes all of g's results.
  if (given.length === 1 && given[0]?.type === "call_expression") passed.spread = true;
  return reader.facts.call(target, (callee ?? node).end - 1, passed);
};

const structure = define("class", { body: "type/0" });
const contract = define("interface", { body: "type" });
const alias = define("type", { type: "type" });
const fields = variable({ name: "name", type: "type" });

const rules: Record<string, Rule> = {
  ...each("identifier type_identifier package_identifier", identifier),
  ...each("interpreted_string_literal raw_string_literal int_literal float_literal nil package_clause", foreign),
  ...each(
    "block if_statement for_statement expression_switch_statement expression_case communication_case default_case type_case",
    block,
  ),
  ...each(
    "pointer_type parenthesized_expression parenthesized_type unary_expression literal_element slice_expression generic_type",
    through("0"),
  ),
  ...each(
    "slice_type array_type implicit_length_array_type map_type channel_type",
    through("element|value", STEP.listOf),
  ),
  ...each("composite_literal type_assertion_expression type_conversion_expression", through("type", STEP.instance)),
  ...each("var_spec const_spec", variable({ name: "name", type: "type", value: "value/*" })),
  selector_expression: member("operand", "field"),
  qualified_type: member("package", "name"),
  index_expression: through("operand", STEP.element),
  call_expression: readCall,
  // A bare key is most often a struct's field, which is no use of a name.
  keyed_element: (node, reader) => reader.visitRest(node, node.one("0/identifier/..")),
  function_declaration: define("function", signature),
  method_declaration: define("method", { ...signature, owner: "receiver/0/type" }),
  method_elem: define("method", signature),
  func_literal: closure("parameters/*"),
  function_type: (node, reader) => reader.facts.inBlock(() => extend(reader.visit(node.one("result")), STEP.returning)),
  parameter_declaration(node, reader) {
    readParameters([node], reader);
  },
  type_parameter_declaration: typeParameter("name", "type/0"),
  type_alias: alias,
  type_spec(node, reader) {
    const shape = node.one("type")?.type;
    (shape === "struct_type" ? structure : shape === "interface_type" ? contract : alias)(node, reader, false);
  },
  field_declaration(node, reader) {
    const type = node.one("type");
    // The fields of a struct with no name are nobody's members.
    if (node.parent?.parent?.parent?.type !== "type_spec" || !type) return void reader.visit(type);
    if (node.one("name")) return fields(node, reader, false);
    const embedded = reader.visit(type, true);
    reader.facts.inherit(embedded, node.start);
    const field = reader.facts.define(type.text.replace(/^.*\.|\[.*/g, ""), "field", node);
    reader.facts.definition(field).type = extend(embedded, STEP.instance);
  },
  type_elem(node, reader) {
    const isEmbedded = node.parent?.parent?.type === "type_spec" && node.children.length === 1;
    if (isEmbedded) reader.facts.inherit(reader.visit(node.children[0], true), node.start);
    else reader.visitRest(node);
  },
  short_var_declaration: variable({ name: "left/*", value: "right/*" }),
  receive_statement: binds("left"),
  type_switch_statement: (node, reader) =>
    reader.facts.inBlock(() => {
      reader.visit(node.one("value"));
      bindPattern(node.one("alias"), reader);
      reader.visitRest(node, node.one("value"));
    }),
  range_clause(node, reader) {
    const element = extend(reader.visit(node.one("right")), STEP.element);
    bindPattern(node.one("left/0"), reader);
    bindPattern(node.one("left/1"), reader, element);
  },
  import_spec(node, { facts }) {
    const module = unquoted(node.one("path"));
    const as = node.one("name")?.text ?? module.replace(/[/.]v\d+$/, "").replace(/^.*\/(go-)?/, "");
    const value = facts.import({ module, as: as === "." ? "*" : undefined }, node.start);
    if (as !== "_") facts.bind(as, value);
  },
};

function modules(project: Project): Modules {
  const roots = [...project.foldersDeclaring("go.mod", /^module\s+"?([^\s"]+)/m)].sort(
    ([a], [b]) => b.length - a.length,
  );
  return {
    locate(module, from) {
      const [prefix = "", folders = ["vendor"]] =
        roots.find(([root]) => root && `${module}/`.startsWith(`${root}/`)) ?? [];
      const folder = joinPath(nearest(folders, from, (root) => `${root}/`)[0] ?? "", module.slice(prefix.length));
      return project.filesIn(folder).filter((path) => path.endsWith(".go") && !path.endsWith("_test.go"));
    },
  };
}

export const go: Language = {
  name: "Go",
  extensions: [".go"],
  family: "go",
  unit: folderOf,
  structural: true,
  manifests: /(^|\/)go\.mod$/,
  modules,
  grammar: {
    wasm: "go",
    exact: true,
    rules,
    parameters: {
      parameter_declaration: { name: "name", type: "type" },
      variadic_parameter_declaration: { name: "name", type: "type", variadic: true },
    },
    spread: /\.\.\.$/,
    isExported: (name) => /^\p{Lu}/u.test(name),
  },
};
