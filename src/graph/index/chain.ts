/**
 * How an expression reaches its value, as far as one file can tell: a root, then steps, joined by spaces. Local
 * variables are already replaced, so `const s = open(); s.read` is `open () read`. A root is a name, `#3` (the file's
 * fourth definition), `%3` (its fourth import) or one of the three below. A step is a member's name or a `STEP`.
 */
export type Chain = string;

export const UNKNOWN = "?";
/** Known not to be the repository's own: a literal, a built-in, another package. */
export const FOREIGN = "!";
/** The outermost namespace. */
export const GLOBAL = "/";

export const STEP = {
  call: "()",
  /** A value of the type, so that calling it is no call of the type. */
  instance: ":",
  listOf: "[]",
  element: "*",
  returning: "=>",
  awaited: "...",
  /** What a class inherits, without its own members. */
  inherited: "^",
} as const;

/** What `module.exports = …` sets. */
export const WHOLE_MODULE = "=";

/** The member under which a type keeps its call signatures. */
export const SIGNATURE = "(...)";

const MAX_POSITION = 9;
const POSITIONS = Array.from({ length: MAX_POSITION + 1 }, (_, position) => `<${position}`);
const STEPS = new Set<string>([...Object.values(STEP), ...POSITIONS]);
// Keeps a fluent expression of n calls from taking n² bytes.
const MAX_LENGTH = 400;

export function extend(chain: Chain, step: string): Chain {
  if (chain === FOREIGN || chain === UNKNOWN) return chain;
  return chain.length > MAX_LENGTH ? UNKNOWN : `${chain} ${step}`;
}

/** What a function takes at a position. This is how a callback's parameters get their types. */
export function parameterAt(chain: Chain, position: number): Chain {
  const step = POSITIONS[position];
  return step && chain[0] !== UNKNOWN && chain !== FOREIGN ? extend(chain, step) : UNKNOWN;
}

export function positionOf(step: string): number {
  return step[0] === "<" ? POSITIONS.indexOf(step) : -1;
}

export function lastStep(chain: Chain): string {
  return chain.slice(chain.lastIndexOf(" ") + 1);
}

/** Whether it stands for a definition itself, not for a value computed from one. */
export function endsInName(chain: Chain): boolean {
  return chain !== UNKNOWN && chain !== FOREIGN && !STEPS.has(lastStep(chain));
}

/** The number in a `#3` or `%3` root. */
export function rootIndex(root: string, sign: "#" | "%"): number | undefined {
  const index = root[0] === sign ? Number(root.slice(1)) : Number.NaN;
  return Number.isNaN(index) ? undefined : index;
}
