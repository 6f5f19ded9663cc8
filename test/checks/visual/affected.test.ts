import { expect, test } from "vitest";
import { storiesToSkip } from "../../../src/checks/visual/affected.ts";
import { checkVisual } from "../../../src/checks/visual/check.ts";
import { storybook } from "../../../src/checks/visual/storybook/storybook.ts";
import { makeRepository } from "../../support/repository.ts";
import { contextWithGraph } from "./context.ts";

const uses = (...paths) => paths.map((path) => `import "${path}";\n`).join("");
const PROJECT = {
  ".storybook/main.ts": "export default {};\n",
  ".storybook/preview.ts": uses("../src/theme.ts"),
  "src/theme.ts": "",
  "src/look.css": "",
  "src/button.ts": "export const button = 1;\n",
  "src/index.ts": 'export * from "./button.ts";\n',
  "src/card.ts": 'import { button } from "./index.ts";\nexport const card = button;\n',
  "src/card.stories.ts": uses("./card.ts"),
  "src/badge.stories.ts": "",
  "src/card.test.ts": uses("./card.ts"),
  "src/api.ts": "",
  "src/server.ts": uses("./api.ts"),
  "src/loose.ts": "",
};
const EDIT = "export const edited = 1;\n";
const ALL = ["badge", "card"];

async function rendered(base, head, { graphed = true } = {}) {
  const context = await contextWithGraph(makeRepository({ ...PROJECT, ...base }).write(head).root);
  const sides = [];
  for (const name of ["base", "head"])
    sides.push({
      name,
      catalogue: (await storybook.find(context.trees[name]))[0],
      graph: graphed ? await context.graph(name) : undefined,
    });
  const skip = storiesToSkip(storybook, context.subject.change.files, sides);
  return skip ? ALL.filter((name) => !skip.has(`src/${name}.stories.ts`)) : [];
}

test.each([
  ["a component, through a barrel", {}, { "src/button.ts": EDIT }, ["card"]],
  ["a deleted component", {}, { "src/button.ts": null }, ["card"]],
  ["code that no story uses, and a test", {}, { "src/api.ts": EDIT, "src/card.test.ts": EDIT }, []],
  ["what the preview imports", {}, { "src/theme.ts": EDIT }, ALL],
  ["a style sheet and a lockfile", {}, { "src/look.css": "a {}", "yarn.lock": "#" }, ALL],
  ["code that nothing imports", {}, { "src/loose.ts": EDIT }, ALL],
  ["code beside Vue components", { "src/a.vue": "<template/>" }, { "src/api.ts": EDIT }, ALL],
  [
    "code behind a bundler's alias",
    { "vite.config.ts": "export default { resolve: { alias: {} } };" },
    { "src/api.ts": EDIT },
    ALL,
  ],
])("renders what a change to %s may reach", async (_, base, head, expected) => {
  expect(await rendered(base, head)).toEqual(expected);
});

test("renders everything when there is no graph", async () => {
  expect(await rendered({}, { "src/api.ts": EDIT }, { graphed: false })).toEqual(ALL);
});

test.each([
  ["no UI", PROJECT, { "README.md": "#", "api/main.go": "package main", ".github/workflows/ci.yml": "on: push" }],
  ["no Storybook", { "src/look.css": "" }, { "src/look.css": "a {}" }],
])("a change with %s is not applicable", async (_, base, head) => {
  const context = await contextWithGraph(makeRepository(base).write(head).root);
  expect((await checkVisual(context)).evidence).toEqual({ axis: "visual", state: "not-applicable" });
});
