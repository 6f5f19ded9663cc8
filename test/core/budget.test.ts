import { expect, test } from "vitest";
import { Budget } from "../../src/core/budget.ts";
import { auditRoundCap, planFor } from "../../src/core/plan.ts";

const HOUR = 3_600_000;
const until = (hours: number, env = {}) =>
  new Budget({ timeoutMinutes: 600 }, { ONUS_DEADLINE_EPOCH: String(hours * 3600), ...env }, 0);
const round = (hours: number) => ({ milliseconds: hours * HOUR, tokens: 0 });
const plan = (source: number, tests = 0) =>
  planFor([
    { kind: "source", added: source, deleted: 0 },
    { kind: "test", added: tests, deleted: 0 },
  ]);

test("a round starts only if it and the reserve fit; the reserve is at most a third of the time", () => {
  expect([4, 4.01].map((now) => until(6).fitsRound(round(1), now * HOUR))).toEqual([true, false]);
  expect([1, 1.01].map((hours) => until(1.5).fitsRound(round(hours), 0))).toEqual([true, false]);
  expect(until(6, { QWEN_REVIEW_DEADLINE_RESERVE_SECONDS: "0" }).fitsRound(round(1), 5 * HOUR)).toBe(true);
});

test("no verifier starts below the compose floor, unless it is off", () => {
  const late = 6 * HOUR - 1_200_000;
  expect([
    until(6).mayStartTask(true, late - 1),
    until(6).mayStartTask(true, late),
    until(6).mayStartTask(false, late),
  ]).toEqual([true, false, true]);
  expect(until(6, { ONUS_DEADLINE_COMPOSE_FLOOR_SECONDS: "0" }).mayStartTask(true, late)).toBe(true);
});

test("the plan scales with effective lines", () => {
  expect(plan(9)).toMatchObject({ small: true, angles: 3, sweep: false, specialists: 0, toolBudget: 30 });
  expect(plan(40, 920)).toMatchObject({ small: true, angles: 5, sweep: true, toolBudget: 36 });
  expect([plan(500).small, plan(501).small, plan(1, 3200).small]).toEqual([true, false, false]);
  expect(plan(3000)).toMatchObject({ angles: 6, specialists: 0, toolBudget: 60 });
  const caps = [
    auditRoundCap(plan(9), true, 99),
    auditRoundCap(plan(3000), false),
    auditRoundCap(plan(3000), true),
    auditRoundCap(plan(9), false, 2),
  ];
  expect(caps).toEqual([10, 5, 3, 2]);
});
