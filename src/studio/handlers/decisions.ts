import type { DecisionAction } from "../../core/decision.ts";
import { UserError } from "../../core/errors.ts";
import { decide } from "../../review/decide.ts";
import { finishedReview, locateRun } from "../locate.ts";
import type { NamedReview } from "../operations.ts";
import { type Handlers, NotFound, type Studio } from "../studio.ts";
import { axisResults } from "./results.ts";

const NOUNS = { contract: "contract change", snapshots: "snapshot", findings: "finding" };

/** Checks every id before it records any. */
async function rule(
  studio: Studio,
  list: keyof typeof NOUNS,
  ids: string[],
  { decision, reason, ...named }: NamedReview & { decision: DecisionAction; reason?: string },
) {
  const located = await locateRun(studio, named);
  const { id: review, state } = located.run;
  const items = finishedReview(located)?.[list];
  if (!items) throw new UserError(`Review ${review} is ${state}. Rule on it once it has finished.`);
  const unknown = ids.find((id) => !items.some((item) => item.id === id));
  if (unknown !== undefined) throw new NotFound(`Review ${review} has no ${NOUNS[list]} with the id "${unknown}".`);
  for (const id of ids) await decide(located.clone, { id, action: decision, reason, review });
  return axisResults(located);
}

export const decisionHandlers = {
  setContractDecision: (input, studio) => rule(studio, "contract", [input.id], input),
  approveVisual: (input, studio) => rule(studio, "snapshots", [input.id], input),
  async setFindingDecision(input, studio) {
    if (input.decision === "dismiss" && !input.reason?.trim()) throw new UserError("A dismissal needs its reason.");
    return rule(studio, "findings", input.ids, input);
  },
} satisfies Partial<Handlers>;
