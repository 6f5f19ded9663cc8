import { APICallError } from "ai";
import { messageOf } from "../../core/errors.ts";
import { shorten } from "../../core/text.ts";
import type { ApiModel } from "./providers.ts";

const MAX_WAIT_MS = 120_000;
const TOO_LONG =
  /context.{0,20}(length|size|window)|prompt is too long|too many tokens|input token count|request_too_large|range of input length/i;
const OUT_OF_CREDIT = /insufficient_quota|credit balance/i;
// Google answers a bad key with 400.
const BAD_KEY = /API key not valid|API_KEY_INVALID/;

export interface RequestFailure {
  /** `passing` is worth a retry; `fatal` dooms every other task too. */
  kind: "passing" | "refused" | "too-long" | "fatal";
  message: string;
  /** What the server asked for with Retry-After. */
  waitMs?: number;
}

export function classifyFailure(error: unknown, { keyVariable, endpoint }: ApiModel): RequestFailure {
  const raw = error instanceof Error ? messageOf(error) : JSON.stringify(error);
  const said = shorten(endpoint.apiKey ? raw.replaceAll(endpoint.apiKey, "[key]") : raw, 300).replace(/\.$/, "");
  if (!APICallError.isInstance(error)) return { kind: TOO_LONG.test(said) ? "too-long" : "passing", message: said };
  const { statusCode: status, responseBody = "", responseHeaders = {} } = error;
  const message = status
    ? `HTTP ${status}: ${said}`
    : `${said}. Check that the server is running and the base URL is right`;
  if (status === 401 || status === 403 || BAD_KEY.test(responseBody)) {
    return { kind: "fatal", message: `The model's server refused the key (${message}). Check ${keyVariable}` };
  }
  if (status === 402 || OUT_OF_CREDIT.test(responseBody))
    return { kind: "fatal", message: `${message}. Add credit to the account` };
  if (status === 404) return { kind: "fatal", message: `${message}. Check the model's name and the base URL` };
  if (status === 413 || (status !== 429 && TOO_LONG.test(`${said} ${responseBody}`))) {
    return { kind: "too-long", message: `${message}. Set contextWindow in your settings to the model's window` };
  }
  const waitMs = requestedWait(responseHeaders);
  if (waitMs && waitMs > MAX_WAIT_MS) {
    return {
      kind: "fatal",
      message: `${message}. The server asks to wait ${Math.ceil(waitMs / 1000)} s; review again then`,
    };
  }
  return { kind: error.isRetryable || (status ?? 0) < 400 ? "passing" : "refused", message, waitMs };
}

/** Retry-After holds seconds or a date. */
function requestedWait({ "retry-after": after }: Record<string, string>): number | undefined {
  if (!after) return undefined;
  const wait = Number.isNaN(Number(after)) ? Date.parse(after) - Date.now() : Number(after) * 1000;
  return wait >= 0 ? wait : undefined;
}
