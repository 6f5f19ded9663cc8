import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { numbered, pullScene } from "../../review/pull/scene.ts";
import { scratchFolder } from "../../support/scratch.ts";

test("a pull request's failing job reaches the review and its finders, with a clone and without", async () => {
  const scene = await pullScene(
    { "src/cart.js": numbered(5) },
    { files: { "src/cart.js": numbered(5, { 3: "edited" }) } },
  );
  const log = readFileSync(new URL("logs/vitest.txt", import.meta.url), "utf8");
  scene.forge.addCheck(scene.pull.head, { name: "unit", conclusion: "failure", log });
  for (const cwd of [scene.clone.root, scratchFolder()]) {
    const before = scene.model.requests.length;
    const { json } = await scene.run(
      ["review", scene.pull.url, "--json", "--no-run", "--effort", "medium", ...scene.model.flags],
      cwd,
    );
    expect(json.ci).toMatchObject([{ job: "unit", state: "parsed" }]);
    expect(json.ci[0].failures).toContainEqual(
      expect.objectContaining({ path: "src/cart.js", inChange: true, cohort: json.cohorts[0].key }),
    );
    const finder = scene.model.requests.slice(before).find(({ role }) => role === "finder");
    expect(finder.prompt).toContain("fails through src/cart.js:3: TypeError");
  }
});
