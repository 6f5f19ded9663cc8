import { extend, FOREIGN, STEP, UNKNOWN } from "../index/chain.ts";
import type { Definition } from "../index/facts.ts";
import { firstOf, once } from "../resolve/lookups.ts";
import { folderOf, foldersAround, joinPath, type Project } from "../resolve/project.ts";
import { closure, define } from "../syntax/definitions.ts";
import {
  call,
  each,
  foreign,
  generic,
  literal,
  member,
  name,
  only,
  parentClass,
  self,
  through,
} from "../syntax/expressions.ts";
import type { Rule, SyntaxReader } from "../syntax/grammar.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { assign, assignField, bindPattern, declare, instanceOf } from "../syntax/variables.ts";
import type { Language, Modules } from "./language.ts";

const TYPING = {
  wrappers: /^(Optional|Final|ClassVar|Annotated|Awaitable)$/,
  collections: /^([Ll]ist|[Ss]et|[Dd]ict|Sequence|Iterable|Iterator|Mapping)$/,
};

function refineFunction(definition: Definition, node: SyntaxNode, reader: SyntaxReader): void {
  const decorators = node.all("../decorator/0").map(({ text }) => text);
  const written = node.all("parameters/*");
  const star = written.findIndex(({ text }) => /^\*(?!\*)/.test(text));
  const named = written.filter(({ text }) => !/^[*/]/.test(text));
  const list = named.map((parameter) => ({
    name: /^[^\s:=]*/.exec(parameter.text)?.[0] ?? "",
    required: !parameter.one("value"),
    keywordOnly: (star >= 0 && written.indexOf(parameter) > star) || undefined,
  }));
  const receiver = definition.kind === "method" && !decorators.includes("staticmethod") && star !== 0 && list.shift();
  if (receiver) reader.facts.bind(receiver.name, self(node, reader));
  if (decorators.some((text) => /property$|\.(setter|deleter)$/.test(text))) definition.getter = true;
  // Any other decorator may change what the function takes.
  const plain = decorators.every((text) => /^(staticmethod|classmethod|(abc\.)?abstractmethod)$/.test(text));
  definition.parameters = plain ? { list, variadic: written.some(({ text }) => /^\*+\w/.test(text)) } : undefined;
}

function assignTo(target: SyntaxNode, whole: SyntaxNode, reader: SyntaxReader, read: () => string): void {
  const { facts } = reader;
  if (target.type === "identifier") {
    if (facts.inFunction) assign(target.text, read(), reader);
    else declare(target, whole, reader, read);
    return;
  }
  const value = read();
  if (target.type === "attribute" && target.one("object")?.text === "self") {
    if (whole.one("right")?.type !== "none" || whole.one("type"))
      assignField(target.one("attribute")?.text ?? "", value, whole, reader);
  } else if (/pattern|^(tuple|list)$/.test(target.type))
    for (const part of target.children) assignTo(part, whole, reader, () => UNKNOWN);
  else reader.visit(target);
}

const assignment: Rule = (node, reader) =>
  assignTo(node.one("left|name") ?? node, node, reader, () => {
    const declared = instanceOf(node.one("type"), reader);
    const value = reader.visit(node.one("right|value"));
    return declared ?? value;
  });

const comprehension: Rule = (node, reader) =>
  reader.facts.inBlock(() => {
    const clauses = node.all("for_in_clause");
    for (const clause of clauses)
      bindPattern(clause.one("left"), reader, extend(reader.visit(clause.one("right")), STEP.element));
    reader.visitRest(node, ...clauses);
    return FOREIGN;
  });

const plainCall = call("function", "arguments/*");

