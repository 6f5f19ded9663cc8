import { hostname } from "node:os";

export interface ProcessIdentity {
  pid: number;
  host: string;
}

export function thisProcess(): ProcessIdentity {
  return { pid: process.pid, host: hostname() };
}

/** A process on another machine cannot be asked, so it counts as alive. */
export function isAlive({ pid, host }: ProcessIdentity): boolean {
  if (host !== hostname()) return true;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
