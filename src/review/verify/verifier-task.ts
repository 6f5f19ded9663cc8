import { z } from "zod";
import proofBrief from "../../agents/briefs/proof.md?raw";
import verifierBrief from "../../agents/briefs/verifier.md?raw";
import type { Task } from "../../agents/task.ts";
import { type Finding, formatLocation, Severity } from "../../core/finding.ts";
import { Reproduction } from "../../core/proof.ts";
import { fingerprint } from "../../core/text.ts";
import { section, within } from "../find/preface.ts";
import type { Reading } from "../find/reading.ts";
import type { Run } from "../run.ts";
import { claimContext } from "./claim-context.ts";
import { Fix, reproductionTool } from "./trial.ts";

const Ruling = z.object({
  id: z.string(),
  ruling: z.enum(["confirmed", "rejected", "unsure", "duplicate"]),
  trace: z
    .string()
    .trim()
    .min(1)
    .describe("The path through the code and what it shows, in a few sentences for the author"),
  severity: Severity.optional().describe("Only if it should change"),
  scenario: z.string().optional().describe("Only if it needs correcting"),
  duplicateOf: z.string().optional(),
  contradiction: z
    .object({
      ground: z.enum(["code", "intended", "old"]).describe("For `old`, quote the file as it was before the change"),
      path: z.string(),
      quote: z.string(),
    })
    .optional(),
  fix: Fix.optional(),
  reproduction: Reproduction.optional(),
});
export type Ruling = z.infer<typeof Ruling>;

const VerifierAnswer = z.object({ rulings: z.array(Ruling) });
export type VerifierAnswer = z.infer<typeof VerifierAnswer>;

export function describeClaim({ id, severity, locations, shortSummary, summary, failureScenario }: Finding): string {
  const at = locations.map((location) => `${formatLocation(location)}${location.side === "old" ? " (deleted)" : ""}`);
  return JSON.stringify({ id, severity, at, title: shortSummary, summary, scenario: failureScenario });
}

/** What a verifier is told about proofs. `environment` is absent when nothing may be run. */
export function proofInstructions({ guidance }: Run, environment: string | undefined): string {
  const notes = guidance.manifest.verificationNotes.map((note) => `- ${note}`).join("\n");
  const proving = environment
    ? `${proofBrief}\n${environment}`
    : "No code can be run in this review, so attach no reproduction.";
  return section("Proofs", proving) + section("The project's notes for verifiers", notes);
}

interface Shard {
  round: string;
  claims: Finding[];
  /** Findings that are settled already, which a claim may duplicate. */
  known: Finding[];
  environment?: string;
}

export async function verifierTask(
  run: Run,
  reading: Reading,
  { round, claims, known, environment }: Shard,
): Promise<Task<VerifierAnswer>> {
  const ids = claims.map(({ id }) => id);
  const paths = new Set(claims.flatMap(({ locations }) => locations.map(({ path }) => path)));
  const nearby = known.filter(({ locations }) => locations.some(({ path }) => paths.has(path)));
  const knownList = [...new Set([...nearby, ...known])].map(({ id, locations, summary }) =>
    JSON.stringify({ id, at: locations.map(formatLocation), summary }),
  );
  return {
    name: `verify/${round}/${fingerprint(ids, 6)}`,
    role: "verifier",
    title: `verify ${claims.length === 1 ? claims[0]?.shortSummary : `${claims.length} claims`}`,
    system: verifierBrief,
    shared: reading.preface + proofInstructions(run, environment) + (await claimContext(run, reading, claims)),
    lens: [
      section(
        "Known findings, which need no ruling",
        within(Math.min(reading.extrasRoom / 3, 4000), knownList.join("\n")),
      ),
      section("Claims", claims.map(describeClaim).join("\n")),
      "Rule on every claim.",
    ].join(""),
    tools: environment ? [...reading.tools, reproductionTool(run, reading)] : reading.tools,
    toolBudget: reading.plan.toolBudget,
    schema: VerifierAnswer,
    async check({ rulings }) {
      const targets = new Set([...ids, ...known.map(({ id }) => id)]);
      return ids.flatMap((id) => {
        const [ruling, ...more] = rulings.filter((each) => each.id === id);
        if (!ruling || more.length > 0) return [`Give exactly one ruling for ${id}.`];
        const badTarget =
          ruling.ruling === "duplicate" && (ruling.duplicateOf === id || !targets.has(ruling.duplicateOf ?? ""));
        return badTarget ? [`${id}: duplicateOf must be the id of another claim or of a known finding.`] : [];
      });
    },
  };
}
