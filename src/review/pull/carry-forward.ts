import { runReproduction } from "../../checks/proofs/run-reproduction.ts";
import { evidenceFor } from "../../core/derive-axes.ts";
import type { Finding } from "../../core/finding.ts";
import { outcomeOf } from "../../core/proof-outcome.ts";
import type { ReviewRecord } from "../../core/review.ts";
import { count } from "../../core/text.ts";
import { Locator } from "../find/locator.ts";
import { dismissedIds } from "../find/reading.ts";
import { recordFailure } from "../record.ts";
import type { Run } from "../run.ts";
import { byEarlierPath, relocate } from "./relocate.ts";
import { rulingTask } from "./ruling-task.ts";

type Ruling = NonNullable<Finding["earlier"]>["ruling"];

const FINDINGS_A_TASK = 8;
/** Roughly what one finding adds to a prompt, and the share of the window that findings may take. */
const FINDING_TOKENS = 600;
const FINDINGS_SHARE = 0.25;

/**
 * Rules every finding of an earlier round fixed, standing or undecided: by code where code can tell, else by a model.
 * It runs after the checks. Those that firmly stand join the record at once, so that readers know of them; the rest
 * are returned for `mergeEarlier`, so that a reader can still raise them.
 */
export async function ruleOnEarlier(run: Run, record: ReviewRecord): Promise<Finding[]> {
  const { inherited, round } = run.subject;
  if (inherited.length === 0) return [];
  run.emit({ kind: "stage", stage: "verify", detail: count(inherited.length, "earlier finding") });
  const locator = new Locator(run);
  const pushed = byEarlierPath(round?.pushed ?? []);
  const dismissed = await dismissedIds(run);
  const rulings = new Map<Finding, Ruling | undefined>();
  for (const earlier of inherited) {
    const again = record.findings.find(({ id }) => id === earlier.id);
    if (again) {
      Object.assign(again, ruled({ ...again, earlier: earlier.earlier }, "standing"));
      continue;
    }
    const { finding, intact } = await relocate(earlier, pushed, (path) => locator.lines(path, "new"));
    const settled = dismissed.has(finding.id) && finding.evidence.kind !== "measured";
    rulings.set(finding, settled ? "standing" : await ruleByCode(run, record, finding, intact));
  }
  const open = [...rulings].flatMap(([finding, ruling]) => (ruling ? [] : finding));
  const answers = await ruleByModel(run, record, open, locator);

  const later: Finding[] = [];
  for (const [before, ruling] of rulings) {
    const finding = ruled(before, ruling ?? answers.get(before.id) ?? "undecided");
    const sure = finding.earlier?.ruling === "standing" && finding.confidence === "high";
    (sure || dismissed.has(finding.id) ? record.findings : later).push(finding);
    run.emit({ kind: "finding", finding });
  }
  return later;
}

function ruled(finding: Finding, ruling: Ruling): Finding {
  const earlier = { round: finding.earlier?.round ?? 1, ruling };
  return { ...finding, earlier, status: ruling === "fixed" ? "resolved" : "open" };
}

/** Undefined when only a model can tell. */
async function ruleByCode(
  run: Run,
  record: ReviewRecord,
  finding: Finding,
  intact: boolean,
): Promise<Ruling | undefined> {
  const { round, change, scope } = run.subject;
  const before = finding.earlier?.ruling ?? "standing";
  // With nothing to read, no model is asked at all.
  const unchanged = before === "undecided" && scope?.length !== 0 ? undefined : before;
  const sameHead = round?.since === change.head;
  if (finding.evidence.kind === "measured") {
    if (sameHead) return before;
    if (await wasMeasuredAgain(run, record, finding)) return "fixed";
    return round?.pushed?.length === 0 ? before : "undecided";
  }
  if (sameHead) return unchanged;
  const reproduced = await reproduceAgain(run, finding);
  if (reproduced) return reproduced;
  if (scope?.length === 0 && round?.pushed?.length === 0) return before;
  if (!round?.pushed || !intact) return undefined;
  const paths = new Set(finding.locations.map(({ path }) => path));
  // A blocker may be mended in a caller or a callee, and a missing test in any test file.
  const relevant = round.pushed.some(
    ({ path, kind }) =>
      paths.has(path) ||
      (finding.severity === "critical" && kind !== "docs") ||
      (finding.axis === "test-gap" && kind === "test"),
  );
  return relevant ? undefined : unchanged;
}

/** Whether the check that raised the finding has just run to its end, without raising it. */
async function wasMeasuredAgain(run: Run, record: ReviewRecord, { axis }: Finding): Promise<boolean> {
  if (record.errors.length > 0) return false;
  if (axis === "correctness") return (await run.graph("head")) !== undefined && (await run.graph("base")) !== undefined;
  const { state } = evidenceFor(record, axis === "test-gap" || axis === "security" ? "build" : axis);
  return state !== "partial" && state !== "unavailable";
}

async function reproduceAgain(run: Run, finding: Finding): Promise<Ruling | undefined> {
  const { evidence, id, locations } = finding;
  if (evidence.kind !== "proven" || run.subject.light) return undefined;
  const { reproduction } = evidence.proof;
  const commit = run.subject.change.head;
  const result = await run.journal.step(`earlier/${id}`, () => runReproduction(run, { commit, reproduction }));
  if (!result.ran) return undefined;
  const outcome = outcomeOf(result.run, reproduction);
  if (outcome === "shows-symptom") return "standing";
  // One reproduction speaks for one place.
  return outcome === "passes" && locations.length === 1 ? "fixed" : undefined;
}

async function ruleByModel(run: Run, record: ReviewRecord, findings: Finding[], locator: Locator) {
  const answers = new Map<string, Ruling>();
  if (findings.length === 0 || !run.options.model) return answers;
  const window = await run.contextWindow();
  const size = Math.max(1, Math.min(FINDINGS_A_TASK, Math.floor((window * FINDINGS_SHARE) / FINDING_TOKENS)));
  const shards = Array.from({ length: Math.ceil(findings.length / size) }, (_, index) =>
    findings.slice(index * size, (index + 1) * size),
  );
  const results = await run.ask(
    shards.map((shard, index) => rulingTask(run, `earlier/${index + 1}`, shard, { window, locator })),
  );
  results.forEach((result, index) => {
    if (result.kind === "failed") recordFailure(record, result.error);
    if (result.kind !== "answered") return;
    for (const { id, ruling } of result.answer.earlier)
      if (shards[index]?.some((finding) => finding.id === id)) answers.set(id, ruling);
  });
  return answers;
}
