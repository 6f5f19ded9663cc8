import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { openWorkspace } from "../../src/store/workspace.ts";
import { startOnus } from "../support/cli.ts";
import { brokenMean, findsTheBug, reviewer } from "../support/review.ts";

test("kill -9 at any moment leaves the tree and the database whole, and no finished task is paid for again", async () => {
  const repo = brokenMean();
  const before = [repo.git("status", "--porcelain"), repo.read("mean.mjs")];
  let atVerifier: (() => void) | undefined;
  const model = await reviewer((seen) => {
    if (seen.role !== "verifier" || !atVerifier) return findsTheBug(seen);
    atVerifier();
    return { stall: true };
  });
  const start = () => startOnus(repo.root, ["review", ...model.flags, "--no-run"]);
  for (const delay of [100, 200, 300, 450, undefined]) {
    const child = start();
    atVerifier = () => child.kill("SIGKILL");
    if (delay) sleep(delay).then(atVerifier);
    expect((await child).signal).toBe("SIGKILL");
    expect([repo.git("status", "--porcelain"), repo.read("mean.mjs")]).toEqual(before);
  }
  repo.git("fsck", "--strict");
  expect((await openWorkspace(repo.root)).db.prepare("PRAGMA integrity_check").get()).toEqual({
    integrity_check: "ok",
  });

  atVerifier = undefined;
  model.requests.length = 0;
  expect((await model.review(repo.root, ["--no-run"])).json.verdict).toBe("block");
  expect(model.requests.map(({ role }) => role)).not.toContain("finder");
});

test("SIGTERM prints the result so far, which is never ship", async () => {
  const model = await reviewer(() => {
    child.kill("SIGTERM");
    return { stall: true };
  });
  const child = startOnus(brokenMean().root, ["review", ...model.flags, "--json"]);
  const { exitCode, stdout } = await child;
  expect([exitCode, JSON.parse(stdout)]).toMatchObject([
    1,
    { status: "failed", verdict: "hold", errors: ["Stopped by SIGTERM."] },
  ]);
});
