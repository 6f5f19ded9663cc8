import { GLOBAL, lastStep, STEP, UNKNOWN } from "../index/chain.ts";
import { closure, type DefinitionShape, define, namespace, typeParameter } from "../syntax/definitions.ts";
import {
  block,
  call,
  dotted,
  each,
  literal,
  member,
  name,
  only,
  parentClass,
  self,
  through,
} from "../syntax/expressions.ts";
import type { Rule } from "../syntax/grammar.ts";
import { qualifiedType, suffixCall } from "../syntax/suffixes.ts";
import { binds, declare, instanceOf, loop, variable } from "../syntax/variables.ts";
import { type Language, wholeRepository } from "./language.ts";

const COLLECTION = /^((Mutable|Array)?(List|Set|Map)|Array|Collection|Iterable|Sequence)$/;
const TYPE = "user_type|nullable_type|function_type";

const type: DefinitionShape = {
  name: "type_identifier",
  body: "class_body|enum_class_body",
  refine(_, node, reader) {
    for (const base of node.all("delegation_specifier/0"))
      reader.facts.inherit(reader.visit(base.one("user_type|."), true), base.start);
  },
};

/** The receiver and the result are told apart only by their side of the name. */
const readFunction: Rule = (node, reader) => {
  const at = node.children.findIndex(({ type }) => type === "simple_identifier");
  const typeAt = (index: number) =>
    index >= 0 && /_type$/.test(node.children[index]?.type ?? "") ? String(index) : undefined;
  define("function", {
    name: "simple_identifier",
    called: at < 0 || node.type === "secondary_constructor" ? "constructor" : undefined,
    body: "function_body|statements",
    owner: typeAt(at - 1),
    type: typeAt(at + 2),
    parameters: "function_value_parameters/parameter",
    refine(definition) {
      // An override inherits its defaults, and an `actual` has those of its `expect`.
      if (
        /\b(vararg|override|actual)\b/.test(node.textBefore(node.one("function_body"))) ||
        definition.name === "constructor"
      )
        definition.parameters = undefined;
      if (/\bexpect\b/.test(node.one("modifiers")?.text ?? "")) definition.prototype = true;
    },
  })(node, reader, false);
};

const readProperty: Rule = (node, reader) => {
  const declaration = node.one("variable_declaration");
  if (!declaration) return binds("multi_variable_declaration")(node, reader, false);
  declare(declaration.one("0") ?? declaration, node, reader, () => {
    const declared = instanceOf(declaration.one(TYPE), reader);
    const value = reader.visit(declaration.next);
    return declared ?? value;
  });
};

const rules: Record<string, Rule> = {
  ...each("simple_identifier type_identifier interpolated_identifier", name),
  statements: block,
  catch_block: (node, reader) => reader.facts.inBlock(() => binds("simple_identifier")(node, reader, false)),
  ...each("nullable_type parenthesized_expression postfix_expression parenthesized_type", through("0")),
  ...each("function_declaration secondary_constructor", readFunction),
  ...each("getter setter anonymous_initializer", closure("parameter_with_optional_type")),
  string_literal: literal,
  package_header: namespace("identifier"),
  import_header(node, { facts }) {
    const path = `${GLOBAL} ${dotted(node.one("identifier")?.text ?? "")}`;
    const as = node.one("wildcard_import") ? "*" : (node.one("import_alias/0")?.text ?? lastStep(path));
    facts.use("import", facts.import({ path, as }, node.start), node.start);
  },
  this_expression: (node, reader) => (node.children.length > 0 ? UNKNOWN : self(node, reader)),
  super_expression: parentClass,
  user_type: qualifiedType(COLLECTION),
  type_projection: through("-1"),
  as_expression: through("-1", STEP.instance),
  indexing_expression: through("0", STEP.element),
  navigation_expression: member("0", "navigation_suffix/simple_identifier"),
  call_expression: suffixCall,
  constructor_invocation: call("user_type", "value_arguments/*"),
  value_argument: only("-1"),
  class_declaration: (node, reader) =>
    define(/\binterface\s*$/.test(node.textBefore(node.one("type_identifier"))) ? "interface" : "class", type)(
      node,
      reader,
      false,
    ),
  object_declaration: define("class", type),
  object_literal: define("class", { ...type, name: "none" }),
  companion_object: only("class_body"),
  class_parameter: variable({ name: "simple_identifier", type: TYPE }),
  type_alias: define("type", { name: "type_identifier", type: TYPE }),
  property_declaration: readProperty,
  enum_entry: (node, reader) => reader.visitRest(node, node.one("simple_identifier")),
  lambda_literal(node, reader) {
    reader.facts.inBlock(() => {
      reader.facts.bind("it", UNKNOWN);
      binds("lambda_parameters")(node, reader, false);
    }, "function");
  },
  for_statement: loop("variable_declaration|multi_variable_declaration", "1"),
  type_parameter: typeParameter("type_identifier", "user_type"),
};

export const kotlin: Language = {
  name: "Kotlin",
  extensions: [".kt", ".kts"],
  family: "jvm",
  unit: wholeRepository,
  privateToFile: true,
  implicitSelf: true,
  overloads: true,
  openScope: true,
  grammar: {
    wasm: "kotlin",
    rules,
    parameters: each("parameter parameter_with_optional_type", { name: "simple_identifier", type: TYPE }),
  },
};
