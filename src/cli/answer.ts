import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { UserError } from "../core/errors.ts";
import { count, decodeText } from "../core/text.ts";
import { answerTask } from "../review/host/answer.ts";
import { openAnyWorkspace } from "../review/pull/workspace.ts";
import { EXIT, print, printJson, printNote } from "./output.ts";

export function define(command: Command): void {
  command
    .argument("<task>", "a waiting task's id")
    .option("--json", "print the outcome as JSON")
    .action(async (task: string, { json }: { json?: boolean }) => {
      if (process.stdin.isTTY)
        throw new UserError(`The answer comes on standard input: onus answer ${task} < answer.json`);
      const outcome = await answerTask(
        await openAnyWorkspace(process.cwd()),
        task,
        decodeText(await buffer(process.stdin)),
      );
      const { accepted, problems, attemptsLeft, pending } = outcome;
      const next =
        pending > 0
          ? `${count(pending, "task still waits", "tasks still wait")}.`
          : "No task waits; the review command can be run again.";
      process.exitCode = accepted ? EXIT.done : EXIT.failed;
      if (json) return printJson(outcome);
      if (accepted) return print(`Accepted. ${next}`);
      const advice =
        attemptsLeft > 0
          ? `Send the whole answer again (${count(attemptsLeft, "try", "tries")} left).`
          : `The task has failed. ${next}`;
      printNote(["Not accepted:", ...problems.map((problem) => `- ${problem}`), advice].join("\n"));
    });
}
