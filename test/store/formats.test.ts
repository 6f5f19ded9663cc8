import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { MIGRATIONS } from "../../src/store/schema.ts";
import { onus } from "../support/cli.ts";
import { brokenMean } from "../support/review.ts";

const stored = (name: string) => readFileSync(new URL(name, import.meta.url), "utf8");

function cloneWith(sql: string) {
  // With these dates, the commits are those that the stored reviews name.
  for (const who of ["AUTHOR", "COMMITTER"]) vi.stubEnv(`GIT_${who}_DATE`, "2026-01-01T00:00:00Z");
  onTestFinished(() => void vi.unstubAllEnvs());
  const repository = brokenMean();
  repository.commit();
  repository.write({ ".git/onus/onus.db": "" });
  const db = new DatabaseSync(join(repository.root, ".git/onus/onus.db"));
  db.exec(sql);
  db.close();
  return repository;
}

test.each(MIGRATIONS.map((_, index) => index + 1))("a review stored in format %i opens whole", async (format) => {
  const { root } = cloneWith(stored(`format-${format}.sql`));
  const { json } = await onus(root, ["show", "--json"]);
  expect(json).toMatchObject(JSON.parse(stored(`format-${format}.json`)));

  await onus(root, ["decide", json.findings[0].id, "reopen"]);
  const reopened = await onus(root, ["show", "--format", "markdown", "--fail-on", "block"]);
  expect(reopened).toMatchObject({ exitCode: 3, stdout: expect.stringContaining("node repro.mjs") });
});

test("a database from a later release is refused, with the remedy", async () => {
  const { root } = cloneWith(`PRAGMA user_version = ${MIGRATIONS.length + 1}`);
  expect(await onus(root, ["show"])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("Upgrade Onus") });
});
