import { type Facts, FILE_SCOPE } from "../index/facts.ts";
import { FactsBuilder } from "../index/facts-builder.ts";
import { linked } from "./c.ts";
import type { Language } from "./language.ts";

const SYMBOL = String.raw`[A-Za-z_][\w$.]*`;
const INCLUDE = /^\s*[.#%]?\s*include\s+(["'<][^"'>]+["'>])/i;
const GLOBALS = /^\s*\.?(?:globa?l|public|weak)\s+([\w$., \t]+)/gim;
const LABEL = new RegExp(String.raw`^\s*(?:(${SYMBOL})(?::|\s+proc\b)|[.%]macro\s+(${SYMBOL}))`, "i");
const BRANCH = new RegExp(
  String.raw`(?:^|[\s:])(?:call[lq]?|r?call|blx?|jal|jsr|bsr|tail|jmp|j|b)\s+(?:\w+,\s*)?(${SYMBOL})`,
  "i",
);
const ADDRESS = new RegExp(String.raw`(?:^|[\s:])(?:l?la|lea[lq]?|adrp?)\s+(?:\w+,\s*\[?(?:rel )?)?(${SYMBOL})`, "i");

/** By lines: dialects differ too much for one grammar, and agree on labels, branches and includes. */
function read(source: string): Facts {
  const facts = new FactsBuilder(source);
  const exported = new Set([...source.matchAll(GLOBALS)].flatMap(([, names = ""]) => names.split(/[\s,]+/)));
  for (const { 0: text, index: start } of source.matchAll(/^.+/gm)) {
    const included = INCLUDE.exec(text)?.[1];
    if (included) facts.import({ module: included }, start);
    const code = text.replace(/(;|\/\/|\/\*|#\s|^\s*[#*]).*/, "");
    const [, label, macro] = LABEL.exec(code) ?? [];
    const name = label ?? macro;
    if (name) {
      facts.scope = FILE_SCOPE;
      facts.scope = facts.define(name, "function", { start, end: start }, exported.has(name) || name === macro);
    }
    if (facts.scope !== FILE_SCOPE && code.trim()) facts.definition(facts.scope).endLine = facts.lineAt(start);
    const [target, address] = [BRANCH.exec(code)?.[1], ADDRESS.exec(code)?.[1]];
    if (target) facts.call(target, start);
    if (address) facts.reference(address, start);
  }
  return { outline: facts.outline, uses: facts.uses };
}

export const assembly: Language = { ...linked, name: "Assembly", extensions: [".s", ".asm", ".nasm"], read };
