import { FOREIGN, GLOBAL } from "../index/chain.ts";
import { type DefinitionShape, define } from "../syntax/definitions.ts";
import { call, dotted, each, foreign, member, name, only } from "../syntax/expressions.ts";
import type { Rule } from "../syntax/grammar.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { binds, variable } from "../syntax/variables.ts";
import { type Language, wholeRepository } from "./language.ts";

const pathOf = (node: SyntaxNode | undefined) => dotted(node?.text.toLowerCase() ?? "");

/** A child unit `A.B` lies inside `A`. */
function unit(kind: "module" | "function", shape: DefinitionShape & { name: string }): Rule {
  return (node, reader) => {
    const { facts } = reader;
    const parts = pathOf(node.one(shape.name)).split(" ");
    const called = parts.pop();
    facts.within(facts.scope, () => {
      for (const part of parts) facts.scope = facts.define(part, "namespace", node, true);
      define(kind, { ...shape, called })(node, reader, false);
    });
  };
}

const SPECIFICATION = ["procedure_specification", "function_specification"];
const inSpecification = (path: string) => SPECIFICATION.map((type) => `${type}/${path}`).join("|");

const subprogram = unit("function", {
  name: inSpecification("name"),
  parameters: inSpecification("formal_part/*"),
  type: "function_specification/result_profile/subtype_mark",
  body: "handled_sequence_of_statements|expression",
  prototype: true,
  refine(definition) {
    // `Object.Operation` passes the first parameter before the name, so a count of arguments proves nothing.
    definition.parameters = undefined;
  },
});

const clause =
  (as?: string): Rule =>
  (node, { facts }) => {
    if (as && /^use\s+(all\s+)?type\b/i.test(node.text)) return;
    for (const named of node.children)
      facts.import({ path: as ? pathOf(named) : `${GLOBAL} ${pathOf(named)}`, as }, named.start);
  };

const rules: Record<string, Rule> = {
  identifier: (node, reader, quiet) => (node.field === "endname" ? FOREIGN : name(node, reader, quiet)),
  ...each("string_literal pragma_g aspect_specification enumeration_type_definition", foreign),
  ...each<Rule>("expression term", (node, reader, quiet) =>
    node.children.length === 1 ? reader.visit(node.children[0], quiet) : reader.visitRest(node),
  ),
  ...each("package_declaration package_body", unit("module", { name: "name", body: "none" })),
  ...each(
    "subprogram_declaration subprogram_body expression_function_declaration null_procedure_declaration abstract_subprogram_declaration",
    subprogram,
  ),
  ...each("function_call procedure_call_statement", call("name", "actual_parameter_part/*")),
  ...each(
    "object_declaration component_declaration",
    variable({ name: "identifier", type: "subtype_mark|component_definition/subtype_mark", value: "expression" }),
  ),
  ...each(
    "full_type_declaration private_extension_declaration private_type_declaration",
    define("class", { name: "identifier", bases: "derived_type_definition/subtype_mark|subtype_mark" }),
  ),
  subtype_declaration: define("type", { name: "identifier", type: "subtype_mark" }),
  package_renaming_declaration: (node, { facts }) =>
    void facts.import(
      { path: pathOf(node.one("package_name")), as: pathOf(node.one("name")), exported: true },
      node.start,
    ),
  generic_instantiation: define("variable", { type: "generic_name/name|generic_name" }),
  selected_component: (node, reader, quiet) =>
    node.field === "endname" ? FOREIGN : member("prefix", "selector_name")(node, reader, quiet),
  parameter_association: only("-1"),
  with_clause: clause(),
  use_clause: clause("*"),
  ...each("loop_parameter_specification iterator_specification", binds("0")),
};

export const ada: Language = {
  name: "Ada",
  extensions: [".ads", ".adb", ".ada"],
  family: "ada",
  unit: wholeRepository,
  overloads: true,
  openScope: true,
  grammar: {
    wasm: "ada",
    rules,
    parameters: { parameter_specification: { name: "identifier", type: "subtype_mark", optional: "expression" } },
    keywordOf: /^(\w+)\s*=>/,
    caseInsensitive: true,
  },
};
