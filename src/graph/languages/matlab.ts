import { GLOBAL, lastStep, UNKNOWN } from "../index/chain.ts";
import { Unreadable } from "../index/facts.ts";
import { define } from "../syntax/definitions.ts";
import { call, dotted, each, foreign, mention, name, readArguments, self } from "../syntax/expressions.ts";
import type { Rule } from "../syntax/grammar.ts";
import { assign, bindPattern, binds, variable } from "../syntax/variables.ts";
import { type Language, wholeRepository } from "./language.ts";

const readFunction: Rule = (node, reader) => {
  const { facts } = reader;
  const isConstructor =
    node.parent?.type === "methods" && node.one("name")?.text === facts.definition(facts.scope).name;
  define("function", {
    called: isConstructor ? "constructor" : undefined,
    body: "block",
    // `nargin` lets a call leave out any argument, so no parameter is required for sure.
    refine(definition) {
      for (const part of ["function_output", "function_arguments"]) bindPattern(node.one(part), reader);
      // Only a file's first function is seen from outside.
      if (definition.kind === "function")
        definition.exported = node.parent?.type === "source_file" && node.parent.children[0] === node;
      const receiver = node.one(isConstructor ? "function_output/0" : "function_arguments/0");
      if (receiver && definition.kind === "method" && !/static/i.test(node.one("../attributes")?.text ?? ""))
        facts.bind(receiver.text, self(node, reader));
    },
  })(node, reader, false);
};

const readFields: Rule = (node, reader, quiet) =>
  node.all("field").reduce(
    (owner, field) => {
      const value = reader.facts.member(owner, field.one("name|.")?.text ?? "");
      if (field.type !== "function_call") return mention(value, field, reader, quiet);
      return reader.facts.call(value, field.start, readArguments(field.all("arguments/*"), reader));
    },
    reader.visit(node.one("object")),
  );

const readCommand: Rule = (node, { facts }) => {
  const [command = "", ...given] = node.children.map(({ text }) => text);
  if (command !== "import") return facts.call(facts.local(command) ?? command, node.start);
  for (const text of given)
    facts.import({ path: `${GLOBAL} ${dotted(text.replace("*", ""))}`, as: lastStep(dotted(text)) }, node.start);
};

const rules: Record<string, Rule> = {
  identifier: name,
  ...each("string function_output function_arguments attributes superclass enumeration", foreign),
  class_definition: define("class", { bases: "superclasses/*", body: "none" }),
  property_name: ({ text }) => dotted(text),
  property: variable({ name: "name" }),
  function_definition: readFunction,
  function_call: call("name", "arguments/*"),
  field_expression: readFields,
  command: readCommand,
  assignment(node, reader) {
    const [target, value] = [node.one("left"), reader.visit(node.one("right"))];
    if (target?.type === "identifier") assign(target.text, value, reader);
    else
      for (const { text } of target?.all("identifier") ?? [])
        if (!reader.facts.local(text)) assign(text, UNKNOWN, reader);
  },
  ...each("iterator global_operator persistent_operator", binds("0")),
  lambda: (node, reader) => reader.facts.inBlock(() => binds("arguments")(node, reader, false)),
};

export const matlab: Language = {
  name: "MATLAB",
  extensions: [".m"],
  family: "matlab",
  unit: wholeRepository,
  // A class in a folder of its own is named by both the folder and its file.
  namespaces: (path) =>
    path
      .replace(/@(\w+)\/\1\.m$/, "")
      .split("/")
      .flatMap((folder) => /^[+@](\w+)$/.exec(folder)?.[1] ?? []),
  privateToFile: true,
  implicitSelf: true,
  openScope: true,
  grammar: {
    wasm: "matlab",
    rules,
    prepare(source) {
      if (/^(#\s*(import|include)|@(interface|implementation))\b/m.test(source))
        throw new Unreadable("Objective-C, not MATLAB");
      return source;
    },
  },
};
