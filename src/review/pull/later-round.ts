import type { Change } from "../../core/change.ts";
import type { PullRound, Subject } from "../../core/subject.ts";
import { count } from "../../core/text.ts";
import { comparePatches, pathsBetween } from "../../git/compare-patches.ts";
import { obtainCommit, type RemoteAccess } from "../../git/fetch-pull.ts";
import type { Repository } from "../../git/repository.ts";
import { type EarlierRound, issueKey, unfixedFindings } from "./history.ts";

/** `--model host` does not say which model answers. */
const UNNAMED_MODEL = "host";

interface Situation {
  repo: Repository;
  /** Absent in light mode. */
  access?: RemoteAccess;
  change: Change;
  model: string | null;
  fresh: boolean;
  /** The issues that `--issue` names, as `OWNER/REPO#N`. */
  asked: string[];
  amendsOnUpdate: boolean;
}

export interface LaterRound extends Pick<Subject, "scope" | "inherited" | "notes"> {
  round: Omit<PullRound, "contextRead">;
  /** The last review, if it read this very head with this model. */
  unchanged?: string;
}

/** What this round inherits, and how much of the change its models still have to read. When in doubt, all of it. */
export async function planRound(rounds: EarlierRound[], situation: Situation): Promise<LaterRound> {
  const last = rounds.at(-1);
  if (!last) return { round: { number: 1 }, inherited: [], notes: [] };
  const pushed = await changedSince(last, situation);
  const inherited = unfixedFindings(rounds);
  const highest = Math.max(...rounds.map(({ round }) => round));
  const later = { round: { number: highest + 1, since: last.commit, pushed }, inherited };
  const full = (why: string) => ({ ...later, notes: [`${why}: this is a full review.`] });

  const anchor = situation.fresh ? undefined : rounds.findLast((earlier) => anchors(earlier, situation));
  if (!anchor) return situation.model === null ? { ...later, notes: [] } : full(whyNoAnchor(last, situation));
  const since = `round ${anchor.round} (${anchor.commit.slice(0, 7)})`;
  const seen = rounds.flatMap((earlier) => (anchors(earlier, situation) && earlier.issues) || []);
  const unseen = situation.asked.find((reference) => !seen.includes(issueKey(reference)));
  if (unseen) return full(`Issue ${unseen} was not read in ${since}`);
  // A fix that was made after the anchor and then undone would not show in a comparison with the anchor.
  if (
    rounds.slice(rounds.indexOf(anchor) + 1).some(({ commit, fixed }) => commit !== anchor.commit && fixed.length > 0)
  )
    return full(`Findings were fixed after ${since}, the last that this model read whole`);
  const scope = anchor === last ? pushed : await changedSince(anchor, situation);
  if (!scope) return full(`The change cannot be compared with ${since}`);
  if (await driftReachesOtherFiles(anchor, situation)) return full(`The rebase since ${since} reaches other files`);

  if (sameCommits(last, situation.change) && scope.length === 0) {
    const notes = [`Already reviewed in ${since}, so no model was asked. --fresh reviews it again.`];
    const stands = anchor === last && inherited.length === last.findings.length;
    return {
      ...later,
      round: { ...later.round, number: highest },
      scope,
      notes,
      unchanged: stands ? last.review : undefined,
    };
  }
  const lines = scope.reduce((sum, { added, deleted }) => sum + added + deleted, 0);
  const note =
    scope.length === 0
      ? `The patch is the same as in ${since}, so no model read it again.`
      : `Read only what changed since ${since}: ${count(lines, "line")} in ${count(scope.length, "file")}.`;
  return { ...later, scope, notes: [note] };
}

function anchors(round: EarlierRound, { model, access }: Situation): boolean {
  const covered = round.coverage === "complete" || (round.coverage === "light" && !access);
  return covered && round.model === model && model !== UNNAMED_MODEL;
}

function whyNoAnchor({ round, model, coverage }: EarlierRound, situation: Situation): string {
  if (situation.fresh) return "--fresh was given";
  if (coverage === "partial") return `Round ${round} did not read everything`;
  if (model === undefined || model === UNNAMED_MODEL) return `The model of round ${round} is unknown`;
  if (model !== situation.model) return `Round ${round} used ${model}, and this one uses ${situation.model}`;
  return `Round ${round} read only the diff`;
}

function sameCommits(round: EarlierRound, change: Change): boolean {
  return round.commit === change.head && round.base === change.base;
}

async function changedSince(round: EarlierRound, { repo, access, change }: Situation) {
  if (sameCommits(round, change)) return [];
  // A light round's base is the forge's word, and need not be the merge base.
  if (!access || round.coverage === "light") return undefined;
  for (const commit of [round.commit, round.base]) if (!(await obtainCommit(repo, access, commit))) return undefined;
  return comparePatches(repo, { base: round.base, head: round.commit }, change);
}

async function driftReachesOtherFiles(anchor: EarlierRound, { repo, change, amendsOnUpdate }: Situation) {
  if (!amendsOnUpdate || anchor.base === change.base) return false;
  const own = new Set(change.files.flatMap(({ path, oldPath = path }) => [path, oldPath]));
  return (await pathsBetween(repo, anchor.base, change.base)).some((path) => !own.has(path));
}
