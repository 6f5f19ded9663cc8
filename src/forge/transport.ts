import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../core/errors.ts";
import { decodeText } from "../core/text.ts";
import { ForgeError } from "./forge.ts";

const ATTEMPTS = 3;
const REQUEST_SECONDS = 120;
/** GitHub asks for a minute's pause when a secondary limit names no time. We wait no longer than that. */
const LONGEST_WAIT_SECONDS = 60;
const MAX_REPLY_BYTES = 128 * 1024 * 1024;
const RATE_LIMIT_TEXT = /secondary rate|rate limit exceeded|abuse detection|submitted too quickly/i;

export interface TransportOptions {
  apiUrl: string;
  token?: string;
  signal?: AbortSignal;
}

interface Reply {
  status: number;
  headers: Headers;
  body: Buffer;
}

export type Transport = (url: string, init?: RequestInit) => Promise<Response>;

/**
 * The `fetch` under every forge client. It alone holds the token, and offers it to the API's origin alone (`fetch`
 * drops it on a redirect elsewhere). A reply is read whole, so one that is cut short is an error and never a short list.
 */
export function openTransport({ apiUrl, token, signal }: TransportOptions): Transport {
  const { origin, host } = new URL(apiUrl);
  // `fetch` would quote such a token in its error.
  if (token && /[^!-~]/.test(token))
    throw new ForgeError("unauthenticated", `The token for ${host} holds a space or a line break. Copy it again.`);
  const cache = new Map<string, Reply>();

  async function exchange(url: string, init: RequestInit, read: boolean): Promise<Reply> {
    const headers = new Headers(init.headers);
    if (token && new URL(url).origin === origin) headers.set("authorization", `Bearer ${token}`);
    const cached = init.method === "GET" ? cache.get(url) : undefined;
    if (cached) headers.set("if-none-match", cached.headers.get("etag") as string);
    const response = await fetch(url, {
      ...init,
      headers,
      // `fetch` would turn a redirected write into a read, whose 200 looks like success.
      redirect: read ? "follow" : "manual",
      signal: AbortSignal.any([AbortSignal.timeout(REQUEST_SECONDS * 1000), ...(signal ? [signal] : [])]),
    });
    const reply = { status: response.status, headers: response.headers, body: await readBody(response) };
    // A full page can be unchanged while a new page follows it, so only a list's last, short page is kept.
    if (init.method === "GET" && response.ok && response.headers.has("etag") && !isFullPage(url, reply))
      cache.set(url, reply);
    return cached && reply.status === 304 ? cached : reply;
  }

  return async (address, init = {}) => {
    const read = isRead(address, init);
    let url = address;
    for (let attempt = 1; ; attempt++) {
      const last = attempt === ATTEMPTS;
      let pause = attempt ** 2 / 4;
      try {
        const reply = await exchange(url, init, read);
        const limited = rateLimitSeconds(reply);
        const moved = URL.parse(reply.headers.get("location") ?? "", url);
        if (limited !== undefined) {
          if (last || limited > LONGEST_WAIT_SECONDS) throw rateLimitError(url, limited, token);
          pause = limited;
        } else if ([307, 308].includes(reply.status) && moved?.origin === origin && !last) url = moved.href;
        else if (reply.status >= 300 && reply.status < 400) throw redirectError(url, reply);
        else if (reply.status < 500 || !read || last) return toResponse(reply, url);
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof ForgeError) throw error;
        if (!read || last) throw unreachableError(url, error);
      }
      await sleep(pause * 1000, undefined, { signal }).catch(() => signal?.throwIfAborted());
    }
  };
}

function isRead(url: string, { method, body }: RequestInit): boolean {
  return method === "GET" || (url.endsWith("/graphql") && String(body).startsWith('{"query":"query'));
}

async function readBody(response: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES)
      throw new ForgeError("rejected", `${new URL(response.url).host} sent over ${MAX_REPLY_BYTES >> 20} MiB at once.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function isFullPage(url: string, { body }: Reply): boolean {
  const size = Number(new URL(url).searchParams.get("per_page"));
  return size > 0 && body[0] === "[".charCodeAt(0) && (JSON.parse(decodeText(body)) as unknown[]).length >= size;
}

function toResponse({ status, headers, body }: Reply, url: string): Response {
  const response = new Response(body.length > 0 ? new Uint8Array(body) : null, { status, headers });
  return Object.defineProperty(response, "url", { value: url });
}

/** Undefined when the reply is no rate limit. GraphQL reports one with a 200. */
function rateLimitSeconds({ status, headers, body }: Reply): number | undefined {
  const spent = headers.get("x-ratelimit-remaining") === "0";
  const limited =
    status === 429 ||
    (status === 403 && spent) ||
    ((status === 403 || status === 422) && RATE_LIMIT_TEXT.test(decodeText(body))) ||
    (status === 200 && /^\{"errors":\[\{"type":"RATE_LIMIT(ED)?"/.test(decodeText(body.subarray(0, 64))));
  if (!limited) return undefined;
  const after = headers.get("retry-after");
  if (after && /^\d+$/.test(after)) return Number(after);
  const reset = Number(headers.get("x-ratelimit-reset"));
  return spent && reset ? Math.max(0, reset - Date.now() / 1000 + 1) : LONGEST_WAIT_SECONDS;
}

function rateLimitError(url: string, seconds: number, token: string | undefined): ForgeError {
  const remedy = `Try again in ${Math.max(1, Math.ceil(seconds / 60))} min${token ? "" : ", or set a token for a higher limit"}`;
  return new ForgeError("rate-limited", `The rate limit of ${new URL(url).host} is used up. ${remedy}.`);
}

function redirectError(url: string, { headers }: Reply): ForgeError {
  return new ForgeError(
    "rejected",
    `${new URL(url).host} redirected a write to ${headers.get("location")}, so it was not sent on. Use the repository's current address.`,
  );
}

function unreachableError(url: string, error: unknown): ForgeError {
  const cause = error instanceof Error && error.cause ? error.cause : error;
  return new ForgeError(
    "unreachable",
    `No answer from ${new URL(url).host} (${messageOf(cause)}). Check the host and the network, then run again.`,
  );
}
