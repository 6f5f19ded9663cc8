import type { Command } from "commander";
import { postReview } from "../review/pull/post/post.ts";
import { openAnyWorkspace } from "../review/pull/workspace.ts";
import { interruptSignal, print, printJson, printNote } from "./output.ts";
import { confirmOnTerminal, describePost } from "./posting.ts";

interface Flags {
  dryRun?: boolean;
  finding?: string[];
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument("[id]", "a review's id (default: the latest)")
    .option("--dry-run", "print what would be posted, as JSON, and write nothing")
    .option("--finding <id>", "post only this finding (repeatable)", (id, ids: string[] = []) => [
      ...ids,
      id.toLowerCase(),
    ])
    .option("--json", "print the result as JSON")
    .action(async (id: string | undefined, { dryRun, finding, json }: Flags) => {
      const options = { dryRun, findings: finding, confirm: confirmOnTerminal, signal: interruptSignal() };
      const outcome = await postReview(await openAnyWorkspace(process.cwd()), id?.toLowerCase(), options);
      outcome.notes.forEach(printNote);
      if (json || dryRun) printJson(json ? outcome : outcome.payload);
      (json || dryRun ? printNote : print)(describePost(outcome));
    });
}
