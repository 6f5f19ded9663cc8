import { GLOBAL, lastStep, STEP } from "../index/chain.ts";
import { closure, type DefinitionShape, define, namespace, typeParameter } from "../syntax/definitions.ts";
import {
  block,
  both,
  call,
  dotted,
  each,
  foreign,
  generic,
  member,
  methodCall,
  name,
  only,
  parentClass,
  self,
  through,
} from "../syntax/expressions.ts";
import type { Rule } from "../syntax/grammar.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { loop, variable } from "../syntax/variables.ts";
import { type Language, wholeRepository } from "./language.ts";

const COLLECTIONS = {
  collections: /^((Array|Linked)?List|(Hash|Tree)?(Set|Map)|Collection|Iterable|Deque|Queue|Optional)$/,
};

const bases = (node: SyntaxNode) =>
  ["superclass/0", "interfaces/type_list/*", "extends_interfaces/type_list/*"].flatMap((part) => node.all(part));

const type: DefinitionShape = {
  refine(_, node, reader) {
    for (const base of bases(node)) reader.facts.inherit(reader.visit(base, true), base.start);
    for (const component of node.all("parameters/*"))
      variable({ name: "name", type: "type" })(component, reader, false);
  },
};

const readImport: Rule = (node, { facts }) => {
  const path = `${GLOBAL} ${dotted(node.one("0")?.text ?? "")}`;
  const value = facts.import({ path, as: node.one("asterisk") ? "*" : lastStep(path) }, node.start);
  facts.use("import", value, node.start);
};

const declarators: Rule = (node, reader) => {
  for (const declarator of node.all("declarator"))
    variable({ name: "name", type: "../type", value: "value", whole: ".." })(declarator, reader, false);
};

const rules: Record<string, Rule> = {
  ...each("identifier type_identifier", name),
  ...each(
    "string_literal integral_type floating_point_type boolean_type void_type null_literal break_statement continue_statement",
    foreign,
  ),
  ...each("block for_statement catch_clause try_with_resources_statement switch_rule", block),
  ...each("field_declaration constant_declaration local_variable_declaration", declarators),
  ...each("class_declaration record_declaration enum_declaration", define("class", type)),
  ...each("interface_declaration annotation_type_declaration", define("interface", type)),
  ...each("resource catch_formal_parameter", variable({ name: "name", type: "type|catch_type", value: "value" })),
  ...each("parenthesized_expression wildcard annotated_type", through("-1")),
  package_declaration: namespace("scoped_identifier|identifier"),
  import_declaration: readImport,
  this: self,
  super: parentClass,
  field_access: member("object", "field"),
  ...each("scoped_type_identifier scoped_identifier method_reference", member("0", "-1")),
  generic_type: generic("0", "type_arguments/*", COLLECTIONS),
  array_type: through("element", STEP.listOf),
  array_access: through("array", STEP.element),
  cast_expression: through("type", STEP.instance),
  element_value_pair: only("value"),
  method_invocation: methodCall("object", "name", "arguments/*"),
  object_creation_expression(node, reader) {
    const value = call("type", "arguments/*")(node, reader, false);
    const { facts } = reader;
    const body = node.one("class_body");
    if (!body) return value;
    // An anonymous class has no name to be a type by, so its methods hang from a literal.
    const index = facts.define("", "field", body);
    facts.definition(index).bases = [reader.visit(node.one("type"), true)];
    facts.within(index, () => facts.inBlock(() => reader.visit(body), "type"));
    return value;
  },
  instanceof_expression: both(only("left"), variable({ name: "name", type: "right" })),
  enum_constant: (node, reader) => reader.visitRest(node, node.one("name")),
  method_declaration: define("method", { parameters: "parameters/*", type: "type" }),
  constructor_declaration: define("method", { called: "constructor", parameters: "parameters/*" }),
  lambda_expression: closure("parameters/formal_parameter|parameters/identifier|parameters"),
  enhanced_for_statement: loop("name", "value", "type"),
  type_parameter: typeParameter("type_identifier", "type_bound/0"),
};

export const java: Language = {
  name: "Java",
  extensions: [".java"],
  family: "jvm",
  unit: wholeRepository,
  implicitSelf: true,
  overloads: true,
  grammar: {
    wasm: "java",
    rules,
    parameters: {
      identifier: { name: "." },
      formal_parameter: { name: "name", type: "type" },
      spread_parameter: { name: "variable_declarator/name", type: "type_identifier|generic_type", variadic: true },
    },
  },
};
