import { type Node, type ParserOptions, parseSync, rawTransferSupported, visitorKeys } from "oxc-parser";
import { UNKNOWN } from "../../index/chain.ts";
import { type Facts, Unreadable } from "../../index/facts.ts";
import { FactsBuilder } from "../../index/facts-builder.ts";
import { DECLARATIONS, readStatements } from "./declarations.ts";
import { EXPORTS, markExported } from "./exports.ts";
import { EXPRESSIONS } from "./expressions.ts";
import type { ScriptReader } from "./reader.ts";
import { TYPES } from "./types.ts";

type Handler = (node: Node, reader: ScriptReader, quiet: boolean) => unknown;

const HANDLERS = new Map(
  Object.entries({ ...DECLARATIONS, ...EXPORTS, ...EXPRESSIONS, ...TYPES }) as [string, Handler][],
);

/** Raw transfer is faster, and reserves gigabytes of address space: worth it only for many files. */
export function parseScript(source: string, extension: string, rawTransfer = rawTransferSupported()) {
  const isTyped = /tsx?$/.test(extension);
  // Most of Flow's annotations read as TypeScript.
  const dialects: ParserOptions["lang"][] = isTyped ? [extension === ".tsx" ? "tsx" : "ts"] : ["jsx", "tsx"];
  for (const lang of dialects) {
    const options = {
      lang,
      sourceType: "unambiguous",
      preserveParens: false,
      ...(rawTransfer && { experimentalRawTransfer: true }),
    };
    const { program, errors } = parseSync("file", source, options as ParserOptions);
    // After an error that it cannot recover from, oxc gives no statement at all.
    if (program.body.length > 0 || errors.length === 0) return program;
  }
  throw new Unreadable("syntax error");
}

export function readScript(source: string, extension: string): Facts {
  const facts = new FactsBuilder(source);
  const reader: ScriptReader = { facts, visit, hoisted: new Map(), exports: new Map() };

  function visit(node: Node | null | undefined, quiet = false): string {
    if (!node) return UNKNOWN;
    const handler = HANDLERS.get(node.type);
    if (handler) {
      const value = handler(node, reader, quiet);
      return typeof value === "string" ? value : UNKNOWN;
    }
    for (const key of visitorKeys[node.type] ?? []) {
      const child = (node as unknown as Record<string, Node | Node[] | null>)[key];
      if (Array.isArray(child)) for (const item of child) visit(item);
      else visit(child);
    }
    return UNKNOWN;
  }

  readStatements(parseScript(source, extension).body, reader, true);
  markExported(reader);
  return { outline: facts.outline, uses: facts.uses };
}
