import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { UserError } from "../core/errors.ts";
import { decodeText, parseJson, printable } from "../core/text.ts";
import { runTaskTool } from "../review/host/answer.ts";
import { openAnyWorkspace } from "../review/pull/workspace.ts";
import { interruptSignal, print } from "./output.ts";

export function define(command: Command): void {
  command
    .argument("<task>", "a waiting task's id")
    .argument("<name>", "a tool that its prompt names")
    .argument("[input]", "JSON (default: standard input)")
    .action(async (task: string, name: string, given?: string) => {
      const input = parseJson(given ?? decodeText(await buffer(process.stdin)));
      if (input === undefined) throw new UserError("The tool's input is not JSON. The task's prompt gives its schema.");
      print(printable(await runTaskTool(await openAnyWorkspace(process.cwd()), task, name, input, interruptSignal())));
    });
}
