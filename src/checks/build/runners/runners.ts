import { cargo } from "./cargo.ts";
import { go } from "./go.ts";
import { jest, vitest } from "./jest.ts";
import { maven } from "./maven.ts";
import { mocha } from "./mocha.ts";
import { nodeTest } from "./node-test.ts";
import { pytest } from "./pytest.ts";
import type { TestRunner } from "./runner.ts";
import { ava, script } from "./tap.ts";
import { tsc } from "./tsc.ts";

const RUNNERS = [vitest, jest, mocha, nodeTest, ava, tsc, pytest, go, cargo, maven];

/** Flags can be added only to a command with no pipe, list or redirection. */
export function runnerFor(command: string): TestRunner {
  const simple = !/[|;&<>`\n#]/.test(command.replace(/'[^']*'|"[^"]*"/g, ""));
  return (simple && RUNNERS.find(({ invocation }) => invocation.test(command))) || script;
}
