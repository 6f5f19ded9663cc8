import {
  CHUNK_LENS,
  combineLenses,
  DIFF_LENSES,
  type Lens,
  MATRIX_LENS,
  specialistLens,
  WHOLE_FILE_LENSES,
} from "../../agents/lenses.ts";
import { MODEL_AXES } from "../../core/axis.ts";
import { chunkFiles } from "../../core/chunks.ts";
import { groupBy } from "../../core/collections.ts";
import { isHeavilyRewritten } from "../../core/plan.ts";
import type { Run } from "../run.ts";
import { dominantDomains, touchesWrapper } from "./domains.ts";
import { linkedIssues } from "./preface.ts";
import type { Reading, Scope } from "./reading.ts";

export interface Assignment {
  /** The task's name, less its scope. */
  name: string;
  role: "finder" | "auditor";
  lens: Lens;
  scope: Scope;
}

/** Low effort walks the first few of these. */
const QUICK_ANGLES = ["1a", "1b", "2", "1c", "1d", "5"];
const SWEEP = "Last, sweep for gaps: go back to the changed lines that you spent least on, and look again.\n";
const WHOLE_CHANGE_LENSES = ["0", "1c"];
/** These go line by line, which a reader of thousands of lines only skims. */
const OLD_SOURCE_LENSES = ["1b"];
/** With less room than this beside the diff, several lenses do not fit one prompt. */
const CREW_TOKENS = 2000;

/** Who reads what. */
export function roster(run: Run, reading: Reading): Assignment[] {
  const assign = (lenses: Lens[], scopes: Scope[]) =>
    scopes.flatMap((scope) =>
      lenses.map((lens): Assignment => ({ name: `find/${lens.id}`, role: "finder", lens, scope })),
    );
  if (run.options.effort === "low") return assign([quickLens(reading)], reading.whole);

  const lenses = diffLenses(run, reading);
  const specialists = specialistLenses(run, reading);
  if (reading.plan.small) return assign([...crews(run, reading, lenses), ...specialists], reading.whole);
  const among = (ids: string[]) => lenses.filter(({ id }) => ids.includes(id));
  return [
    ...assign([CHUNK_LENS], reading.chunks),
    ...assign(among(OLD_SOURCE_LENSES), reading.chunks.filter(altersOldSource)),
    ...assign([...among(WHOLE_CHANGE_LENSES), ...specialists, MATRIX_LENS], reading.whole),
    ...assign(run.subject.light ? [] : WHOLE_FILE_LENSES, rewrittenFiles(reading)),
  ];
}

function altersOldSource({ files }: Scope): boolean {
  return files.some(({ kind, status, hunks }) => kind === "source" && status !== "added" && hunks.length > 0);
}

function quickLens({ plan, extrasRoom }: Reading): Lens {
  const angles = QUICK_ANGLES.slice(0, plan.angles).flatMap((id) => DIFF_LENSES.filter((lens) => lens.id === id));
  const walk = extrasRoom < CREW_TOKENS ? CHUNK_LENS.brief : combineLenses(angles).brief;
  const brief = `${walk}${plan.sweep ? SWEEP : ""}Nobody verifies this pass: report at most the 10 findings that you are surest of.\n`;
  return { id: "quick", title: "quick pass", brief, axes: MODEL_AXES, ownsLines: true };
}

function diffLenses(run: Run, reading: Reading): Lens[] {
  const { subject, options, guidance } = run;
  const applies: Record<string, () => boolean> = {
    "0": () => subject.kind === "pull",
    "1c": () => !subject.light,
    "1e": () => guidance.manifest.requiredAgents.includes("1e") || touchesWrapper(reading.files),
  };
  return DIFF_LENSES.filter(
    ({ id, highOnly }) => (!highOnly || options.effort === "high") && (applies[id]?.() ?? true),
  ).map((lens) =>
    lens.id === "0" ? { ...lens, brief: `${lens.brief}\n${linkedIssues(run, reading.extrasRoom / 2)}` } : lens,
  );
}

/** A lens that the context manifest requires always gets a task of its own. */
function crews({ guidance }: Run, { plan, extrasRoom }: Reading, lenses: Lens[]): Lens[] {
  if (!plan.tiny || extrasRoom < CREW_TOKENS) return lenses;
  const crewOf = ({ id, crew }: Lens) => (guidance.manifest.requiredAgents.includes(id) ? id : (crew ?? id));
  return [...groupBy(lenses, crewOf).values()].map(combineLenses);
}

function specialistLenses({ options, guidance }: Run, { plan, files }: Reading): Lens[] {
  if (options.effort !== "high" || plan.specialists === 0) return [];
  return [...new Set([...guidance.manifest.domains, ...dominantDomains(files)])]
    .slice(0, plan.specialists)
    .map(specialistLens);
}

function rewrittenFiles({ files, diffRoom }: Reading): Scope[] {
  return files.filter(isHeavilyRewritten).flatMap((file, index) =>
    chunkFiles([[file]], { lines: Infinity, tokens: diffRoom }).chunks.map((files, part) => ({
      name: `file${index + 1}.${part + 1}`,
      files,
      wholeFile: true,
    })),
  );
}
