import type { ChangedFile } from "../../core/change.ts";

/** A domain dominates when this share of the added source lines speak of it. */
const DOMINANT_SHARE = 0.12;

const DOMAINS: Record<string, RegExp> = {
  concurrency:
    /\b(mutex|r?w?lock|unlock|atomic|semaphore|thread|synchronized|waitgroup|chan|go func|asyncio|abort|race)\b/i,
  "databases and migrations":
    /\b(select .* from|insert into|update .* set|alter table|create (table|index)|transaction|rollback|migration|cursor)\b/i,
  "HTTP and URLs":
    /\b(headers?|cookies?|redirect|status ?code|content-type|cors|url|uri|search ?params|query ?string)\b/i,
  "authentication and cryptography":
    /\b(jwt|oauth|password|session|csrf|hmac|cipher|nonce|signature|encrypt|decrypt|credentials?)\b/i,
  "parsing and text encoding":
    /\b(parse[rd]?|lexer|tokeni[sz]e|un ?escape|escape|encode|decode|utf|charset|regexp?)\b/i,
  "dates and time": /\b(time ?zone|utc|date ?time|timestamp|duration|calendar|epoch)\b/i,
  "files and processes":
    /\b(mkdir|unlink|symlink|chmod|rename|spawn|subprocess|stdin|stdout|sigterm|(read|write) ?file)\b/i,
  "user-interface state": /\b(use (state|effect|memo|ref|callback)|set state|on (click|change)|render|aria|dispose)\b/i,
};

const WRAPPER =
  /wrap|proxy|delegat|decorat|adapter|facade|middleware|intercept|forward|__getattr__|method_missing|\bsuper\b|\binner\b/i;

function addedSourceLines(files: ChangedFile[]): string[] {
  return files.flatMap(({ kind, hunks }) =>
    kind === "source" ? hunks.flatMap(({ lines }) => lines.filter((line) => line[0] === "+")) : [],
  );
}

/** Most dominant first. */
export function dominantDomains(files: ChangedFile[]): string[] {
  const lines = addedSourceLines(files).map((line) => line.slice(0, 300).replace(/([a-z])([A-Z])|_/g, "$1 $2"));
  return Object.entries(DOMAINS)
    .map(([domain, pattern]) => ({ domain, share: lines.filter((line) => pattern.test(line)).length / lines.length }))
    .filter(({ share }) => share >= DOMINANT_SHARE)
    .sort((a, b) => b.share - a.share)
    .map(({ domain }) => domain);
}

export function touchesWrapper(files: ChangedFile[]): boolean {
  return files.some(
    ({ kind, path, hunks }) =>
      kind === "source" && (WRAPPER.test(path) || hunks.some(({ lines }) => lines.some((line) => WRAPPER.test(line)))),
  );
}
