import { conflict, editsByPath, type LineEdit } from "../../core/line-edit.ts";
import { count, fingerprint } from "../../core/text.ts";
import type { Run } from "../run.ts";
import { type Proposal, skip } from "./propose.ts";
import { type FixTrial, tryFixes } from "./try-fixes.ts";
import { type Rewrite, WorkingTree } from "./working-tree.ts";

const WRITTEN_PREFIX = "fix/written/";

/** Edits by the id of their finding. */
type Written = Record<string, LineEdit[]>;
export type Passed = Extract<FixTrial, { build: string }>;

const standing = (proposals: Proposal[]) => proposals.filter(({ outcome }) => outcome === "fixed");

/** Skips the proposals that collide with one before them, or whose files cannot be written. Returns what to write. */
async function admit(tree: WorkingTree, earlier: Written, proposals: Proposal[]): Promise<Rewrite[]> {
  const admitted = { ...earlier };
  const rewrites = new Map<string, Rewrite>();
  for (const proposal of standing(proposals)) {
    const rival = Object.keys(admitted).find((id) =>
      admitted[id]?.some((other) => proposal.edits.some((edit) => conflict(edit, other))),
    );
    if (rival) {
      skip(proposal, `Its fix changes the same lines as that of ${rival}. Review again to see whether it remains.`);
      continue;
    }
    const all = editsByPath([...Object.values(admitted).flat(), ...proposal.edits]);
    const own: (Rewrite | string)[] = [];
    for (const path of editsByPath(proposal.edits).keys()) own.push(await tree.rewrite(path, all.get(path) ?? []));
    const refusal = own.find((rewrite) => typeof rewrite === "string");
    if (refusal) {
      skip(proposal, refusal);
      continue;
    }
    admitted[proposal.finding.id] = proposal.edits;
    for (const rewrite of own as Rewrite[]) rewrites.set(rewrite.path, rewrite);
  }
  return [...rewrites.values()];
}

/** All together, which is one test run when all is well; else one at a time, each on top of those that held. */
async function sift(run: Run, earlier: LineEdit[], proposals: Proposal[]): Promise<Passed | undefined> {
  run.emit({ kind: "stage", stage: "fix", detail: `trying ${count(proposals.length, "fix", "fixes")} in a copy` });
  const together = await tryFixes(run, earlier, proposals);
  if (together.problem === undefined) return together;
  let passed: Passed | undefined;
  for (const [index, proposal] of proposals.entries()) {
    const some = standing(proposals.slice(0, index + 1));
    const trial = some.length === proposals.length ? together : await tryFixes(run, earlier, some);
    if (trial.problem === undefined) passed = trial;
    else skip(proposal, `Its fix was rolled back: ${trial.problem}.`);
  }
  return passed;
}

/** Writes the proposals that hold and skips the rest. `fixedBefore` are the findings that an earlier fix mended. */
export async function applyFixes(run: Run, proposals: Proposal[], fixedBefore: string[]): Promise<Passed | undefined> {
  const history = run.journal.list<Written>(WRITTEN_PREFIX).map(({ result }) => result);
  const earlier = Object.fromEntries(
    history.flatMap(Object.entries).filter(([id]) => fixedBefore.includes(id)),
  ) as Written;
  const tree = new WorkingTree(
    run.repo.root,
    run.trees.head,
    history.map((written) => Object.values(written).flat()),
  );

  await admit(tree, earlier, proposals);
  while (standing(proposals).length > 0) {
    const passed = await sift(run, Object.values(earlier).flat(), standing(proposals));
    const tried = standing(proposals);
    // The user may have saved a file while the tests ran. What is left is then tried again.
    const rewrites = await admit(tree, earlier, tried);
    if (!passed || standing(tried).length < tried.length) continue;
    run.signal.throwIfAborted();
    // Recorded first, so that a fix which dies between two files is finished by the next one.
    const written = { ...earlier, ...Object.fromEntries(tried.map(({ finding, edits }) => [finding.id, edits])) };
    run.journal.write(`${WRITTEN_PREFIX}${String(history.length).padStart(4, "0")}-${fingerprint([written])}`, written);
    await tree.write(rewrites);
    return passed;
  }
  return undefined;
}
