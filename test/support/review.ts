import { onTestFinished } from "vitest";
import { onus } from "./cli.ts";
import { claim, type Seen, startModel } from "./model.ts";
import { makeRepository } from "./repository.ts";

export const MEAN =
  "export function mean(list) {\n  if (list.length === 0) return 0;\n  const sum = list.reduce((a, b) => a + b, 0);\n  return sum / list.length;\n}\n";
export const DIVISION = "return sum / list.length;";
export const GUARD = "if (list.length === 0) return 0;";

/** A repository whose uncommitted change drops a guard, so that `mean([])` is NaN. */
export function brokenMean() {
  return makeRepository({ "mean.mjs": MEAN }).write({
    "mean.mjs": MEAN.replace(`  ${GUARD}\n`, "  // Callers pass at least one number.\n"),
  });
}

export function isLineReader({ role, lens }: Seen) {
  return role === "finder" && /Lines\.|You alone own/.test(lens);
}

/** The reader that owns the lines claims the bug in `brokenMean`. */
export function findsTheBug(seen: Seen, more: object = {}) {
  return isLineReader(seen) ? { findings: [claim("mean.mjs", DIVISION, more)] } : undefined;
}

/** A scripted model that lives as long as the test, and a way to review with it. */
export async function reviewer(...setting: Parameters<typeof startModel>) {
  const model = await startModel(...setting);
  onTestFinished(model.close);
  const review = (cwd: string, args: string[] = [], env = {}) =>
    onus(cwd, ["review", ...model.flags, "--json", ...args], { env });
  return { ...model, review };
}

export function axisStates(review: { axes: { axis: string; state: string }[] }) {
  return Object.fromEntries(review.axes.map(({ axis, state }) => [axis, state]));
}

/** Distinct top-level functions, four lines each. */
export function functions(count: number, name = "f") {
  return Array.from(
    { length: count },
    (_, index) => `export function ${name}${index}(value) {\n  return value + ${index};\n}\n\n`,
  ).join("");
}
