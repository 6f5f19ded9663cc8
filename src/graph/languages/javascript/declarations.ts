import type { Node } from "oxc-parser";
import { type Chain, extend, STEP, UNKNOWN } from "../../index/chain.ts";
import type { DefinitionKind } from "../../index/facts.ts";
import { readFunction } from "./functions.ts";
import { readClass, readMembers } from "./members.ts";
import { hoistImport, isRequired } from "./modules.ts";
import { annotated, declaredBy, destructure } from "./patterns.ts";
import { asFunction, type Handlers, type NodeOf, type ScriptReader } from "./reader.ts";

const KINDS: Partial<Record<Node["type"], DefinitionKind>> = {
  FunctionDeclaration: "function",
  TSDeclareFunction: "function",
  ClassDeclaration: "class",
  TSInterfaceDeclaration: "interface",
  TSTypeAliasDeclaration: "type",
  TSEnumDeclaration: "type",
  TSModuleDeclaration: "module",
};

/** Declares a block's names before any of it is read, since a function may use what is written below it. */
function hoist(statements: readonly Node[], reader: ScriptReader, shared: boolean): void {
  const { facts } = reader;
  for (const statement of statements) {
    const isDefault = statement.type === "ExportDefaultDeclaration";
    const exported = isDefault || statement.type === "ExportNamedDeclaration";
    const node = exported ? statement.declaration : statement;
    const define = (key: Node, name: string, kind: DefinitionKind, span: Node) => {
      const index = facts.define(name, kind, span, exported);
      reader.hoisted.set(key, index);
      facts.bind(name, `#${index}`);
      if (exported && facts.atTopLevel) reader.exports.set(isDefault ? "default" : name, `#${index}`);
    };
    const kind = node && KINDS[node.type];
    if (node && kind) {
      const { id } = node as { id: Node | null };
      if (!id || (id.type === "Identifier" && id.name !== "global"))
        define(node, id?.name ?? "default", kind, statement);
    } else if (node?.type === "VariableDeclaration") {
      for (const declarator of node.declarations) {
        const { id, init } = declarator;
        if (isRequired(init) && !exported) {
          readDeclarator(declarator, node.kind, reader);
          continue;
        }
        const callable = id.type === "Identifier" && asFunction(init) && (shared || node.kind === "const");
        const valueKind = callable ? "function" : init?.type === "ClassExpression" ? "class" : "variable";
        for (const identifier of declaredBy(id)) {
          if (shared || callable)
            define(identifier, identifier.name, valueKind, node.declarations.length > 1 ? declarator : statement);
          else if (node.kind !== "var") facts.bind(identifier.name, UNKNOWN);
        }
      }
    } else if (node) hoistImport(node, reader);
  }
}

/** With `shared`, variables are definitions: the top level of a file or of a namespace. */
export function readStatements(statements: readonly Node[], reader: ScriptReader, shared = false): void {
  hoist(statements, reader, shared);
  for (const statement of statements) {
    const isRead = (declarator: NodeOf<"VariableDeclarator">) => isRequired(declarator.init);
    if (statement.type !== "VariableDeclaration") reader.visit(statement);
    else for (const part of statement.declarations) if (!isRead(part)) readDeclarator(part, statement.kind, reader);
  }
}

/** Reads the value that a definition is given. */
export function readValue(
  index: number,
  value: Node | null,
  start: number,
  reader: ScriptReader,
  declared?: Chain,
): void {
  const { facts } = reader;
  const definition = facts.definition(index);
  const callable = asFunction(value);
  const isConstant =
    value?.type === "TSSatisfiesExpression" ||
    (value?.type === "TSAsExpression" && facts.source.endsWith("const", value.end));
  const literal = isConstant ? value.expression : value;
  if (value?.type === "ClassExpression") {
    readClass(value, index, reader);
    return;
  }
  facts.sign(index, start, callable?.body?.start ?? value?.start ?? start + definition.name.length);
  facts.within(index, () => {
    if (callable) {
      readFunction(callable, reader, { index });
      // Callers answer to the declared type, whatever the function itself takes.
      if (declared) definition.parameters = undefined;
    } else if (literal?.type === "ObjectExpression") {
      readMembers(literal.properties, reader);
      definition.type = declared;
    } else {
      const inferred = reader.visit(value);
      definition.type = declared ?? inferred;
    }
  });
}

