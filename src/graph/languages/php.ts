import { extend, GLOBAL, lastStep, STEP, UNKNOWN } from "../index/chain.ts";
import { FILE_SCOPE } from "../index/facts.ts";
import { folderOf, joinPath } from "../resolve/project.ts";
import { closure, type DefinitionShape, define, namespace } from "../syntax/definitions.ts";
import {
  call,
  dotted,
  each,
  foreign,
  member,
  mention,
  methodCall,
  only,
  parentClass,
  self,
  through,
} from "../syntax/expressions.ts";
import type { Rule } from "../syntax/grammar.ts";
import { assign, assignField, loop, variable } from "../syntax/variables.ts";
import { type Language, wholeRepository } from "./language.ts";

const type: DefinitionShape = {
  refine(_, node, reader) {
    for (const base of [
      "base_clause/*",
      "class_interface_clause/*",
      "body/use_declaration/name",
      "body/use_declaration/qualified_name",
    ].flatMap((part) => node.all(part)))
      reader.facts.inherit(reader.visit(base, true), base.start);
  },
};

const callable = define("function", {
  parameters: "parameters/*",
  type: "return_type",
  refine(_, node, reader) {
    for (const promoted of node.all("parameters/property_promotion_parameter")) {
      const text = promoted.one("name")?.text ?? "";
      assignField(text, reader.facts.local(text) ?? UNKNOWN, promoted, reader);
    }
  },
});

const readName: Rule = (node, reader, quiet) => {
  if (/^(self|static|\$this)$/.test(node.text)) return self(node, reader);
  if (node.text === "parent") return parentClass(node, reader, quiet);
  if (node.type === "variable_name") return reader.facts.local(node.text);
  return mention(`${node.text[0] === "\\" ? `${GLOBAL} ` : ""}${dotted(node.text)}`, node, reader, quiet);
};

const readUse: Rule = (node, { facts }) => {
  const prefix = node.one("namespace_name")?.text ?? "";
  for (const clause of node.all("namespace_use_clause|body/*")) {
    const path = `${GLOBAL} ${dotted(`${prefix} ${clause.one("0")?.text}`)}`;
    facts.use(
      "import",
      facts.import({ path, as: clause.one("alias")?.text ?? lastStep(path) }, clause.start),
      clause.start,
    );
  }
};

const readRequire: Rule = (node, { facts }) => {
  const module = /^\w+\s*\(?\s*(?:(?:__DIR__|dirname\(__FILE__\))\s*\.\s*)?["']\/?([^"'$]+)["']\s*\)?$/.exec(
    node.text,
  )?.[1];
  if (module) facts.import({ module }, node.start);
};

const rules: Record<string, Rule> = {
  ...each("name qualified_name variable_name relative_scope", readName),
  ...each("primitive_type string null", foreign),
  ...each("named_type optional_type parenthesized_expression", through("0")),
  ...each("class_declaration trait_declaration enum_declaration anonymous_class", define("class", type)),
  ...each("function_definition method_declaration", callable),
  ...each("anonymous_function arrow_function", closure("parameters/*")),
  ...each(
    "member_call_expression nullsafe_member_call_expression scoped_call_expression",
    methodCall("object|scope", "name", "arguments/*"),
  ),
  ...each("require_expression require_once_expression include_expression include_once_expression", readRequire),
  // Properties keep their `$`, so that one never hides a method.
  ...each<Rule>("member_access_expression nullsafe_member_access_expression", (node, reader) =>
    extend(extend(reader.visit(node.one("object")), `$${node.one("-1")?.text.replaceAll(" ", "")}`), STEP.instance),
  ),
  namespace_definition(node, reader) {
    reader.facts.scope = FILE_SCOPE;
    namespace("name", "body")(node, reader, false);
  },
  namespace_use_declaration: readUse,
  interface_declaration: define("interface", type),
  union_type: (node, reader) =>
    node.children.map((part) => reader.visit(part)).length === 2 && node.text.endsWith("|null")
      ? reader.visit(node.one("0"))
      : UNKNOWN,
  class_constant_access_expression: member("0", "1"),
  function_call_expression: call("function", "arguments/*"),
  object_creation_expression: call("0", "arguments/*"),
  argument: only("-1"),
  property_element: (node, reader) =>
    node.one("../type") && variable({ name: "name", type: "../type", whole: ".." })(node, reader, false),
  const_element: variable({ name: "0", value: "1", whole: ".." }),
  enum_case: only("value"),
  assignment_expression(node, reader) {
    const [target, value] = [node.one("left"), reader.visit(node.one("right"))];
    if (target?.type === "variable_name") assign(target.text, value, reader);
    else if (/^\$this->\w+$/.test(target?.text ?? "")) assignField(`$${target?.one("-1")?.text}`, value, node, reader);
    else reader.visit(target);
    return value;
  },
  foreach_statement: loop("1", "0"),
};

export const php: Language = {
  name: "PHP",
  extensions: [".php"],
  family: "php",
  unit: wholeRepository,
  modules: (project) => ({
    locate: (module, from) => [joinPath(folderOf(from), module), joinPath(module)].find(project.has),
  }),
  grammar: {
    wasm: "php",
    rules,
    parameters: {
      ...each("simple_parameter property_promotion_parameter", {
        name: "name",
        type: "type",
        optional: "default_value",
      }),
      variadic_parameter: { name: "name", type: "type", variadic: true },
    },
    spread: /^\.\.\./,
    keywordOf: /^(\w+):(?!:)/,
  },
};
