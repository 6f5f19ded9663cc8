import { EventSourceParserStream } from "eventsource-parser/stream";
import type { Served } from "./serve.ts";

const WATCHES = 100;
const UPDATES = 10;
const ROUNDS = 5;

/** Opens the watches, changes the verdict under them and closes them; a leak shows as a heap that grows by the round. */
export async function measureWatches(studio: Served, review: string) {
  const id = (await studio.call("contractDiffs", { review })).contract[0]?.id as string;
  const heap = async () => Math.round((await studio.heapBytes()) / 1024);
  const open = async () => {
    const body = (await studio.send("watchAxisResults", { review })).body as ReadableStream<Uint8Array>;
    const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
    await events.read();
    return events;
  };
  const rows = [];
  for (let round = 0; round < ROUNDS; round++) {
    const watches = await Promise.all(Array.from({ length: WATCHES }, open));
    let [delivered, slowest] = [0, 0];
    for (let update = 0; update < UPDATES; update++) {
      const start = performance.now();
      const { verdict } = await studio.call("setContractDecision", {
        review,
        id,
        decision: update % 2 ? "reject" : "approve",
      });
      const events = await Promise.all(watches.map((watch) => watch.read()));
      delivered += events.filter(({ value }) => JSON.parse(value?.data ?? "{}").verdict === verdict).length;
      slowest = Math.max(slowest, Math.round(performance.now() - start));
    }
    const whileOpen = await heap();
    await Promise.all(watches.map((watch) => watch.cancel()));
    rows.push({
      delivered: `${delivered} of ${WATCHES * UPDATES}`,
      "slowest update, ms": slowest,
      "heap while open, KiB": whileOpen,
      "after closing": await heap(),
    });
  }
  return rows;
}
