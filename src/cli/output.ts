import { UserError } from "../core/errors.ts";
import { printable } from "../core/text.ts";

export const EXIT = { done: 0, failed: 1, gate: 3, waiting: 4 } as const;

/** Results go to standard output. The caller makes outside text `printable`. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function printNote(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function printError(error: unknown): void {
  if (error instanceof UserError) printNote(`onus: ${error.message}`);
  else
    printNote(
      `onus: unexpected error. Please report it with this text:\n${error instanceof Error ? error.stack : error}`,
    );
}

/** Aborts on Ctrl-C and SIGTERM, so that child processes are ended first. A second signal ends us at once. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"])
    process.once(name, () => controller.abort(new UserError(`Stopped by ${name}.`)));
  return controller.signal;
}
