import { posix } from "node:path";
import picomatch from "picomatch";
import type { AxisEvidence } from "../../core/axis.ts";
import type { ContractChange } from "../../core/contract.ts";
import { count } from "../../core/text.ts";
import type { Tree } from "../../core/tree.ts";
import type { Check, CheckContext } from "../check.ts";
import { diffSpecs } from "./diff-specs.ts";
import { listed, type Pair } from "./difference.ts";
import { parseDocument, SpecError } from "./spec/document.ts";
import { isJson } from "./spec/json.ts";
import { claimsToBeSpec, loadSpec, NO_SPEC, type ReadFile } from "./spec/load.ts";
import { treeReader } from "./tree-reader.ts";

const SPEC_NAME = /(openapi|swagger).*\.(ya?ml|json)$/i;
const DATA_FILE = /\.(ya?ml|json)$/i;
const FILE_REFERENCE = /\$ref["']?\s*:\s*["']?[^#"'\s]/;
const MOST_FACTS = 30;

/** A spec's path on each side where it exists. */
type Paths = Partial<Pair<string>>;

export const checkContract: Check = async (context) => {
  const { specs = [], derivedSpecs = [] } = context.settings;
  const isDerived = picomatch(derivedSpecs, { dot: true });
  const isListed = picomatch([...specs, ...derivedSpecs], { dot: true });
  const changed = new Set(context.subject.change.files.flatMap(({ path, oldPath = path }) => [path, oldPath]));
  const changes = new Map<string, ContractChange>();
  const failures: string[] = [];
  const notes: string[] = [];
  let compared = 0;

  for (const paths of await findSpecs(context, (path) => SPEC_NAME.test(posix.basename(path)) || isListed(path))) {
    context.signal.throwIfAborted();
    // A spec cannot be made advice by moving it.
    const derived = Object.values(paths).every((path) => isDerived(path));
    const outcome = await compareSpec(context.trees, paths, changed);
    if (outcome instanceof SpecError) (derived ? notes : failures).push(outcome.message);
    else if (outcome) {
      compared++;
      for (const change of outcome) addChange(changes, derived ? { ...change, derived } : change);
    }
  }
  const contract = [...changes.values()];
  const facts = contract
    .filter((change) => change.severity === "breaking")
    .slice(0, MOST_FACTS)
    .map(({ operations, detail }) => ({
      text: `Breaking API change, already reported: ${listed(operations, 3)}: ${detail}`,
    }));
  return { contract, facts, notes, evidence: evidenceOf(compared, failures, contract) };
};

async function findSpecs({ trees, subject }: CheckContext, isSpec: (path: string) => boolean): Promise<Paths[]> {
  const [base, head] = await Promise.all([trees.base.entries(), trees.head.entries()]);
  const moves = subject.change.files.flatMap(({ path, oldPath }) =>
    oldPath && (isSpec(path) || isSpec(oldPath)) ? [{ old: oldPath, new: path }] : [],
  );
  const moved = new Set(moves.flatMap(Object.values));
  const paths = [...new Set([...base.keys(), ...head.keys()])].filter((path) => isSpec(path) && !moved.has(path));
  const kept = paths.filter((path) => base.has(path) && head.has(path)).map((path) => ({ old: path, new: path }));
  const added = new Set(paths.filter((path) => !base.has(path)));
  // Git sees no rename when a spec goes from JSON to YAML, or from swagger to openapi.
  const deleted = paths
    .filter((path) => !head.has(path))
    .map((old): Paths => {
      const [heir, another] = [...added].filter((path) => posix.dirname(path) === posix.dirname(old));
      return heir && !another && added.delete(heir) ? { old, new: heir } : { old };
    });
  return [...kept, ...moves, ...deleted, ...[...added].map((path) => ({ new: path }))];
}

/** Undefined when the change does not touch the spec, or the file is no spec after all. */
async function compareSpec(trees: CheckContext["trees"], paths: Paths, changed: ReadonlySet<string>) {
  let touched = Object.values(paths).some((path) => changed.has(path));
  if (!touched && ![...changed].some((path) => DATA_FILE.test(path))) return undefined;
  const open = async (tree: Tree, path: string | undefined) => {
    if (path === undefined) return undefined;
    const read: ReadFile = (file) => {
      touched ||= changed.has(file);
      return treeReader(tree)(file);
    };
    const text = await read(path);
    if (text === undefined)
      throw new SpecError(path, 1, "a symbolic link, which is never followed. List its target under `specs`.");
    return touched || FILE_REFERENCE.test(text) ? { document: parseDocument(path, text), read } : undefined;
  };
  try {
    const sides = [await open(trees.base, paths.old), await open(trees.head, paths.new)];
    if (!sides.some((side) => side && (claimsToBeSpec(side.document) || hasPaths(side.document.root))))
      return undefined;
    // Both sides are read to their end, since either may be the one that refers to a changed file.
    const loaded = await Promise.allSettled(sides.map((side) => (side ? loadSpec(side.document, side.read) : NO_SPEC)));
    const [before = NO_SPEC, after = NO_SPEC] = loaded.map((result) => {
      if (result.status === "rejected") throw result.reason;
      return result.value;
    });
    return touched ? diffSpecs({ old: before, new: after }) : undefined;
  } catch (error) {
    if (!(error instanceof SpecError)) throw error;
    return touched ? error : undefined;
  }
}

function hasPaths(root: unknown): boolean {
  return isJson(root) && isJson(root.paths) && isJson(root.info);
}

/** Two specs that share a file share its changes. */
function addChange(changes: Map<string, ContractChange>, change: ContractChange): void {
  const earlier = changes.get(change.id) ?? change;
  const operations = [...new Set([...earlier.operations, ...change.operations])];
  changes.set(change.id, { ...earlier, operations, derived: earlier.derived && change.derived });
}

function evidenceOf(compared: number, failures: string[], changes: ContractChange[]): AxisEvidence {
  const axis = "api-contract";
  if (failures.length > 0)
    return {
      axis,
      state: compared > 0 ? "partial" : "unavailable",
      note: failures.join("; "),
      remedy: "Mend the spec, then review again.",
    };
  if (compared === 0) return { axis, state: "not-applicable", note: "no API spec changed" };
  const breaking = changes.filter((change) => change.severity === "breaking" && !change.derived).length;
  return {
    axis,
    state: "pass",
    note: `${count(changes.length, "change")} in ${count(compared, "spec")}, ${breaking} breaking`,
  };
}
