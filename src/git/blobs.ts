import type { Readable } from "node:stream";
import { UserError } from "../core/errors.ts";
import type { Repository } from "./repository.ts";

/** About what starting git again would cost. */
const IDLE_MS = 20;

/** Streams blobs in the order asked, through one git process, holding one at a time. */
export async function* readBlobs(
  repo: Repository,
  ids: readonly string[],
): AsyncGenerator<[id: string, bytes: Buffer]> {
  if (ids.length === 0) return;
  const { child, next } = startBatch(repo, "--buffer");
  child.stdin.end(`${ids.join("\n")}\n`);
  try {
    for (const id of ids) yield [id, await next(id)];
  } finally {
    child.stdout.destroy();
    child.kill();
  }
}

/** For blobs that are not known ahead: reads that follow each other closely share one git process. */
export function blobReader(repo: Repository): (id: string) => Promise<Buffer> {
  let batch: ReturnType<typeof startBatch> | undefined;
  let waiting = 0;
  let idle: NodeJS.Timeout | undefined;
  const close = () => {
    batch?.child.stdin.end();
    batch = undefined;
  };
  return (id) => {
    clearTimeout(idle);
    waiting++;
    batch ??= startBatch(repo);
    batch.child.stdin.write(`${id}\n`);
    return batch.next(id).finally(() => {
      if (--waiting === 0) idle = setTimeout(close, IDLE_MS);
    });
  };
}

function startBatch(repo: Repository, ...flags: string[]) {
  const child = repo.spawn(["cat-file", "--batch", ...flags]);
  child.on("error", (error) => child.stdout.destroy(error));
  child.stderr.resume();
  const objects = splitObjects(child.stdout);
  // A generator answers calls in the order made, so the nth call gets the nth object.
  const next = async (id: string): Promise<Buffer> => {
    const { value } = await objects.next();
    if (value) return value;
    throw new UserError(
      `Git object ${id} is missing from this clone. Run \`git fetch\`, or \`git fsck\` if it persists.`,
    );
  };
  return { child, next };
}

/** Undefined stands for an object that git does not have. */
async function* splitObjects(output: Readable): AsyncGenerator<Buffer | undefined, undefined> {
  let header = "";
  let body: Buffer | undefined;
  let filled = 0;
  for await (const chunk of output as AsyncIterable<Buffer>) {
    for (let offset = 0; offset < chunk.length; ) {
      if (!body) {
        const end = chunk.indexOf(10, offset);
        header += chunk.toString("latin1", offset, end < 0 ? undefined : end);
        if (end < 0) break;
        offset = end + 1;
        const size = header.split(" ")[2];
        header = "";
        if (size === undefined) {
          yield undefined;
          continue;
        }
        // One more byte, for the newline that ends each object.
        body = Buffer.allocUnsafeSlow(Number(size) + 1);
        filled = 0;
      }
      const copied = chunk.copy(body, filled, offset);
      filled += copied;
      offset += copied;
      if (filled < body.length) continue;
      yield body.subarray(0, -1);
      body = undefined;
    }
  }
}
