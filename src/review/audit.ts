import { AUDIT_LENS } from "../agents/lenses.ts";
import { isHostModel } from "../agents/runners/host.ts";
import { taskTokens } from "../agents/task-size.ts";
import { formatLocation, type Location } from "../core/finding.ts";
import { auditRoundCap } from "../core/plan.ts";
import type { ReviewRecord } from "../core/review.ts";
import { count } from "../core/text.ts";
import { section, within } from "./find/preface.ts";
import { read, readerTask } from "./find/read.ts";
import type { Reading, Scope } from "./find/reading.ts";
import type { Assignment } from "./find/roster.ts";
import type { Run } from "./run.ts";
import { examine } from "./verify/examine.ts";
import { mergeAlike } from "./verify/merge.ts";

const EMPTY_ROUNDS_TO_STOP = 2;

/** Asking the same question twice would get the same answer, so the rounds take turns. */
const ANGLES = [
  "This round, work from the outside in: list who uses the changed code and how, the unusual but legitimate uses too, and run each through the old and the new code.",
  "This round, work from the inside out: list what each changed line takes for granted about its inputs, its callees and its surroundings, and find where that is false.",
  "This round, look for what is absent: the case not handled, the sibling not updated, the clean-up or last step not done.",
];

/** Hunts for what the finders missed, one auditor a chunk. A chunk is done after two empty rounds in a row. */
export async function audit(run: Run, record: ReviewRecord, reading: Reading): Promise<void> {
  // What went unread holds the verdict already, and an audit would fail the same way.
  if (reading.chunks.length === 0 || record.errors.length > 0) return;
  const cap = await run.journal.step("audit/cap", () =>
    auditRoundCap(reading.plan, run.budget.userGaveDeadline, run.settings.reverseAuditRounds),
  );
  const emptyRounds = new Map(reading.chunks.map((scope) => [scope, 0]));
  const state = { rounds: 0, end: "failed" as NonNullable<ReviewRecord["audit"]>["end"] };
  record.audit = state;
  let lastStart = Date.parse(record.startedAt);

  for (let round = 1; ; round++) {
    const scopes = reading.chunks.filter((scope) => (emptyRounds.get(scope) ?? 0) < EMPTY_ROUNDS_TO_STOP);
    if (scopes.length === 0 || round > cap) {
      state.end = scopes.length === 0 ? "converged" : "cap";
      if (state.end === "cap")
        record.notes.push(`The reverse audit reached its cap of ${count(cap, "round")} and had not converged.`);
      return;
    }
    const assignments = scopes.map((scope) => auditor(record, reading, scope, round));
    const start = await run.journal.step(`audit/${round}`, () =>
      startIfItFits(run, reading, assignments, Date.now() - lastStart),
    );
    if (start === null) break;
    lastStart = start;

    run.emit({ kind: "stage", stage: "audit", detail: `round ${round}, ${count(scopes.length, "auditor")}` });
    const { outcomes, candidates } = await read(run, record, reading, assignments);
    const found = await examine(run, record, reading, mergeAlike(candidates, record.findings), `audit${round}`);
    if (record.errors.length > 0) return;
    if (outcomes.some(({ end }) => end === "cut")) break;
    state.rounds = round;
    const news = new Set(found.filter(({ severity }) => severity !== "nice-to-have").map(({ summary }) => summary));
    for (const scope of scopes) {
      // A scope that was too long was read in parts, whose names extend its own.
      const own = outcomes.filter((outcome) => `${outcome.scope.name}.`.startsWith(`${scope.name}.`));
      const fruitful = own.some(({ claims }) => claims.some(({ summary }) => news.has(summary)));
      emptyRounds.set(scope, fruitful ? 0 : (emptyRounds.get(scope) ?? 0) + 1);
    }
  }
  state.end = "budget";
}

/** A round is expected to take as long as the last one did; the first, as long as all that came before it. */
async function startIfItFits(
  run: Run,
  reading: Reading,
  assignments: Assignment[],
  milliseconds: number,
): Promise<number | null> {
  let tokens = 0;
  for (const assignment of assignments) tokens += taskTokens(await readerTask(run, reading, assignment));
  const waitedOnHost = isHostModel(run.options.model) && !run.budget.userGaveDeadline;
  return run.budget.fitsRound({ milliseconds: waitedOnHost ? 0 : milliseconds, tokens }, Date.now())
    ? Date.now()
    : null;
}

function auditor(
  { findings, discarded }: ReviewRecord,
  { extrasRoom }: Reading,
  scope: Scope,
  round: number,
): Assignment {
  const paths = new Set(scope.files.map(({ path }) => path));
  const list = (items: { summary: string; locations: Location[] }[]) =>
    items
      .filter(({ locations }) => locations.some(({ path }) => paths.has(path)))
      .map(({ summary, locations }) => `- ${JSON.stringify(`${formatLocation(locations[0] as Location)} ${summary}`)}`)
      .join("\n");
  const raised =
    section("Found so far", list(findings) || "Nothing.") + section("Examined and rejected", list(discarded));
  const brief = `${AUDIT_LENS.brief}${ANGLES[(round - 1) % ANGLES.length]}\n\n${within(Math.max(extrasRoom / 2, 100), raised)}`;
  return { name: `audit/${round}`, role: "auditor", lens: { ...AUDIT_LENS, brief }, scope };
}
