import { vitest } from "./runners/jest.ts";
import { runnerFor } from "./runners/runners.ts";
import { script } from "./runners/tap.ts";
import { tsc } from "./runners/tsc.ts";
import type { Suite } from "./suite.ts";

const AND = /\s*&&\s*(?=(?:[^'"]|'[^']*'|"[^"]*")*$)/;
const NEEDS_ONE_SHELL = /(^|&&\s*)(cd|export|set|source|\.|\w+=\S*\s*(&&|$))(\s|$)|\|\||[;(){}`\n]/;
const CALL = /^(?:npm|pnpm|yarn|bun(?= run)) (?:run(?:-script)? )?([\w:.-]+)$/;
const DOES_NOTHING = /^(echo\b[^|>]*|exit \d+|true|:)$/;
const CHECKER = /(^|\s)(eslint|xo|standard|prettier|biome|oxlint|tsd|tstyche|publint)(\s|$)|--noEmit/;
const MAX_DEPTH = 8;

interface Step {
  command: string;
  /** The script that it came from. */
  name: string;
}

function steps(command: string, name: string, scripts: Record<string, string>, depth = 0): Step[] {
  const parts = NEEDS_ONE_SHELL.test(command.replace(/'[^']*'|"[^"]*"/g, "")) ? [command] : command.split(AND);
  return parts.flatMap((part) => {
    const called = CALL.exec(part.trim())?.[1];
    if (!called || !Object.hasOwn(scripts, called) || depth > MAX_DEPTH)
      return DOES_NOTHING.test(part.trim()) || !part.trim() ? [] : [{ command: part.trim(), name }];
    return [`pre${called}`, called].flatMap((next) => steps(scripts[next] ?? "", next, scripts, depth + 1));
  });
}

/** Follows `&&` and calls of package scripts down to single commands, so that each runner can report by test. */
export function suitesOfCommand(
  command: string,
  purpose: "build" | "test",
  dir: string,
  scripts: Record<string, string>,
): Suite[] {
  const suites = steps(command, purpose, scripts).map(({ command, name }): Suite => {
    const runner = runnerFor(command);
    const suite = (role: Suite["role"]) => ({ role, dir, command, runner });
    if (purpose === "build") return suite("setup");
    if (runner !== script && runner !== tsc) return suite("test");
    if (CHECKER.test(command) || /lint|format|type/.test(name)) return suite("check");
    const tests = runner === script && !/^pre|build|compile/.test(name) && /\b(tests?|spec|tape?|borp)\b/.test(command);
    return suite(tests ? "test" : "setup");
  });
  // Vitest compiles what it loads, so a compiler before it only checks types, unless it builds other packages.
  if (suites.some(({ runner }) => runner === vitest)) {
    for (const suite of suites)
      if (suite.runner === tsc && !/ (-b|--build)\b/.test(suite.command)) suite.role = "check";
  }
  const last = suites.findLast(({ role, runner }) => role === "setup" && runner === script);
  if (purpose === "test" && last && !suites.some(({ role }) => role === "test")) last.role = "test";
  return suites;
}
