import { groupBy } from "../../core/collections.ts";
import { STEP, UNKNOWN } from "../index/chain.ts";
import { once } from "../resolve/lookups.ts";
import type { Project } from "../resolve/project.ts";
import { closure, type DefinitionShape, define, extension, typeParameter } from "../syntax/definitions.ts";
import { block, each, literal, member, name, only, parentClass, self, through } from "../syntax/expressions.ts";
import type { Rule } from "../syntax/grammar.ts";
import { firstBranches } from "../syntax/preprocessor.ts";
import { qualifiedType, suffixCall } from "../syntax/suffixes.ts";
import { binds, loop, variable } from "../syntax/variables.ts";
import { type Language, type Modules, wholeRepository } from "./language.ts";

const TYPE = "user_type|optional_type|array_type|dictionary_type|function_type";
const BASES = "inheritance_specifier/0";

const callable: DefinitionShape = {
  type: TYPE,
  parameters: "parameter",
  refine(definition, node) {
    const written = node.all("parameter");
    if (!definition.parameters || written.some(({ text }) => text.endsWith("..."))) definition.parameters = undefined;
    // A call names a parameter by its label.
    for (const [index, parameter] of definition.parameters?.list.entries() ?? [])
      parameter.name = written[index]?.one("external_name")?.text.replace(/^_$/, parameter.name) ?? parameter.name;
  },
};

/** `if let a = b` lists its parts side by side. */
const conditions: Rule = (node, reader) => {
  for (let part = node.children[0]; part; part = part.next) {
    const value = part.next;
    if (part.field !== "bound_identifier") reader.visit(part);
    else if (value?.field === "condition" && value.type !== "value_binding_pattern") {
      reader.facts.bind(part.text, reader.visit(value));
      part = value;
    }
  }
};

const rules: Record<string, Rule> = {
  ...each("simple_identifier type_identifier", name),
  ...each(
    "optional_type postfix_expression try_expression await_expression opaque_type existential_type",
    through("wrapped|target|-1"),
  ),
  ...each("array_type dictionary_type", through("-1", STEP.listOf)),
  ...each("line_string_literal array_literal dictionary_literal", literal),
  ...each("function_declaration protocol_function_declaration", define("function", callable)),
  ...each(
    "property_declaration protocol_property_declaration",
    variable({ name: "name/bound_identifier|name", type: "type_annotation/-1", value: "value|computed_value" }),
  ),
  ...each("computed_property deinit_declaration willset_didset_block", closure("none")),
  statements: block,
  import_declaration: (node, { facts }) => void facts.import({ module: node.one("identifier/0")?.text }, node.start),
  self_expression: self,
  super_expression: parentClass,
  user_type: qualifiedType(/^(Array|Set|Dictionary)$/),
  as_expression: through("-1", STEP.instance),
  navigation_expression: member("0", "suffix/suffix"),
  // `.some` is a member of whatever type is expected there.
  prefix_expression: (node, reader) =>
    node.text[0] === "." ? reader.facts.member(UNKNOWN, node.text.slice(1)) : reader.visitRest(node),
  ...each("call_expression constructor_expression", suffixCall),
  value_argument: only("value"),
  class_declaration(node, reader) {
    const isExtension = node.one("name")?.type === "user_type";
    (isExtension ? extension("name", BASES) : define("class", { bases: BASES }))(node, reader, false);
  },
  protocol_declaration: define("interface", { bases: BASES }),
  typealias_declaration: define("type", { type: TYPE }),
  init_declaration: define("method", { ...callable, called: "init", name: "none" }),
  subscript_declaration: define("method", {
    called: "subscript",
    name: "none",
    body: "computed_property",
    parameters: "parameter",
  }),
  enum_entry: only("data_contents/user_type"),
  lambda_literal: closure("type/lambda_function_type_parameters/*"),
  for_statement: loop("item", "collection"),
  if_statement: (node, reader) => reader.facts.inBlock(() => conditions(node, reader, false)),
  guard_statement: conditions,
  switch_entry: (node, reader) => reader.facts.inBlock(() => binds("switch_pattern")(node, reader, false)),
  type_parameter: typeParameter("type_identifier", "user_type"),
};

function modules(project: Project): Modules {
  const targets = once(() =>
    groupBy(project.files.keys(), (path) => /(?:^|\/)Sources\/([^/]+)\/.*\.swift$/.exec(path)?.[1]),
  );
  return { locate: (module) => targets().get(module) };
}

export const swift: Language = {
  name: "Swift",
  extensions: [".swift"],
  family: "swift",
  unit: wholeRepository,
  privateToFile: true,
  implicitSelf: true,
  overloads: true,
  openScope: true,
  modules,
  grammar: {
    wasm: "swift",
    prepare: firstBranches,
    rules,
    parameters: each("parameter lambda_parameter", { name: "name", type: TYPE }),
    // V8's optimising compiler takes a minute over this grammar.
    engineFlag: "--liftoff-only",
  },
};
