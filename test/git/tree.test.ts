import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openRepository } from "../../src/git/repository.ts";
import { openTree } from "../../src/git/tree.ts";
import { makeRepository } from "../support/repository.ts";

test("each read gets its own file's bytes, however reads overlap or pause", async () => {
  const contents = [
    ...fc.sample(fc.uint8Array({ maxLength: 200_000, size: "max" }), { seed: 1, numRuns: 6 }),
    "",
    "\n",
    "0123 blob 4\nfake\n",
  ].map((content) => Buffer.from(content));
  const { root } = makeRepository(Object.fromEntries(contents.entries()));
  const tree = openTree(await openRepository(root), "HEAD");
  const read = fc.record({ file: fc.nat(contents.length - 1), afterMs: fc.constantFrom(0, 0, 1, 25, 60) });
  await fc.assert(
    fc.asyncProperty(fc.array(read, { minLength: 1 }), async (reads) => {
      const found = await Promise.all(
        reads.map(({ file, afterMs }) => sleep(afterMs).then(() => tree.bytes(`${file}`))),
      );
      expect(reads.filter(({ file }, index) => !found[index]?.equals(contents[file]))).toEqual([]);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test("a missing object fails its own read and no other", async () => {
  const repository = makeRepository({ lost: "one\n", kept: "two\n" });
  const tree = openTree(await openRepository(repository.root), "HEAD");
  await tree.entries();
  const id = repository.git("rev-parse", "HEAD:lost");
  rmSync(join(repository.root, ".git/objects", id.slice(0, 2), id.slice(2)));

  expect(await Promise.allSettled([tree.text("lost"), tree.text("kept")])).toMatchObject([
    { reason: { message: expect.stringMatching(`${id} is missing.*git fetch`) } },
    { value: "two\n" },
  ]);
});
