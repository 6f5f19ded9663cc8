import { expect, test } from "vitest";
import { fetchPull, obtainCommit } from "../../src/git/fetch-pull.ts";
import { openRepository } from "../../src/git/repository.ts";
import { HostedPull, HostedRepository } from "../support/forge/hosted-repository.ts";

test("a depth-1 clone is deepened as far as the merge base, and not to the root", async () => {
  const host = new HostedRepository({ "a.txt": "one\n" });
  const advance = (commits: number) => {
    host.work.git("checkout", "--quiet", "main");
    for (let commit = 1; commit < commits; commit++) host.work.git("commit", "--quiet", "--allow-empty", "-m", "Step");
    return host.pushBase({});
  };
  const forkPoint = advance(110);
  const pull = new HostedPull(host, 1, "refs/pull/1/head", { files: { "a.txt": "two\n" }, fork: true });
  const baseTip = advance(40);
  const clone = host.clone(`file://${host.bare.root}`, { depth: 1 });
  const repo = await openRepository(clone.root);
  const access = { remote: "origin", env: {} };

  const commits = await fetchPull(repo, access, { head: pull.ref, base: "refs/heads/main" });
  expect(commits).toEqual({ head: pull.head, baseTip, mergeBase: forkPoint });
  expect(clone.git("rev-parse", "--is-shallow-repository")).toBe("true");
  clone.git("fsck", "--connectivity-only");

  expect(await obtainCommit(repo, access, "1".repeat(40))).toBe(false);
  await expect(fetchPull(repo, access, { head: "refs/pull/2/head", base: "refs/heads/main" })).rejects.toThrow(
    /Cannot fetch refs\/pull\/2\/head/,
  );
  expect(clone.git("for-each-ref", "refs/onus")).toBe("");
});
