import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { messageOf } from "../../core/errors.ts";
import type { ProofRun, Reproduction } from "../../core/proof.ts";
import { lacksCode, symptomAt } from "../../core/proof-outcome.ts";
import { excerpt } from "../../sandbox/bounded-process.ts";
import { type Refusal, refusalToRun } from "../../sandbox/permission.ts";
import { withTree } from "../../sandbox/prepared-tree.ts";
import type { SandboxContext } from "../../sandbox/site.ts";
import { type FileEdit, writeInside } from "../../sandbox/tree-files.ts";

const SCRIPT_SECONDS = 120;
const COMPILED_SECONDS = 300;

// Too many at once would starve each other into their time limits.
const inTurn = pLimit(Math.max(1, Math.floor(availableParallelism() / 2)));

interface Experiment {
  commit: string;
  reproduction: Reproduction;
  /** Applied before the reproduction's own files. */
  edits?: FileEdit[];
}

export type ReproductionResult = { ran: true; run: ProofRun } | ({ ran: false } & Refusal);

/** Runs a model's reproduction in a tree of its own. After a failed install it is still tried. */
export async function runReproduction(
  context: SandboxContext,
  { commit, reproduction, edits = [] }: Experiment,
): Promise<ReproductionResult> {
  const refusal = await refusalToRun(context, "model");
  if (refusal) return { ran: false, ...refusal };
  return inTurn(() =>
    withTree(context, commit, async (tree): Promise<ReproductionResult> => {
      try {
        await writeInside(tree.folder, [...edits, ...reproduction.files]);
      } catch (error) {
        const reason = `its files cannot be written: ${messageOf(error).replaceAll(`${tree.folder}/`, "")}`;
        return { ran: false, reason, remedy: "Give each file a path inside the repository." };
      }
      const compiled = tree.projects.some(({ ecosystem }) => ecosystem.sharedCache);
      const seconds = compiled ? COMPILED_SECONDS : SCRIPT_SECONDS;
      const { exitCode, output, stopped } = await tree.run(reproduction.command, { timeoutMs: seconds * 1000 });
      const ending = { time: `\n[stopped after ${seconds} seconds]`, output: "\n[stopped: too much output]" };
      return {
        ran: true,
        run: {
          exitCode,
          output: keepSymptom(output, reproduction) + (stopped ? ending[stopped] : ""),
          ...(exitCode === 0 && lacksCode(output) && { neverLoaded: true as const }),
        },
      };
    }),
  );
}

/** The proof is judged on the stored output, so shortening it must not lose the symptom. */
function keepSymptom(output: string, reproduction: Reproduction): string {
  const short = excerpt(output);
  const at = symptomAt(output, reproduction);
  if (at < 0 || symptomAt(short, reproduction) >= 0) return short;
  return `…\n${output.slice(Math.max(0, at - 1000), at + reproduction.symptom.length + 1500)}\n…\n${output.slice(-1000)}`;
}
