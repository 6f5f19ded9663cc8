import { expect, test } from "vitest";
import { outcomeOf } from "../../src/core/proof-outcome.ts";

test.each([
  ["a.ts(1,1): error TS2349: This expression is not callable.", "TS2349", "shows-symptom"],
  ["a.ts(1,1): error TS2349: This expression is not callable.", "not callable", "fails-to-load"],
  ["a.ts(1,1): error TS2349: No.\na.ts(2,1): error TS2304: Cannot find name 'x'.", "TS2349", "fails-to-load"],
  ["a.ts(1,1): error TS1005: ';' expected.", "TS1005", "fails-to-load"],
  ["a.ts(1,1): error TS2307: Cannot find module './b'.", "TS2307", "fails-to-load"],
])("%j with the symptom %j", (output, symptom, outcome) => {
  expect(outcomeOf({ exitCode: 2, output }, symptom)).toBe(outcome);
});
