import { Argument, type Command } from "commander";
import { DecisionAction } from "../core/decision.ts";
import { oneLine } from "../report/layout.ts";
import { disposition } from "../report/wording.ts";
import { decide } from "../review/decide.ts";
import { DISMISSALS_PATH } from "../review/guidance/dismissals.ts";
import { openAnyWorkspace } from "../review/pull/workspace.ts";
import { oneOf } from "./options.ts";
import { print, printJson } from "./output.ts";

const DONE = { approve: "Approved", reject: "Rejected", dismiss: "Dismissed", reopen: "Reopened" } as const;

export function define(command: Command): void {
  command
    .argument("<id>", "a finding, a contract change or a snapshot")
    .addArgument(new Argument("<action>").choices(DecisionAction.options).argParser(oneOf(DecisionAction.options)))
    .option("--reason <text>", "why")
    .option("--share", `write it to ${DISMISSALS_PATH} for the team and for CI`)
    .option("--json", "print the decision and the verdict as JSON")
    .action(
      async (
        id: string,
        action: DecisionAction,
        { json, reason, share }: { json?: boolean; reason?: string; share?: boolean },
      ) => {
        const { decision, summary, review } = await decide(await openAnyWorkspace(process.cwd()), {
          id,
          action,
          reason,
          share,
        });
        const { verdict, event, reasons, axes } = review;
        if (json) return printJson({ decision, review: review.id, verdict, event, reasons, axes });
        print(`${DONE[action]} ${decision.id}: ${oneLine(summary)}`);
        if (share) print(`Updated ${DISMISSALS_PATH}; commit it to share the ruling.`);
        print(`Review ${review.id} of ${oneLine(review.target)} is now: ${disposition(review)}`);
      },
    );
}
