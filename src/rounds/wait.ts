import { setTimeout as sleep } from "node:timers/promises";
import { GRACE_MS, type Reading } from "./judge-round.ts";
import type { BotRound } from "./round.ts";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;

interface Waiting {
  timeoutMs: number;
  signal?: AbortSignal;
  note(text: string): void;
}

/** Reads until no bot is running, and each has either spoken on the head or let five minutes pass. */
export async function waitUntilSettled<Result extends { reading: Reading }>(
  read: () => Promise<Result>,
  { timeoutMs, signal, note }: Waiting,
): Promise<Result & { timedOut: boolean }> {
  const deadline = Date.now() + timeoutMs;
  let seen: { head: string; at: number } | undefined;
  let announced = "";
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    const result = await read();
    const { head, bots } = result.reading;
    if (seen && seen.head !== head)
      note(`The head moved to ${head.slice(0, 10)}. Verdicts on ${seen.head.slice(0, 10)} no longer count.`);
    if (seen?.head !== head) seen = { head, at: Date.now() };
    const early = Date.now() - seen.at < GRACE_MS;
    const awaited = bots.filter((bot) => bot.state === "running" || (early && mayYetBegin(bot)));
    if (awaited.length === 0 && (bots.length > 0 || !early)) return { ...result, timedOut: false };
    if (Date.now() >= deadline) return { ...result, timedOut: true };
    const status = `Waiting for ${awaited.map(({ name, state }) => `${name} (${state})`).join(", ") || "a bot to appear"}.`;
    if (status !== announced) note(status);
    announced = status;
    await sleep(Math.min(pause, deadline - Date.now()), undefined, { signal }).catch(() => signal?.throwIfAborted());
  }
}

function mayYetBegin({ state, commit }: BotRound): boolean {
  return ["silent", "stale", "unconfirmed"].includes(state) || (state === "unrecognised" && !commit);
}
