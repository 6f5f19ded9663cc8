import { UserError } from "../core/errors.ts";
import type { Repository } from "./repository.ts";

/** Streams blobs in the order asked, through one git process, holding one at a time. */
export async function* readBlobs(
  repo: Repository,
  ids: readonly string[],
): AsyncGenerator<[id: string, bytes: Buffer]> {
  if (ids.length === 0) return;
  const child = repo.spawn(["cat-file", "--batch", "--buffer"]);
  child.stderr.resume();
  child.stdin.end(`${ids.join("\n")}\n`);
  let delivered = 0;
  let header = "";
  let body: Buffer | undefined;
  let filled = 0;
  try {
    for await (const chunk of child.stdout as AsyncIterable<Buffer>) {
      for (let offset = 0; offset < chunk.length; ) {
        if (!body) {
          const end = chunk.indexOf(10, offset);
          header += chunk.toString("latin1", offset, end < 0 ? undefined : end);
          if (end < 0) break;
          offset = end + 1;
          const size = header.split(" ")[2];
          if (size === undefined) throw missing(ids[delivered]);
          // One more byte, for the newline that ends each object.
          body = Buffer.allocUnsafeSlow(Number(size) + 1);
          filled = 0;
          header = "";
        }
        const copied = chunk.copy(body, filled, offset);
        filled += copied;
        offset += copied;
        if (filled < body.length) continue;
        yield [ids[delivered++] as string, body.subarray(0, -1)];
        body = undefined;
      }
    }
  } finally {
    child.kill();
  }
  if (delivered < ids.length) throw missing(ids[delivered]);
}

function missing(id: string | undefined): UserError {
  return new UserError(
    `Git object ${id} is missing from this clone. Run \`git fetch\`, or \`git fsck\` if it persists.`,
  );
}
