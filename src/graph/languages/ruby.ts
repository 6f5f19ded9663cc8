import { type Chain, extend, GLOBAL, STEP, UNKNOWN } from "../index/chain.ts";
import { FILE_SCOPE } from "../index/facts.ts";
import { firstOf } from "../resolve/lookups.ts";
import { folderOf, joinPath } from "../resolve/project.ts";
import { closure, define } from "../syntax/definitions.ts";
import { each, foreign, literal, mention, name, parentClass, readArguments, self } from "../syntax/expressions.ts";
import type { Rule, SyntaxReader } from "../syntax/grammar.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { assign, assignField, bindPattern, binds, loop, variable } from "../syntax/variables.ts";
import { type Language, wholeRepository } from "./language.ts";

function onSelf(method: string, node: SyntaxNode, reader: SyntaxReader): Chain {
  const receiver = self(node, reader);
  return receiver === UNKNOWN ? method : extend(receiver, method);
}

const readCall: Rule = (node, reader) => {
  const { facts } = reader;
  const [receiver, key, given] = [node.one("receiver"), node.one("method"), node.all("arguments/*")];
  const method = node.field === "left" ? `${key?.text}=` : (key?.text ?? "call");
  if (!receiver && /^(require|require_relative|autoload)$/.test(method)) {
    const path = given.at(-1)?.one("string_content")?.text;
    return path && facts.import({ module: method === "require_relative" ? `./${path}` : path }, node.start);
  }
  if (!receiver && /^(include|extend|prepend)$/.test(method) && facts.scope !== FILE_SCOPE && !facts.inFunction)
    return given.map((mixin) => facts.inherit(reader.visit(mixin, true), mixin.start));
  const owner = receiver && reader.visit(receiver, method === "new");
  const callee = owner ? (method === "new" ? owner : facts.member(owner, method)) : onSelf(method, node, reader);
  const passed = readArguments(
    given.filter(({ type }) => type !== "block_argument"),
    reader,
  );
  // Keywords may be a last positional hash.
  if (passed.keywords.length > 0 || node.field === "left") passed.spread = true;
  reader.visit(node.one("block"));
  return facts.call(callee, (key ?? node).start, passed);
};

const readAssignment: Rule = (node, reader) => {
  const target = node.one("left");
  if (target?.type === "constant") return variable({ name: "left", value: "right" })(node, reader, false);
  const value = reader.visit(node.one("right"));
  if (target?.type === "identifier") assign(target.text, value, reader);
  else if (target?.type === "instance_variable") assignField(target.text, value, node, reader);
  else if (target?.type === "left_assignment_list") bindPattern(target, reader);
  else reader.visit(target);
  return value;
};

const named = { name: "name/name|name", owner: "name/scope" };

const rules: Record<string, Rule> = {
  constant: name,
  self,
  identifier: (node, reader) =>
    reader.facts.local(node.text) ??
    reader.facts.call(onSelf(node.text, node, reader), node.start, readArguments([], reader)),
  instance_variable: (node, reader) => extend(extend(self(node, reader), node.text), STEP.instance),
  super: (node, reader) =>
    reader.facts.call(
      extend(
        parentClass(node, reader, false) as Chain,
        reader.facts.outline.definitions[reader.facts.scope]?.name ?? "",
      ),
      node.start,
    ),
  scope_resolution: (node, reader, quiet) =>
    mention(
      extend(node.one("scope") ? reader.visit(node.one("scope"), true) : GLOBAL, node.one("name")?.text ?? ""),
      node,
      reader,
      quiet,
    ),
  ...each("string array hash", literal),
  ...each("method_parameters block_parameters lambda_parameters alias", foreign),
  ...each("assignment operator_assignment", readAssignment),
  ...each("method singleton_method", define("method", { parameters: "parameters/*" })),
  ...each("block do_block lambda", closure("parameters/*")),
  call: readCall,
  class: define("class", { ...named, bases: "superclass/0" }),
  module: define("module", named),
  exception_variable: binds("0"),
  for: loop("pattern", "value"),
};

export const ruby: Language = {
  name: "Ruby",
  extensions: [".rb", ".rake"],
  family: "ruby",
  unit: wholeRepository,
  implicitSelf: true,
  openScope: true,
  modules: (project) => ({
    locate(module, from) {
      const path = `${module.replace(/\.rb$/, "")}.rb`;
      if (path.startsWith(".")) return [joinPath(folderOf(from), path)].find(project.has);
      return firstOf(["lib", "test", "spec"], (root) => project.endingIn(`${root}/${path}`, from));
    },
  }),
  grammar: {
    wasm: "ruby",
    rules,
    parameters: {
      identifier: { name: "." },
      optional_parameter: { name: "name", optional: "value" },
      keyword_parameter: { name: "name", optional: "value", keywordOnly: true },
      block_parameter: { name: "name", optional: "." },
      ...each("splat_parameter hash_splat_parameter forward_parameter", { name: "name", variadic: true }),
    },
    keywordOf: /^(\w+):(?!:)/,
    spread: /^(\*|\.\.\.$)/,
  },
};
