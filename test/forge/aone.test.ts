import { afterAll, afterEach, expect, test, vi } from "vitest";
import { locatePull } from "../../src/forge/locate.ts";
import { openForge } from "../../src/forge/open.ts";
import { openRepository } from "../../src/git/repository.ts";
import { startAone } from "../support/aone.ts";
import { Reply } from "../support/github.ts";
import { scratchFolder } from "../support/scratch.ts";

const aone = await startAone();
const pull = aone.openPull({ files: { "a.txt": "a\n" } });
const { address } = await locatePull(await openRepository(aone.clone().root), "1");
afterEach(() => {
  vi.unstubAllEnvs();
  Object.assign(aone, { version: "0.1.90", account: "reviewer", before: undefined });
});
afterAll(() => aone.close());

function open(path = aone.env.PATH) {
  vi.stubEnv("PATH", path);
  return openForge(address);
}

test.each([
  [{ version: "0.1.89" }, /is 0\.1\.89.*Upgrade/],
  [{ account: undefined }, /a1 auth login/],
  [{ before: ({ body }) => (body[0] === "repo" ? new Reply(200, "{}") : undefined) }, /does not know/],
])("%j is refused with its remedy", async (state, words) => {
  Object.assign(aone, state);
  await expect((await open()).pull(1)).rejects.toThrow(words);
});

test("a missing a1, and a URL outside its clone, say what to do", async () => {
  await expect((await open(scratchFolder())).pull(1)).rejects.toThrow(/needs the `a1` CLI/);
  await expect(locatePull(undefined, pull.url)).rejects.toThrow(/inside a clone/);
});

test("resolved and outdated discussions come with their replies", async () => {
  const root = pull.comment("reviewer", "Wrong", { path: "a.txt", line: 1, closed: true, outdated: true });
  pull.comment("author", "Fixed", { parentNoteId: root.id });
  expect(await (await open()).conversation(1)).toMatchObject({
    comments: [],
    threads: [{ resolved: true, outdated: true, line: undefined, comments: [{ ours: true }, { body: "Fixed" }] }],
  });
});
