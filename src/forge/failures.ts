import { shorten } from "../core/text.ts";
import { ForgeError, type ForgeFailure } from "./forge.ts";

export interface Refusal {
  host: string;
  /** As `GET /repos/o/r`. */
  request: string;
  status: number;
  /** The forge's own words. */
  detail: string;
  /** How to supply a token, when there is none; else how to mend the one in use. */
  tokenAdvice: string;
}

export function refusalError({ host, request, status, detail, tokenAdvice }: Refusal): ForgeError {
  const said = `${host} answered ${status} to ${request}: ${shorten(detail.trim().replace(/\.$/, ""), 500)}.`;
  if (status === 401) return new ForgeError("unauthenticated", `${said} ${tokenAdvice}`);
  if (status === 403) return new ForgeError("forbidden", `${said} ${tokenAdvice}`);
  if (status === 404 || status === 410)
    return new ForgeError("not-found", `${said} Check the number and the repository. ${tokenAdvice}`);
  return status >= 500 ? new ForgeError("unreachable", `${said} Run again later.`) : new ForgeError("rejected", said);
}

export function isFailure(error: unknown, ...kinds: ForgeFailure[]): error is ForgeError {
  return error instanceof ForgeError && kinds.includes(error.kind);
}

/** For a request whose refusal is an answer: no such branch, no log to give. */
export function unless<T>(attempt: Promise<T>, ...kinds: ForgeFailure[]): Promise<T | undefined> {
  return attempt.catch((error: unknown) => {
    if (isFailure(error, ...kinds)) return undefined;
    throw error;
  });
}
