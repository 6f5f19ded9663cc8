import { z } from "zod";
import type { Task, TaskResult, Tool } from "../../agents/task.ts";
import { promptRoom } from "../../agents/task-size.ts";
import { fileTools } from "../../agents/tools/files.ts";
import { page } from "../../agents/tools/page.ts";
import { Reproduction } from "../../core/proof.ts";
import { estimateTokens, fenced } from "../../core/text.ts";
import { diffText, fileHeading } from "../find/diff-text.ts";
import { preface, section } from "../find/preface.ts";
import type { Run } from "../run.ts";

const TOOL_BUDGET = 200;

const BareAnswer = z.object({
  comments: z.array(z.object({ path: z.string(), line: z.int(), text: z.string(), blocking: z.boolean() })),
});
type BareAnswer = z.infer<typeof BareAnswer>;

const DiffInput = z.object({ path: z.string(), from: z.int().min(0).optional() });
const RunInput = Reproduction.pick({ files: true }).extend({ command: z.string(), before: z.boolean().optional() });

/** The rival: the same model with the diff, the files and a shell, and no procedure. */
export async function bareReview(run: Run): Promise<TaskResult<BareAnswer>> {
  const { files, base, head } = run.subject.change;
  const diffTool: Tool<z.infer<typeof DiffInput>> = {
    name: "diff",
    description: "Show one file's diff.",
    input: DiffInput,
    run: async ({ path, from = 0 }) =>
      page(
        diffText(files.filter((file) => file.path === path))
          .split("\n")
          .slice(from),
        (shown) => `Read on with from=${from + shown}.`,
      ),
  };
  const runTool: Tool<z.infer<typeof RunInput>> = {
    name: "run",
    description: "Add files to a fresh checkout, after the change or before it, and run a shell command there.",
    input: RunInput,
    async run({ before, ...rest }) {
      const { runReproduction } = await import("../../checks/proofs/run-reproduction.ts");
      const result = await runReproduction(run, {
        commit: before ? base : head,
        reproduction: { ...rest, symptom: "" },
      });
      return result.ran
        ? `Exit ${result.run.exitCode}\n${fenced(result.run.output)}`
        : `It cannot run: ${result.reason}`;
    },
  };
  const diff = diffText(files.filter(({ exempt }) => !exempt));
  const fits = estimateTokens(diff) < promptRoom(await run.contextWindow());
  const task: Task<BareAnswer> = {
    name: "bare",
    role: "reviewer",
    title: "bare review",
    system: "You are a software engineer.",
    shared:
      preface(run, 8000).text +
      (fits ? section("The change", diff) : section("The changed files", files.map(fileHeading).join("\n"))),
    lens: "Review this change for bugs.",
    tools: [...fileTools(run.repo, run.trees), diffTool, runTool],
    toolBudget: TOOL_BUDGET,
    schema: BareAnswer,
  };
  return (await run.ask([task]))[0] as TaskResult<BareAnswer>;
}