function readDeclarator({ id, init, start }: NodeOf<"VariableDeclarator">, kind: string, reader: ScriptReader): void {
  const { facts, hoisted } = reader;
  const index = hoisted.get(id);
  if (index !== undefined) {
    readValue(
      index,
      init,
      start,
      reader,
      facts.within(index, () => annotated(id, reader)),
    );
    if (kind !== "const") facts.definition(index).parameters = undefined;
    return;
  }
  const value = reader.visit(init, isRequired(init));
  if (isRequired(init) && id.type === "Identifier") facts.use("import", value, id.start);
  destructure(id, value, reader, (identifier, part) => {
    const defined = hoisted.get(identifier);
    if (defined !== undefined) facts.definition(defined).type = part;
    else facts.bind(identifier.name, part, { wholeFunction: kind === "var" });
  });
}

function readLoop(node: NodeOf<"ForOfStatement" | "ForInStatement">, reader: ScriptReader): void {
  const { facts } = reader;
  const items = reader.visit(node.right);
  const item = node.type === "ForOfStatement" ? extend(items, STEP.element) : UNKNOWN;
  facts.inBlock(() => {
    const pattern = node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : undefined;
    destructure(pattern ?? null, item, reader, ({ name }, value) => facts.bind(name, value));
    reader.visit(node.body);
  });
}

/** Runs inside the definition that `hoist` made for a node. */
function inDefinition<N extends Node>(read: (node: N, reader: ScriptReader, index: number) => void) {
  return (node: N, reader: ScriptReader) => {
    const { facts } = reader;
    const index = reader.hoisted.get(node) ?? facts.define("", "field", node);
    facts.sign(index, node.start, (node as { body?: Node | null }).body?.start ?? node.end);
    facts.within(index, () => facts.inBlock(() => read(node, reader, index)));
  };
}

const readDeclaredFunction = inDefinition<NodeOf<"FunctionDeclaration">>((node, reader, index) => {
  readFunction(node, reader, { index });
});

export const DECLARATIONS: Handlers = {
  BlockStatement: ({ body }, reader) => reader.facts.inBlock(() => readStatements(body, reader)),
  StaticBlock: ({ body }, reader) => reader.facts.inBlock(() => readStatements(body, reader)),
  SwitchCase({ test, consequent }, reader) {
    reader.visit(test);
    reader.facts.inBlock(() => readStatements(consequent, reader));
  },
  ForStatement({ init, test, update, body }, reader) {
    reader.facts.inBlock(() => [init, test, update, body].map((part) => reader.visit(part)));
  },
  ForOfStatement: readLoop,
  ForInStatement: readLoop,
  CatchClause({ param, body }, reader) {
    reader.facts.inBlock(() => {
      for (const { name } of declaredBy(param)) reader.facts.bind(name, UNKNOWN);
      reader.visit(body);
    });
  },
  VariableDeclaration({ declarations, kind }, reader) {
    for (const declarator of declarations) readDeclarator(declarator, kind, reader);
  },
  FunctionDeclaration: readDeclaredFunction,
  TSDeclareFunction: readDeclaredFunction,
  ClassDeclaration: inDefinition((node, reader, index) => readClass(node, index, reader)),
  ClassExpression: inDefinition((node, reader, index) => readClass(node, index, reader)),
  TSInterfaceDeclaration: inDefinition((node, reader) => {
    reader.visit(node.typeParameters);
    for (const base of node.extends) {
      reader.facts.inherit(reader.visit(base.expression, true), base.start);
      reader.visit(base.typeArguments);
    }
    readMembers(node.body.body, reader);
  }),
  TSTypeAliasDeclaration: inDefinition(({ typeParameters, typeAnnotation }, reader, index) => {
    reader.visit(typeParameters);
    if (typeAnnotation.type === "TSTypeLiteral") readMembers(typeAnnotation.members, reader);
    else reader.facts.definition(index).type = reader.visit(typeAnnotation);
  }),
  TSEnumDeclaration: inDefinition(({ body }, reader) => {
    for (const member of body.members) reader.visit(member.initializer);
  }),
  TSModuleDeclaration: inDefinition(({ body }, reader) => readStatements(body?.body ?? [], reader, true)),
};
