import type { ReviewRequest } from "../../core/request.ts";
import type { ReviewOptions } from "../../core/run-inputs.ts";
import type { Subject } from "../../core/subject.ts";
import type { Forge, Pull } from "../../forge/forge.ts";
import { parseReference } from "../../forge/linked-issues.ts";
import type { Workspace } from "../../store/workspace.ts";
import type { CapturedPull } from "./capture.ts";
import { gatherContext } from "./context.ts";
import { carriedDecisions, earlierRounds, pullSeries } from "./history.ts";
import { planRound } from "./later-round.ts";

export interface OpenedPull {
  workspace: Workspace;
  forge: Forge;
  pull: Pull;
}

export function pullTarget({ ref }: Pull, light: boolean): string {
  const [noun, sign] = ref.forge === "github" ? ["PR", "#"] : ["MR", "!"];
  return `${noun} ${light ? ref.repository : ""}${sign}${ref.number}`;
}

/** Adds the context and the earlier rounds to a captured change. `unchanged` is the review that already covers it. */
export async function pullSubject(
  { workspace: { repo, db }, forge, pull }: OpenedPull,
  { access, change, trusted, intent, notes }: CapturedPull,
  request: Pick<ReviewRequest, "issue" | "fresh">,
  { effort, model }: ReviewOptions,
): Promise<{ subject: Subject; unchanged?: string }> {
  const series = pullSeries(pull.ref);
  const context = await gatherContext(forge, pull, { base: change.base, issues: request.issue });
  const rounds = earlierRounds(db, series, context.conversation);
  const asked = (request.issue ?? [])
    .map((text) => parseReference(text, pull))
    .map(({ repository, number }) => `${repository}#${number}`)
    // A number that turns out to be a pull request's is never read.
    .filter((name) => context.pull.issues.some(({ reference }) => reference === name));
  const situation = { repo, access, change, model, asked, fresh: request.fresh ?? false, ...forge.traits };
  const later = effort === "high" ? await planRound(rounds, situation) : undefined;
  const state = pull.state === "open" ? [] : [`This ${forge.traits.noun} is ${pull.state}.`];
  return {
    unchanged: context.complete ? later?.unchanged : undefined,
    subject: {
      target: pullTarget(pull, !access),
      kind: "pull",
      series,
      change,
      scope: later?.scope,
      trusted,
      own: false,
      light: !access,
      intent,
      pull: context.pull,
      round: later && { ...later.round, contextRead: context.complete },
      inherited: later?.inherited ?? [],
      decisions: [...carriedDecisions(rounds), ...context.decisions],
      notes: [...state, ...notes, ...(later?.notes ?? []), ...context.notes],
      withheldApproval: context.withheldApproval,
    },
  };
}
