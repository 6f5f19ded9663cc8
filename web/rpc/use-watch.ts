import { EventSourceParserStream } from "eventsource-parser/stream";
import { useEffect, useState } from "react";
import type { Input, Output, Watchable } from "../../src/studio/operations.ts";
import { label } from "../ui/format.ts";
import { createStore } from "../ui/store.ts";
import { connection, Refusal, request } from "./client.ts";
import type { Query } from "./use-query.ts";

const RETRY_MS = 1000;

// A browser allows six connections to a host. So a screen holds one watch, and a hidden tab holds none.
const visible = createStore(!document.hidden);
document.addEventListener("visibilitychange", () => visible.set(!document.hidden));

/** Follows an operation's value, and reconnects by itself. */
export function useWatch<Name extends Watchable>(name: Name, input: Input<Name>): Query<Output<Name>> {
  const key = JSON.stringify(input);
  const active = visible.use();
  const [attempt, setAttempt] = useState(0);
  const [result, setResult] = useState<{ data?: Output<Name>; error?: string }>({});

  useEffect(() => {
    if (!active) return;
    const watch = new AbortController();
    let retry: number | undefined;
    const follow = async () => {
      for await (const next of values<Output<Name>>(`watch${label(name)}`, key, watch.signal)) {
        setResult((last) => ({ data: keepEqualParts(last.data, next) }));
      }
    };
    const ended = (error?: unknown) => {
      if (watch.signal.aborted) return;
      if (error instanceof Refusal) setResult((last) => ({ ...last, error: error.message }));
      else connection.set("offline");
      retry = window.setTimeout(() => setAttempt(attempt + 1), RETRY_MS);
    };
    follow().then(ended, ended);
    return () => {
      watch.abort();
      clearTimeout(retry);
    };
  }, [name, key, active, attempt]);
  return { ...result, reload: () => setAttempt(attempt + 1) };
}

async function* values<T>(name: string, input: string, signal: AbortSignal): AsyncGenerator<T> {
  const { body } = await request(name, JSON.parse(input), signal);
  const events = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  for (let next = await events?.read(); next?.value; next = await events?.read()) {
    const value = JSON.parse(next.value.data);
    if (next.value.event === "error") throw new Refusal(value.message);
    yield value;
  }
}

/** A part that did not change keeps its identity, so that what is drawn from it is left alone. */
function keepEqualParts<T extends object>(last: T | undefined, next: T): T {
  for (const part of Object.keys(next) as (keyof T)[]) {
    if (last && JSON.stringify(last[part]) === JSON.stringify(next[part])) next[part] = last[part];
  }
  return next;
}
