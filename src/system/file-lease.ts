import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isAlive, thisProcess } from "./process-identity.ts";

const POLL_MS = 200;

/** Gives the function that releases the lease, or nothing while a live process holds it. */
export function tryLease(file: string): (() => void) | undefined {
  const release = () => rmSync(file, { force: true });
  mkdirSync(dirname(file), { recursive: true });
  if (isAbandoned(file)) release();
  try {
    writeFileSync(file, JSON.stringify(thisProcess()), { flag: "wx" });
    return release;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return undefined;
    throw error;
  }
}

/** Runs `work` when the lease is free, or at the time `until` without it: for work that is only wasteful to do twice. */
export async function takeTurn<T>(
  file: string,
  { until, signal }: { until: number; signal: AbortSignal },
  work: () => T | Promise<T>,
): Promise<T> {
  let release = tryLease(file);
  while (!release && Date.now() < until) {
    await sleep(POLL_MS);
    signal.throwIfAborted();
    release = tryLease(file);
  }
  try {
    return await work();
  } finally {
    release?.();
  }
}

function isAbandoned(file: string): boolean {
  try {
    return !isAlive(JSON.parse(readFileSync(file, "utf8")));
  } catch {
    return false;
  }
}