const rules: Record<string, Rule> = {
  identifier: name,
  ...each("integer float none true false future_import_statement", foreign),
  ...each("list dictionary set tuple", literal),
  ...each("list_comprehension set_comprehension dictionary_comprehension generator_expression", comprehension),
  ...each("type parenthesized_expression await", through("0")),
  ...each("assignment named_expression", assignment),
  attribute: member("object", "attribute"),
  member_type: member("0", "1"),
  keyword_argument: only("value"),
  generic_type: generic("0", "type_parameter/*", TYPING),
  subscript(node, reader, quiet) {
    const isType = quiet || node.parent?.type === "type";
    return (isType ? generic("value", "subscript", TYPING) : through("value", STEP.element))(node, reader, quiet);
  },
  string(node, reader) {
    const forward = node.parent?.type === "type" && /^["']([A-Z]\w*)["']$/.exec(node.text)?.[1];
    return forward || literal(node, reader, false);
  },
  ...each<Rule>("union_type binary_operator", (node, reader) => {
    const [left, right] = node.children.map((part) => reader.visit(part));
    return node.text.endsWith("| None") ? left : left === FOREIGN && right === FOREIGN ? FOREIGN : UNKNOWN;
  }),
  call(node, reader) {
    if (node.one("function")?.text === "super") return parentClass(node, reader, false);
    return (node.one("generator_expression") ? call("function", "arguments") : plainCall)(node, reader, false);
  },
  function_definition: define("function", { parameters: "parameters/*", type: "return_type", refine: refineFunction }),
  class_definition(node, reader) {
    const bases = node.all("superclasses/*").filter(({ type }) => type !== "keyword_argument");
    const inherit = () => bases.map((base) => reader.facts.inherit(reader.visit(base, true), base.start));
    define("class", { refine: inherit })(node, reader, false);
  },
  lambda: closure("parameters/*"),
  for_statement(node, reader) {
    const [target, items] = [node.one("left"), node.one("right")];
    const element = extend(reader.visit(items), STEP.element);
    if (target && reader.facts.inFunction) assignTo(target, node, reader, () => element);
    else bindPattern(target, reader);
    reader.visitRest(node, target, items);
  },
  as_pattern(node, reader) {
    reader.visit(node.one("0"));
    bindPattern(node.one("alias"), reader);
  },
  import_statement(node, { facts }) {
    for (const entry of node.all("name")) {
      const [module, as] = [entry.one("name|.")?.text ?? "", entry.one("alias")?.text];
      const [top = ""] = module.split(".");
      if (!as && top !== module) facts.import({ module }, entry.start);
      facts.import({ module: as ? module : top, as: as ?? top, exported: true }, entry.start);
    }
  },
  import_from_statement(node, { facts }) {
    const module = node.one("module_name")?.text;
    if (node.one("wildcard_import")) facts.import({ module, as: "*", exported: true }, node.start);
    for (const entry of node.all("name")) {
      const path = entry.one("name|.")?.text;
      const value = facts.import({ module, path, as: entry.one("alias")?.text ?? path, exported: true }, entry.start);
      facts.use("import", value, entry.start);
    }
  },
};

function modules(project: Project): Modules {
  const isPackage = (folder: string) => project.has(joinPath(folder, "__init__.py"));
  const folders = once(
    () => new Set([...project.files.keys()].filter((path) => path.endsWith(".py")).flatMap(foldersAround)),
  );
  const installable = once(() =>
    [...folders()].filter(
      (folder) =>
        /(^|\/)(src|lib)$/.test(folder) ||
        ["pyproject.toml", "setup.py"].some((file) => project.has(joinPath(folder, file))),
    ),
  );
  const regular = (path: string) => [joinPath(path, "__init__.py"), `${path}.py`].find(project.has);
  // A folder with no `__init__.py` is a package too, but only when no root has a regular one.
  const bare = (path: string) => (folders().has(path) ? joinPath(path, "__init__.py") : undefined);
  return {
    locate(module, from) {
      const dots = /^\.*/.exec(module)?.[0].length ?? 0;
      const path = module.slice(dots).replaceAll(".", "/");
      const roots =
        dots > 0
          ? foldersAround(from).slice(dots - 1, dots)
          : [...foldersAround(from), ...installable()].filter((folder) => !folder || !isPackage(folder));
      const candidates = roots.map((root) => joinPath(root, path));
      return firstOf(candidates, (candidate) => (path ? regular(candidate) : undefined)) ?? firstOf(candidates, bare);
    },
    submodule(name, from) {
      const path = joinPath(folderOf(from), name);
      return from.endsWith("__init__.py") ? (regular(path) ?? bare(path)) : undefined;
    },
  };
}

export const python: Language = {
  name: "Python",
  extensions: [".py"],
  family: "python",
  modules,
  grammar: {
    wasm: "python",
    exact: true,
    rules,
    parameters: {
      identifier: { name: "." },
      typed_parameter: { name: "identifier|0/identifier", type: "type" },
      ...each("default_parameter typed_default_parameter", { name: "name", type: "type", optional: "value" }),
      ...each("list_splat_pattern dictionary_splat_pattern", { name: "0", variadic: true }),
    },
    keywordOf: /^(\w+)\s*=(?!=)/,
    spread: /^\*/,
    isExported: (name) => !name.startsWith("_") || name.endsWith("__"),
  },
};
