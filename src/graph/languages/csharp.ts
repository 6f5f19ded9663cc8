import { extend, GLOBAL, STEP } from "../index/chain.ts";
import { closure, type DefinitionShape, define, extending, namespace, typeParameter } from "../syntax/definitions.ts";
import {
  block,
  both,
  call,
  dotted,
  each,
  foreign,
  generic,
  mention,
  name,
  only,
  self,
  through,
} from "../syntax/expressions.ts";
import type { Rule } from "../syntax/grammar.ts";
import { firstBranches } from "../syntax/preprocessor.ts";
import { loop, variable } from "../syntax/variables.ts";
import { type Language, wholeRepository } from "./language.ts";

const KNOWN = {
  wrappers: /^((Value)?Task|Nullable)$/,
  collections: /^(I?(ReadOnly)?(List|Collection|Dictionary)|HashSet|IEnumerable|Queue|Stack)$/,
};

const type: DefinitionShape = {
  bases: "base_list/*",
  refine(_, node, reader) {
    for (const parameter of node.all("parameter_list/parameter"))
      variable({ name: "name", type: "type" })(parameter, reader, false);
  },
};

const method: DefinitionShape = {
  parameters: "parameters/*",
  type: "returns|type",
  refine(definition, node, reader) {
    const first = node.one("parameters/0");
    if (!first?.text.startsWith("this ")) return;
    // An extension method is called both ways, with and without its first argument.
    const { facts } = reader;
    const itself = `#${facts.scope}`;
    definition.parameters = undefined;
    extending(reader.visit(first.one("type"), true), node, reader, () => {
      facts.definition(facts.define(definition.name, "field", node)).type = itself;
    });
  },
};

const readUsing: Rule = (node, { facts }) => {
  const path = `${GLOBAL} ${dotted(node.one("-1")?.text.replace(/^global::|<.*/gs, "") ?? "")}`;
  const everywhere = node.text.startsWith("global") || undefined;
  facts.use("import", facts.import({ path, as: node.one("name")?.text ?? "*", everywhere }, node.start), node.start);
};

/** `this` and `base` are no nodes. */
const readAccess: Rule = (node, reader, quiet) => {
  const [object, key] = [node.one("expression|qualifier|condition"), node.one("name|member_binding_expression/name")];
  const owner = object
    ? reader.visit(object)
    : node.text.startsWith("base")
      ? extend(self(node, reader), STEP.inherited)
      : self(node, reader);
  reader.visit(key?.one("type_argument_list"));
  return key && mention(reader.facts.member(owner, key.one("identifier|.")?.text ?? ""), key, reader, quiet);
};

const rules: Record<string, Rule> = {
  identifier: name,
  ...each("predefined_type string_literal null_literal", foreign),
  ...each("block for_statement using_statement catch_clause switch_section switch_expression_arm", block),
  ...each("class_declaration struct_declaration record_declaration", define("class", type)),
  ...each("method_declaration local_function_statement", define("function", method)),
  ...each("member_access_expression qualified_name conditional_access_expression", readAccess),
  ...each(
    "nullable_type parenthesized_expression await_expression postfix_unary_expression primary_constructor_base_type",
    through("0"),
  ),
  ...each("declaration_pattern declaration_expression catch_declaration", variable({ name: "name", type: "type" })),
  ...each("accessor_declaration operator_declaration indexer_declaration", closure("parameters/parameter")),
  using_directive: readUsing,
  file_scoped_namespace_declaration: namespace("name"),
  namespace_declaration: namespace("name", "body"),
  interface_declaration: define("interface", type),
  enum_declaration: define("type"),
  delegate_declaration: define("type", { parameters: "parameters/*" }),
  enum_member_declaration: only("value"),
  constructor_declaration: define("method", { called: "constructor", parameters: "parameters/*" }),
  generic_name: generic("identifier", "type_argument_list/*", KNOWN),
  array_type: through("type", STEP.listOf),
  element_access_expression: through("expression", STEP.element),
  cast_expression: through("type", STEP.instance),
  as_expression: through("right", STEP.instance),
  invocation_expression: call("function", "arguments/*"),
  object_creation_expression: both(call("type", "arguments/*"), only("initializer")),
  initializer_expression: (node, reader) =>
    node.children.map((part) => reader.visit(part.type === "assignment_expression" ? part.one("right") : part)),
  variable_declarator: variable({ name: "name|0", type: "../type", value: "1", whole: "../.." }),
  property_declaration: variable({ name: "name", type: "type", value: "accessors|value" }),
  lambda_expression: closure("parameters/parameter|parameters"),
  foreach_statement: loop("left", "right", "type"),
  type_parameter: typeParameter("name"),
};

export const csharp: Language = {
  name: "C#",
  extensions: [".cs"],
  family: "dotnet",
  unit: wholeRepository,
  implicitSelf: true,
  overloads: true,
  openScope: true,
  grammar: {
    wasm: "c_sharp",
    rules,
    parameters: { parameter: { name: "name", type: "type" }, implicit_parameter: { name: "." } },
    keywordOf: /^(\w+):(?!:)/,
    prepare: firstBranches,
  },
};
