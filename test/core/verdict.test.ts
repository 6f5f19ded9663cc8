import fc from "fast-check";
import { expect, test } from "vitest";
import { AxisName } from "../../src/core/axis.ts";
import { judge } from "../../src/core/verdict.ts";

const SEEDED = { seed: 1, numRuns: 1000 };
const RANK = { ship: 0, hold: 1, block: 2 };
const axis = fc.constantFrom(...AxisName.options);
const decision = fc.option(fc.record({ action: fc.constantFrom("approve", "reject") }), { nil: undefined, freq: 2 });
const finding = fc.record({
  id: fc.uuid(),
  axis,
  severity: fc.constantFrom("critical", "suggestion", "nice-to-have"),
  confidence: fc.constantFrom("high", "low"),
  status: fc.constantFrom("open", "resolved", "dismissed"),
  evidence: fc.record({ kind: fc.constantFrom("proven", "measured", "traced", "unverified") }),
});
const state = fc.oneof(
  { arbitrary: fc.constantFrom("pass", "warn", "not-applicable"), weight: 12 },
  { arbitrary: fc.constantFrom("partial", "unavailable"), weight: 1 },
);
const record = fc.record({
  status: fc.constantFrom("complete", "complete", "complete", "failed"),
  effort: fc.constantFrom("medium", "high"),
  gates: fc.option(fc.uniqueArray(axis, { minLength: 1 }), { freq: 2 }),
  axisEvidence: fc.tuple(...AxisName.options.map((name) => fc.record({ axis: fc.constant(name), state }))),
  findings: fc.array(finding, { maxLength: 2 }),
  contract: fc.array(fc.record({ id: fc.uuid(), severity: fc.constantFrom("breaking", "non-breaking"), decision }), {
    maxLength: 1,
  }),
  snapshots: fc.array(fc.record({ id: fc.uuid(), status: fc.constantFrom("changed", "added"), decision }), {
    maxLength: 1,
  }),
  files: fc.constant([{ coverage: "read" }]),
  errors: fc.constant([]),
  withheldApproval: fc.constant([]),
});

test("the records under test reach every verdict and an approval", () => {
  const reviews = fc.sample(record, SEEDED).map(judge);
  expect(new Set(reviews.map(({ verdict, event }) => `${verdict} ${event}`))).toEqual(
    new Set(["ship approve", "ship comment", "hold comment", "block request-changes"]),
  );
});

test("losing a gated axis's evidence never produces ship, nor a softer verdict", () => {
  fc.assert(
    fc.property(record, axis, fc.constantFrom("partial", "unavailable", "missing"), (before, lost, how) => {
      const kept = before.axisEvidence.filter((entry) => entry.axis !== lost);
      const after = judge({
        ...before,
        axisEvidence: how === "missing" ? kept : [...kept, { axis: lost, state: how }],
      });
      expect(RANK[after.verdict]).toBeGreaterThanOrEqual(RANK[judge(before).verdict]);
      if (before.gates?.includes(lost) ?? true) expect(after.verdict).not.toBe("ship");
    }),
    SEEDED,
  );
});

test("adding a finding never softens the verdict or wins an approval", () => {
  fc.assert(
    fc.property(record, finding, (before, added) => {
      const [was, is] = [judge(before), judge({ ...before, findings: [...before.findings, added] })];
      expect(RANK[is.verdict]).toBeGreaterThanOrEqual(RANK[was.verdict]);
      if (is.event === "approve") expect(was.event).toBe("approve");
    }),
    SEEDED,
  );
});

test("the verdict agrees with the axes, and anything short of approval has a reason", () => {
  fc.assert(
    fc.property(record, (given) => {
      const { verdict, event, axes, reasons } = judge(given);
      const gated = axes.filter((each) => each.gated).map((each) => each.state);
      if (gated.includes("fail")) expect(verdict).toBe("block");
      if (verdict === "ship") expect(gated.filter((each) => each !== "pass" && each !== "warn")).toEqual([]);
      expect(reasons.length === 0).toBe(event === "approve");
    }),
    SEEDED,
  );
});
