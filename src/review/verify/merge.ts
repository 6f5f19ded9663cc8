import { z } from "zod";
import mergeBrief from "../../agents/briefs/merge.md?raw";
import type { Task } from "../../agents/task.ts";
import { type Finding, findingId, overlap, Severity } from "../../core/finding.ts";
import { fingerprint } from "../../core/text.ts";
import type { Reading } from "../find/reading.ts";
import type { Run } from "../run.ts";
import { describeClaim } from "./verifier-task.ts";

/** The share of words that two claims must have in common for code to call them one. */
const SAME_PLACE_LIKENESS = 0.5;
const SAME_PATTERN_LIKENESS = 0.9;

function words({ summary, failureScenario }: Finding): Set<string> {
  return new Set(`${summary} ${failureScenario}`.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
}

function likeness(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / (a.size + b.size - shared);
}

/** `kept` takes the other's places, and the graver severity unless a verifier has graded it. */
export function absorb(kept: Finding, other: Finding): void {
  kept.locations.push(
    ...other.locations.filter((location) => !kept.locations.some((known) => overlap(known, location))),
  );
  const graver = Severity.options.indexOf(other.severity) < Severity.options.indexOf(kept.severity);
  if (graver && kept.evidence.kind === "unverified")
    Object.assign(kept, { severity: other.severity, axis: other.axis });
}

/** Merges the claims that are plainly the same, drops those that repeat a `known` finding, and keeps ids unique. */
export function mergeAlike(candidates: Finding[], known: Finding[]): Finding[] {
  const seen = known.map((finding) => ({ finding, words: words(finding), fresh: false }));
  for (const candidate of candidates) {
    const said = words(candidate);
    const twin = seen.find(({ finding, words, fresh }) => {
      if (
        !fresh &&
        candidate.severity === "critical" &&
        finding.severity !== "critical" &&
        finding.evidence.kind === "measured"
      )
        return false;
      const samePlace = finding.locations.some((a) => candidate.locations.some((b) => overlap(a, b)));
      return samePlace
        ? likeness(words, said) >= SAME_PLACE_LIKENESS
        : fresh && likeness(words, said) >= SAME_PATTERN_LIKENESS;
    });
    if (twin?.fresh) absorb(twin.finding, candidate);
    if (twin) continue;
    let { id } = candidate;
    while (seen.some(({ finding }) => finding.id === id)) id = findingId(id, candidate.summary);
    seen.push({ finding: { ...candidate, id, locations: [...candidate.locations] }, words: said, fresh: true });
  }
  return seen.filter(({ fresh }) => fresh).map(({ finding }) => finding);
}

const Groups = z.object({ groups: z.array(z.array(z.string())).describe("Each group lists ids") });

/** Asks the model which claims are one, so that they do not go to different verifiers. If it cannot say, none are. */
export async function mergeByModel(
  run: Run,
  { merged }: Reading,
  candidates: Finding[],
  round: string,
): Promise<Finding[]> {
  const task: Task<z.infer<typeof Groups>> = {
    name: `merge/${round}/${fingerprint(
      candidates.map(({ id }) => id),
      6,
    )}`,
    role: "merger",
    title: "merge duplicates",
    system: mergeBrief,
    shared: `# Claims\n${candidates.map(describeClaim).join("\n")}\n`,
    lens: "List only the groups of two or more.",
    tools: [],
    toolBudget: 0,
    schema: Groups,
  };
  const [result] = await run.ask([task]);
  const left = new Map(candidates.map((candidate) => [candidate.id, candidate]));
  for (const group of result?.kind === "answered" ? result.answer.groups : []) {
    const [kept, ...others] = [...new Set(group)].flatMap((id) => left.get(id) ?? []);
    for (const other of others) {
      absorb(kept as Finding, other);
      left.delete(other.id);
      merged.set(other.id, (kept as Finding).id);
    }
  }
  return [...left.values()];
}
