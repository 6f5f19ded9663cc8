import { extend, STEP } from "../index/chain.ts";
import { folderOf, joinPath, nearest, type Project } from "../resolve/project.ts";
import {
  closure,
  type DefinitionShape,
  define,
  extension,
  readParameters,
  typeParameter,
} from "../syntax/definitions.ts";
import {
  block,
  call,
  each,
  foreign,
  generic,
  literal,
  member,
  methodCall,
  name,
  only,
  parentClass,
  self,
  through,
  unquoted,
} from "../syntax/expressions.ts";
import type { Rule, SyntaxReader } from "../syntax/grammar.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { bindPattern, variable } from "../syntax/variables.ts";
import type { Language, Modules } from "./language.ts";

const KNOWN = /^(Future|FutureOr|List|Set|Map|Iterable|Stream)$/;
const SUFFIX = /selector$/;

/** The grammar lays `a.b()`, `p.Type<T>` and a signature with its body side by side. This nests them. */
function regroup(node: SyntaxNode): void {
  const grouped: SyntaxNode[] = [];
  for (const child of node.children) {
    regroup(child);
    const last = grouped.at(-1);
    const type =
      SUFFIX.test(child.type) && child.type !== "cascade_selector"
        ? "suffixed"
        : child.type === "function_body"
          ? "function"
          : /^type(_identifier)?$/.test(last?.type ?? "") &&
              (child.type === "type_arguments" ||
                (child.type === "type_identifier" &&
                  child.start === (last?.end ?? 0) + 1 &&
                  node.textBefore(child).endsWith(".")))
            ? "type"
            : undefined;
    if (last && type) grouped[grouped.length - 1] = last.joinedWith(child, type);
    else grouped.push(child);
  }
  node.children = grouped;
}

const TYPE = "type|type_identifier";

const readSuffixed: Rule = (node, reader, quiet) => {
  const [object, suffix] = node.children as [SyntaxNode, SyntaxNode];
  if (suffix.one("argument_part")) return call("0", "1/argument_part/arguments/*")(node, reader, false);
  if (suffix.one("identifier|0/identifier")) return member("0", "1/identifier|1/0/identifier")(node, reader, quiet);
  reader.visitRest(suffix);
  return suffix.text.endsWith("]") ? extend(reader.visit(object), STEP.element) : reader.visit(object, quiet);
};

const readType: Rule = (node, reader, quiet) => {
  if (!node.one("type_arguments")) return member("0", "1")(node, reader, quiet);
  return generic("0", "type_arguments/*", { wrappers: /^Future(Or)?$/, collections: KNOWN })(node, reader, quiet);
};

function readFunction(node: SyntaxNode, reader: SyntaxReader): void {
  const signature = node.descendants(/(function|getter|setter|constructor|operator)_signature$/)[0];
  if (!signature) {
    reader.visitRest(node);
    return;
  }
  const names = signature.all("identifier").map(({ text }) => text);
  const isConstructor = signature.type.includes("constructor");
  define("function", {
    called: isConstructor ? (names[1] ?? "constructor") : (names[0] ?? "operator"),
    body: "function_body",
    refine(definition) {
      const written = signature.one("formal_parameter_list");
      const required = written?.all("formal_parameter") ?? [];
      const optional = written?.all("optional_formal_parameters/formal_parameter") ?? [];
      const keywordOnly = written?.one("optional_formal_parameters")?.text[0] === "{";
      definition.parameters = readParameters([...required, ...optional], reader);
      for (const [index, parameter] of optional.entries()) {
        const isRequired =
          /required\s+$/.test(written?.textBefore(parameter) ?? "") || parameter.text.startsWith("required ");
        Object.assign(definition.parameters?.list[required.length + index] ?? {}, {
          required: isRequired,
          keywordOnly,
        });
      }
      definition.type = isConstructor ? self(node, reader) : reader.visit(signature.one(TYPE));
      definition.exported = !definition.name.startsWith("_");
      if (/etter_/.test(signature.type)) definition.getter = true;
    },
  })(node, reader, false);
}

const readImport: Rule = (node, { facts }) => {
  const module = unquoted(node.one("uri|configurable_uri/uri"));
  const listed = (word: string) =>
    node
      .all("combinator")
      .find(({ text }) => text.startsWith(word))
      ?.children.map(({ text }) => text);
  const as = node.one("identifier")?.text ?? "*";
  if (module)
    facts.import(
      { module, as, only: listed("show"), except: listed("hide"), exported: node.type !== "import_specification" },
      node.start,
    );
};

const type: DefinitionShape = {
  name: "identifier",
  body: "class_body|body",
  refine(_, node, reader) {
    const written = ["superclass/*", "superclass/mixins/*", "interfaces/*"].flatMap((part) => node.all(part));
    for (const base of written) if (base.type !== "mixins") reader.facts.inherit(reader.visit(base, true), base.start);
  },
};

const rules: Record<string, Rule> = {
  ...each("identifier type_identifier identifier_dollar_escaped", name),
  ...each("string_literal list_literal set_or_map_literal", literal),
  ...each(
    "label cascade_selector library_name function_signature getter_signature setter_signature constructor_signature factory_constructor_signature",
    foreign,
  ),
  ...each("block for_statement try_statement", block),
  ...each("await_expression parenthesized_expression unary_expression argument", through("-1")),
  ...each("function declaration", readFunction),
  ...each("import_specification library_export part_directive part_of_directive", readImport),
  ...each("class_definition mixin_declaration enum_declaration", define("class", type)),
  ...each(
    "initialized_identifier static_final_declaration",
    variable({ name: "0", type: "../../type|../../type_identifier", value: "1" }),
  ),
  ...each<Rule>("new_expression const_object_expression", (node, reader) =>
    (node.one("identifier") ? methodCall(TYPE, "identifier", "arguments/*") : call(TYPE, "arguments/*"))(
      node,
      reader,
      false,
    ),
  ),
  this: self,
  super: parentClass,
  suffixed: readSuffixed,
  type: readType,
  extension_declaration: extension("class"),
  type_alias: define("type", { name: "type_identifier", type: "1" }),
  enum_constant: only("argument_part"),
  initialized_variable_definition: variable({ name: "name", type: TYPE, value: "value" }),
  function_expression: closure("parameters/formal_parameter"),
  for_loop_parts(node, reader) {
    if (!node.one("name")) return reader.visitRest(node);
    bindPattern(node.one("name"), reader, extend(reader.visit(node.one("value")), STEP.element));
  },
  type_parameter: typeParameter("type_identifier", "type_bound/0"),
};

function modules(project: Project): Modules {
  const packages = project.foldersDeclaring("pubspec.yaml", /^name:\s*["']?(\w+)/m);
  return {
    locate(module, from) {
      const [, name, path = ""] = /^package:(\w+)\/(.*)/.exec(module) ?? [];
      const candidates = name
        ? nearest(packages.get(name) ?? [], from, (folder) => `${folder}/`).map((folder) =>
            joinPath(folder, "lib", path),
          )
        : [joinPath(folderOf(from), module)];
      return candidates.find(project.has);
    },
  };
}

export const dart: Language = {
  name: "Dart",
  extensions: [".dart"],
  family: "dart",
  implicitSelf: true,
  manifests: /(^|\/)pubspec\.yaml$/,
  modules,
  grammar: {
    wasm: "dart",
    rules,
    regroup,
    parameters: { formal_parameter: { name: "name|identifier|0/identifier", type: TYPE } },
    keywordOf: /^(\w+):/,
    isExported: (name) => !name.startsWith("_"),
  },
};
