import type { Node } from "oxc-parser";
import { type Chain, extend, WHOLE_MODULE } from "../../index/chain.ts";
import { keyName, type ScriptReader } from "./reader.ts";

export function literalText(node: Node | null | undefined): string | undefined {
  if (node?.type === "TemplateLiteral" && node.quasis.length === 1) return node.quasis[0]?.value.cooked ?? undefined;
  return node?.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}

export function requiredModule(node: Node | null): string | undefined {
  const isRequire =
    node?.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "require";
  return isRequire ? literalText(node.arguments[0]) : undefined;
}

/** `require("a")` or `await import("a")`, or a member of it. */
export function isRequired(node: Node | null): boolean {
  if (node?.type === "AwaitExpression") return node.argument.type === "ImportExpression";
  return node?.type === "MemberExpression" ? isRequired(node.object) : requiredModule(node) !== undefined;
}

export function hoistImport(node: Node, { facts }: ScriptReader): void {
  if (node.type === "TSImportEqualsDeclaration" && node.moduleReference.type === "TSExternalModuleReference")
    facts.bind(node.id.name, facts.import({ module: node.moduleReference.expression.value }, node.start));
  if (node.type !== "ImportDeclaration") return;
  const module = facts.import({ module: node.source.value }, node.source.start);
  for (const specifier of node.specifiers) {
    const name = specifier.type === "ImportSpecifier" ? keyName(specifier.imported) : "default";
    const value = specifier.type === "ImportNamespaceSpecifier" ? module : extend(module, name ?? "default");
    facts.bind(specifier.local.name, value);
    if (value !== module) facts.use("import", value, specifier.start);
  }
}

/** The export that an assignment to `module.exports`, `module.exports.name` or `exports.name` sets. */
export function assignedExport(target: Node): string | undefined {
  if (target.type !== "MemberExpression") return undefined;
  const { object } = target;
  const name = keyName(target.property, target.computed);
  if (object.type !== "Identifier") return assignedExport(object) === WHOLE_MODULE ? name : undefined;
  if (object.name === "module") return name === "exports" ? WHOLE_MODULE : undefined;
  return object.name === "exports" ? name : undefined;
}

export function exportValue(name: string | undefined, value: Chain, { exports }: ScriptReader): void {
  if (name) exports.set(name, value);
}
