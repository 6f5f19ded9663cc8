import type { Node } from "oxc-parser";
import { type Chain, extend, FOREIGN, rootIndex, WHOLE_MODULE } from "../../index/chain.ts";
import { readValue } from "./declarations.ts";
import { exportValue, isRequired } from "./modules.ts";
import { asFunction, type Handlers, keyName, type ScriptReader } from "./reader.ts";

/** Exports an expression. One that is not just a name becomes a definition. */
export function readExport(name: string, value: Node, span: Node, reader: ScriptReader): Chain {
  const { facts } = reader;
  if (name === WHOLE_MODULE && value.type === "ObjectExpression") {
    for (const part of value.properties) {
      const key = part.type === "Property" && keyName(part.key, part.computed);
      if (key) readExport(key, part.value, part, reader);
      else if (part.type === "Property") reader.visit(part);
      else facts.import({ path: reader.visit(part.argument), as: "*", exported: true }, part.start);
    }
    return FOREIGN;
  }
  let chain: Chain;
  if (/^(Identifier|MemberExpression|AssignmentExpression)$/.test(value.type) || isRequired(value))
    chain = reader.visit(value);
  else {
    const unnamed = name === WHOLE_MODULE || name === "default";
    const ownName = unnamed ? ((value as { id?: { name: string } | null }).id?.name ?? "default") : name;
    const kind = asFunction(value) ? "function" : value.type === "ClassExpression" ? "class" : "variable";
    const index = facts.define(ownName, kind, span, true);
    readValue(index, value, span.start, reader);
    chain = `#${index}`;
  }
  exportValue(name, chain, reader);
  return chain;
}

/** `export { a }` may stand above or below `a`, so this waits for the end of the file. */
export function markExported({ facts, exports }: ScriptReader): void {
  const { definitions } = facts.outline;
  const names = new Set([...exports.values()].map((chain) => definitions[rootIndex(chain, "#") ?? -1]?.name));
  for (const definition of definitions) {
    const parent = definitions[definition.parent];
    if (!parent) definition.exported = names.has(definition.name) && definition.name !== "";
    else if (definition.kind === "method")
      definition.exported = parent.exported && !/^#|\bprivate /.test(definition.signature?.split("(")[0] ?? "");
  }
  facts.outline.exports = [...exports];
}

export const EXPORTS: Handlers = {
  ImportDeclaration() {},
  TSImportEqualsDeclaration() {},
  ExportNamedDeclaration({ declaration, source, specifiers }, reader) {
    const { facts } = reader;
    reader.visit(declaration);
    const module = source && facts.import({ module: source.value }, source.start);
    for (const { local, exported, start } of specifiers) {
      const name = keyName(local) ?? "default";
      const value = module ? extend(module, name) : (facts.local(name) ?? FOREIGN);
      if (module) facts.use("import", value, start);
      if (facts.atTopLevel) exportValue(keyName(exported), value, reader);
    }
  },
  ExportAllDeclaration({ source, exported }, reader) {
    const everything = exported ? {} : { as: "*", except: ["default", WHOLE_MODULE], exported: true };
    const module = reader.facts.import({ module: source.value, ...everything }, source.start);
    if (exported) exportValue(keyName(exported), module, reader);
  },
  ExportDefaultDeclaration(node, reader) {
    if (reader.hoisted.has(node.declaration)) reader.visit(node.declaration);
    else readExport("default", node.declaration, node, reader);
  },
  TSExportAssignment: (node, reader) => readExport(WHOLE_MODULE, node.expression, node, reader),
};
