import { folderOf, joinPath, type Project } from "../resolve/project.ts";
import { closure, type DefinitionShape, define } from "../syntax/definitions.ts";
import {
  call,
  each,
  foreign,
  member,
  mention,
  name,
  only,
  parentClass,
  self,
  unquoted,
} from "../syntax/expressions.ts";
import type { Rule, SyntaxReader } from "../syntax/grammar.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { assign, bindPattern, declare, loop } from "../syntax/variables.ts";
import { type Language, type Modules, wholeRepository } from "./language.ts";

const CLASS_MAKER = /^(R6::)?R6Class$|^set(Ref)?Class$/;

// Arguments are lazy, so a call may leave out any of them: no parameter is required for sure.
const functionShape: DefinitionShape = {
  refine: (_, node, reader) => node.all("parameters/parameter/name").map((part) => bindPattern(part, reader)),
};

function readClass(called: string, maker: SyntaxNode, reader: SyntaxReader): void {
  const refine = () => {
    for (const argument of maker.all("arguments/argument")) {
      const base = /^(inherit|contains)$/.test(argument.one("name")?.text ?? "") && argument.one("value");
      if (base) reader.facts.inherit(base.type === "string" ? unquoted(base) : reader.visit(base, true), base.start);
    }
    for (const method of maker.all("arguments/argument/value/arguments/argument/function_definition"))
      define("method", { ...functionShape, called: method.one("../name")?.text, name: "none" })(method, reader, false);
  };
  const index = reader.facts.define(called, "class", maker, true);
  reader.facts.within(index, refine);
}

const readOperator: Rule = (node, reader) => {
  const [target, value] = [node.one("lhs"), node.one("rhs")];
  if (
    target?.type !== "identifier" ||
    !value ||
    !/^\s*(<-|=)\s*$/.test(node.textBefore(value).slice(target.text.length))
  )
    return reader.visitRest(node);
  if (value.type === "function_definition")
    return define("function", { ...functionShape, called: target.text, name: "none" })(value, reader, false);
  if (CLASS_MAKER.test(value.one("function")?.text ?? "")) return readClass(target.text, value, reader);
  if (node.parent?.type === "program") declare(target, node, reader, () => reader.visit(value));
  else assign(target.text, reader.visit(value), reader);
};

const readCall: Rule = (node, reader) => {
  const [callee, first] = [node.one("function"), node.one("arguments/argument/string")];
  if (first && callee?.text === "source") return reader.facts.import({ module: unquoted(first) }, node.start);
  if (first && CLASS_MAKER.test(callee?.text ?? "")) return readClass(unquoted(first), node, reader);
  return call(callee?.one("rhs")?.text === "new" ? "function/lhs" : "function", "arguments/argument")(
    node,
    reader,
    false,
  );
};

const rules: Record<string, Rule> = {
  identifier: (node, reader, quiet) =>
    /^(self|private)$/.test(node.text)
      ? self(node, reader)
      : node.text === "super"
        ? parentClass(node, reader, quiet)
        : name(node, reader, quiet),
  ...each("string parameters", foreign),
  binary_operator: readOperator,
  call: readCall,
  argument: only("value"),
  extract_operator: member("lhs", "rhs"),
  namespace_operator: (node, reader, quiet) =>
    mention(`${node.one("lhs")?.text}:: ${node.one("rhs")?.text}`, node, reader, quiet),
  function_definition: closure("parameters/parameter"),
  // The block of `test_that("…", { … })` has variables of its own.
  braced_expression: (node, reader) =>
    reader.facts.inBlock(() => reader.visitRest(node), node.parent?.type === "argument" ? "function" : undefined),
  for_statement: loop("variable", "sequence"),
};

function modules(project: Project): Modules {
  const packages = project.foldersDeclaring("DESCRIPTION", /^Package:\s*(\S+)/m);
  return {
    locate: (module, from) => [joinPath(module), joinPath(folderOf(from), module)].find(project.has),
    ambient: (name, from) => (name.endsWith("::") && packages.has(name.slice(0, -2)) ? from : undefined),
  };
}

export const r: Language = {
  name: "R",
  extensions: [".r"],
  family: "r",
  unit: wholeRepository,
  privateToFile: true,
  manifests: /(^|\/)DESCRIPTION$/,
  modules,
  grammar: {
    wasm: "r",
    rules,
    parameters: { parameter: { name: "name" } },
    keywordOf: /^([\w.]+)\s*=(?!=)/,
    spread: /^\.\.\.$/,
    // A script's variables are its own, though R would share them.
    isExported: (name) => /^function\b|^\\/.test(name),
  },
};
