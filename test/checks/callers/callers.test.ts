import { beforeAll, expect, test } from "vitest";
import { checkCallers } from "../../../src/checks/callers/callers.ts";
import { Finding } from "../../../src/core/finding.ts";
import { makeChange } from "../../graph/change.ts";
import { CASES } from "./cases.ts";

const cases = Object.entries(CASES).map(([name, entry], index) => ({ name, folder: `case${index}/`, ...entry }));
// Git would pair a file that one case deletes with a like one that another adds.
const marked = (folder, path, text) =>
  text && `${text}${`${/\.(py|rb)$/.test(path) ? "#" : "//"} ${folder.repeat(12)}\n`.repeat(4)}`;
const side = (name) =>
  Object.fromEntries(
    cases.flatMap((entry) =>
      Object.entries(entry[name]).map(([path, text]) => [entry.folder + path, marked(entry.folder, path, text)]),
    ),
  );

let findings = [];
beforeAll(async () => {
  const { context, graphs } = await makeChange(
    { "go.mod": "module example.com/m\n", ...side("before") },
    side("after"),
  );
  // A file that is not read whole raises nothing, and would pass for the wrong reason.
  expect(graphs.head.stats).toMatchObject({ partial: [], skipped: [] });
  findings = (await checkCallers(context)).findings;
});

const raisedIn = (folder) => findings.filter(({ locations }) => locations[0].path.startsWith(folder));

test.for(cases)("$name", ({ folder, broken }) => {
  const uses = raisedIn(folder).flatMap(({ locations }) => locations.slice(1));
  expect(uses.map(({ path, line }) => `${path.slice(folder.length)}:${line}`)).toEqual(broken);
});

test("a finding is a measured critical that names the definition, its successor and the use", () => {
  const [finding] = raisedIn("case1/");
  expect(Finding.parse(finding)).toMatchObject({
    severity: "critical",
    axis: "correctness",
    evidence: { kind: "measured" },
    summary:
      "`total` was removed from case1/lib.ts (`sum` is in its place), but case1/app.ts:1 and 1 other use were not updated.",
    locations: [
      { path: "case1/lib.ts", line: 1, side: "old" },
      { side: "new", snippet: 'import { total } from "./lib";' },
      { side: "new", snippet: "export const run = () => total([1]);" },
    ],
  });
});

test("changed functions that no test reaches are a fact, and a missing graph is a note", async () => {
  const source = (value) =>
    `export function outer() { return inner(); }\nfunction inner() { return ${value}; }\nexport function alone() { return ${value}; }\n`;
  const { context } = await makeChange(
    { "a.ts": source(1), "a.test.ts": 'import { outer, alone } from "./a";\nouter();\n' },
    { "a.ts": source(2) },
  );
  expect((await checkCallers(context)).facts).toEqual([
    { path: "a.ts", text: expect.stringMatching(/^No test reaches alone in a\.ts/) },
  ]);
  expect(await checkCallers({ ...context, graph: async () => undefined })).toEqual({
    notes: ["Callers were not checked: there is no code graph."],
  });
});
