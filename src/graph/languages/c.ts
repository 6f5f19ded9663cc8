import { type Chain, FOREIGN, GLOBAL, lastStep, STEP, UNKNOWN } from "../index/chain.ts";
import { FILE_SCOPE } from "../index/facts.ts";
import { once } from "../resolve/lookups.ts";
import { folderOf, joinPath, type Project } from "../resolve/project.ts";
import { define, extending, namespace, typeParameter } from "../syntax/definitions.ts";
import {
  block,
  call,
  each,
  foreign,
  generic,
  member,
  mention,
  name,
  only,
  self,
  through,
} from "../syntax/expressions.ts";
import type { Grammar, Rule, SyntaxReader } from "../syntax/grammar.ts";
import { blank } from "../syntax/preprocessor.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { bindPattern, binds, declare, instanceOf, loop, variable } from "../syntax/variables.ts";
import { type Language, type Modules, wholeRepository } from "./language.ts";

const KNOWN = {
  wrappers: /^((unique|shared)_ptr|optional)$/,
  collections: /^(vector|deque|list|(unordered_)?(set|map))$/,
};
const HEADERS = [".h", ".hh", ".hpp", ".hxx", ".cuh"];
// `class API Table`, `int size GUARDED_BY(lock);` and the two halves of `extern "C" {` under `#ifdef`.
const STUMBLES =
  /(?<=\b(class|struct) )[A-Z][A-Z_\d]+(?= \w+\s*[:{;]| \w+ final)|\b[A-Z]+_[A-Z_]*(EXPORT|API|_BY|_REQUIRED|_EXCLUDED)\b(?<!#.{0,40})(\([^()\n]*\))?(?=\s*[\w;{])|#if(def| defined\(?) ?__cplusplus\)?\s*(extern "C"\s*\{|\})[^\n]*\s*#endif/g;

/** Goes inward through pointers, references and arrays. */
function unwrap(declarator: SyntaxNode | undefined): SyntaxNode | undefined {
  const wraps =
    declarator && /^(pointer|reference|array|init|parenthesized|attributed)_declarator$/.test(declarator.type);
  return wraps ? unwrap(declarator.one("declarator|-1")) : declarator;
}

/** `a::B<T>::f` as a chain. */
function qualified(node: SyntaxNode, reader: SyntaxReader): Chain {
  const [root = UNKNOWN, ...rest] = node.text.replace(/<.*>|\s+/gs, "").split("::");
  return [root ? (reader.facts.local(root) ?? root) : GLOBAL, ...rest].join(" ");
}

function readFunction(node: SyntaxNode, declarator: SyntaxNode, reader: SyntaxReader): void {
  const { facts } = reader;
  const written = qualified(declarator.one("declarator") ?? declarator, reader);
  const [own, owner] = [lastStep(written), written.slice(0, Math.max(0, written.lastIndexOf(" ")))];
  const typeName = owner ? lastStep(owner) : facts.outline.definitions[facts.scope]?.name;
  // `TEST(Suite, Case) { … }` is a macro that defines a function.
  const macroCase =
    !node.one("type") && /^[A-Z_]+$/.test(own) && declarator.one("parameters")?.text.match(/\w+/g)?.join("_");
  const read = () =>
    define("function", {
      name: "declarator",
      called: macroCase || (own === typeName ? "constructor" : own),
      type: "type",
      prototype: true,
      refine(definition) {
        const nodes = declarator.all("parameters/*").filter(({ text }) => text !== "void" && text !== "...");
        for (const parameter of nodes) {
          const value = instanceOf(parameter.one("type"), reader);
          bindPattern(unwrap(parameter.one("declarator")), reader, value);
        }
        const list = nodes.map((parameter) => ({
          name: unwrap(parameter.one("declarator"))?.text ?? "_",
          required: !parameter.one("default_value"),
        }));
        // In C++ the defaults are written on the prototype alone.
        const isSure = reader.extension === ".c" || definition.prototype || (definition.kind === "method" && !owner);
        if (isSure) definition.parameters = { list, variadic: declarator.text.includes("...") };
      },
    })(node, reader, false);
  if (owner) extending(owner, node, reader, read);
  else read();
}

const readDeclaration: Rule = (node, reader) => {
  const declarators = node.all("declarator");
  if (declarators.length === 0) reader.visitRest(node);
  const type = once(() => (node.one("type")?.text === "auto" ? undefined : instanceOf(node.one("type"), reader)));
  for (const declarator of declarators) {
    const inner = unwrap(declarator);
    const isFunction =
      inner?.type === "function_declarator" && inner.one("declarator")?.type !== "parenthesized_declarator";
    // In a function, `Lock guard(mutex)` parses as a prototype.
    if (isFunction && !reader.facts.inFunction) readFunction(node, inner, reader);
    else {
      const target = inner?.type === "function_declarator" ? unwrap(inner.one("declarator")) : inner;
      const declared = type();
      if (!target || /^extern\b/.test(node.text)) continue;
      const given = declarator.one("value");
      if (declared && (isFunction || given?.type === "argument_list"))
        reader.facts.call(declared.slice(0, -2), declarator.start);
      declare(target, node, reader, () => [reader.visit(given), declared].findLast(Boolean) ?? UNKNOWN);
    }
  }
};

const aggregate: Rule = (node, reader, quiet) => {
  if (!node.one("body")) return reader.visit(node.one("name"), quiet);
  const kind = node.type === "enum_specifier" ? "type" : "class";
  const bases = node.all("base_class_clause/*").filter(({ type }) => type !== "access_specifier");
  const [own, owner] = [node.one("name/name|name"), node.one("name/scope")];
  const refine = () => bases.map((base) => reader.facts.inherit(reader.visit(base, true), base.start));
  const called =
    own?.text ?? (node.parent?.type === "type_definition" ? unwrap(node.parent.one("declarator"))?.text : undefined);
  return define(kind, { called, owner: owner && "name/scope", refine })(node, reader, false);
};

const rules: Record<string, Rule> = {
  ...each("identifier type_identifier namespace_identifier", name),
  ...each(
    "primitive_type sized_type_specifier string_literal number_literal friend_declaration function_declarator",
    foreign,
  ),
  ...each("compound_statement for_statement if_statement template_declaration", block),
  ...each("declaration field_declaration function_definition", readDeclaration),
  ...each("struct_specifier class_specifier union_specifier enum_specifier", aggregate),
  ...each("pointer_expression parenthesized_expression subscript_expression template_function", through("0")),
  type_descriptor: through("type"),
  cast_expression: through("type", STEP.instance),
  this: self,
  preproc_include: (node, { facts }) => void facts.import({ module: node.one("path")?.text }, node.start),
  preproc_function_def: define("function", {
    body: "value",
    refine: (_, node, reader) => bindPattern(node.one("parameters"), reader),
  }),
  preproc_def: (node, reader) => node.one("value") && variable({ name: "name" })(node, reader, false),
  enumerator: only("value"),
  type_definition(node, reader) {
    const type = reader.visit(node.one("type"));
    const alias = unwrap(node.one("declarator"))?.descendants(/^type_identifier$/)[0];
    const isNamedAlike = node.one("type/body") && (node.one("type/name") ?? alias)?.text === alias?.text;
    if (!alias || isNamedAlike || alias.text === type) return;
    const index = reader.facts.define(alias.text, "type", node, HEADERS.includes(reader.extension));
    reader.facts.definition(index).type = type;
  },
  alias_declaration: define("type", { type: "type" }),
  namespace_definition: namespace("name", "body"),
  using_declaration(node, reader) {
    const path = qualified(node.one("-1") ?? node, reader);
    reader.facts.import({ path, as: /^using\s+namespace/.test(node.text) ? "*" : lastStep(path) }, node.start);
  },
  qualified_identifier(node, reader, quiet) {
    if (node.one("scope")?.text === "std")
      return node.one("name/arguments")
        ? generic("name/name", "name/arguments/*", KNOWN)(node, reader, false)
        : FOREIGN;
    return mention(qualified(node, reader), node, reader, quiet);
  },
  template_type: generic("name", "arguments/*", KNOWN),
  field_expression: member("argument", "field/name|field"),
  call_expression: call("function", "arguments/*"),
  new_expression: call("type", "arguments/*"),
  lambda_expression: (node, reader) => reader.facts.inBlock(() => binds("declarator")(node, reader, false), "function"),
  for_range_loop: loop("declarator/identifier|declarator", "right", "type"),
  type_parameter_declaration: typeParameter("type_identifier"),
};

function includes(project: Project): Modules {
  return {
    locate(written, from) {
      const path = written.slice(1, -1);
      const beside = joinPath(folderOf(from), path);
      if (written[0] !== "<" && project.has(beside)) return beside;
      // `<time.h>` is the system's, whatever files of that name the repository has.
      return written[0] === "<" && !path.includes("/")
        ? project.endingIn(`include/${path}`, from)
        : project.endingIn(path, from);
    },
  };
}

/** The linker's view: one name for each function, wherever it is defined. */
export const linked = { family: "native", unit: wholeRepository, privateToFile: true, modules: includes };

const grammar = (wasm: string): Grammar => ({
  wasm,
  rules,
  prepare: (source) => source.replace(STUMBLES, blank),
  isExported: (_, head, { extension, facts }) =>
    HEADERS.includes(extension) ||
    facts.scope !== FILE_SCOPE ||
    !/\bstatic\b|^(#|(struct|class|enum|union)\s*$)/.test(head),
});

export const c: Language = { ...linked, name: "C", extensions: [".c"], grammar: grammar("c") };

export const cpp: Language = {
  ...linked,
  name: "C++",
  extensions: [".cc", ".cpp", ".cxx", ".c++", ".cu"],
  implicitSelf: true,
  overloads: true,
  grammar: grammar("cpp"),
};

/** A `.h` does not say which of the two it is, and the C++ grammar reads both. */
export const header: Language = { ...cpp, name: "C/C++ header", extensions: HEADERS };
