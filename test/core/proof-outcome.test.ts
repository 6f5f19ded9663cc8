import { expect, test } from "vitest";
import { outcomeOf } from "../../src/core/proof-outcome.ts";

test.each([
  ["a.ts(1,1): error TS2349: This expression is not callable.", "TS2349", "shows-symptom"],
  ["a.ts(1,1): error TS2349: This expression is not callable.", "not callable", "fails-to-load"],
  ["a.ts(1,1): error TS2349: No.\na.ts(2,1): error TS2304: Cannot find name 'x'.", "TS2349", "fails-to-load"],
  ["a.ts(1,1): error TS1005: ';' expected.", "TS1005", "fails-to-load"],
  ["a.ts(1,1): error TS2307: Cannot find module './b'.", "TS2307", "fails-to-load"],
  ["psych.rb:455: did not find expected key (Psych::SyntaxError)", "expected key", "shows-symptom"],
  ["a.rb:3: syntax error, unexpected end-of-input (SyntaxError)", "unexpected end", "fails-to-load"],
])("%j with the symptom %j", (output, symptom, outcome) => {
  expect(outcomeOf({ exitCode: 2, output }, { files: [], command: "tsc", symptom })).toBe(outcome);
});

const CHECK = `assert size(x) == 1, "wrong size"  # a long remark`;

test.each([
  ["a quoted line", CHECK, `  File "t.py", line 2\n    ${CHECK}\nTypeError: no`, "fails-otherwise"],
  ["a numbered and cut one", `\t${CHECK}\r`, `  2| ${CHECK.slice(0, -8)}…\nTypeError: no`, "fails-otherwise"],
  ["a quoted line and the message", CHECK, `    ${CHECK}\nAssertionError: wrong size`, "shows-symptom"],
  ["a line of a here-document", "cat <<END\n  wrong size\nEND", "  wrong size", "shows-symptom"],
])("the symptom in %s", (_, content, output, outcome) => {
  const reproduction = { files: [{ path: "t", content }], command: "./t", symptom: "wrong size" };
  expect(outcomeOf({ exitCode: 1, output }, reproduction)).toBe(outcome);
});
