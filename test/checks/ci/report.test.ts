import { expect, test } from "vitest";
import { ciRows } from "../../../src/report/signal-rows.ts";

test("a job's rows name the test, the changed lines on its stack, and what is missing", () => {
  const failure = { test: "sums", message: "expected 1", inChange: false };
  const failures = [
    { ...failure, kind: "test", path: "cart.test.js", line: 4 },
    { ...failure, kind: "frame", path: "helper.js", line: 9 },
    { ...failure, kind: "frame", path: "cart.js", line: 3, inChange: true },
  ];
  expect(ciRows({ job: "unit", state: "parsed", failsOnBase: false, failures, omitted: 2 })).toEqual([
    ["unit (passes on the base)", "sums · cart.test.js:4 · expected 1 · through cart.js:3"],
    ["", "… and 2 more failures"],
  ]);
  expect(ciRows({ job: "lint", state: "logs-not-available", failsOnBase: null, failures: [] })).toEqual([
    ["lint", "Logs not available"],
  ]);
});
