import type { Command } from "commander";
import { fixFindings } from "../review/fix/fix.ts";
import { openWorkspace } from "../store/workspace.ts";
import { addReportFlags, type ReportFlags } from "./options.ts";
import { interruptSignal } from "./output.ts";
import { printReview } from "./print-review.ts";
import { showProgress } from "./progress.ts";

export function define(command: Command): void {
  command
    .argument("[id]", "a review's id (default: the latest)")
    .option("--finding <id>", "fix only this finding (repeatable)", (id, ids: string[] = []) => [
      ...ids,
      id.toLowerCase(),
    ])
    .option("--quiet", "show no progress");
  addReportFlags(command).action(
    async (id: string | undefined, flags: ReportFlags & { finding?: string[]; quiet?: boolean }) => {
      const workspace = await openWorkspace(process.cwd());
      const { onEvent, stop } = showProgress(flags);
      const options = { findings: flags.finding, onEvent, signal: interruptSignal() };
      printReview(await fixFindings(workspace, id?.toLowerCase(), options).finally(stop), { ...flags, fix: true });
    },
  );
}
