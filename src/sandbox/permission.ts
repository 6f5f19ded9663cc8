import type { RunInputs } from "../core/run-inputs.ts";
import { probeIsolation } from "./isolation.ts";

export interface Refusal {
  reason: string;
  remedy: string;
}

/** Why a command may not run, or undefined if it may. `author` says who wrote the command. */
export async function refusalToRun(
  { options, subject }: Pick<RunInputs, "options" | "subject">,
  author: "repository" | "model",
): Promise<Refusal | undefined> {
  if (options.run === "never") {
    return { reason: "--no-run forbids running the reviewed code", remedy: "Review again without --no-run." };
  }
  if (subject.light) return { reason: "only the diff is at hand", remedy: "Review from a clone of the repository." };
  const isolation = await probeIsolation();
  if (isolation.kind !== "none" || options.run === "trusted") return undefined;
  if (subject.own && author === "repository") return undefined;
  const what = author === "model" ? "a command that a model wrote" : "somebody else's code";
  return {
    reason: `${what} runs only in a sandbox, and ${isolation.reason}`,
    remedy: `${isolation.remedy}, or pass --trust to run it with no sandbox.`,
  };
}
