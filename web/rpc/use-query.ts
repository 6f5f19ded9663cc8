import { useCallback, useEffect, useState } from "react";
import type { Input, Operation, Output } from "../../src/studio/operations.ts";
import { call, connection } from "./client.ts";

export interface Query<T> {
  data?: T;
  error?: string;
  /** Asks again, and keeps what is shown until the answer comes. */
  reload(): void;
}

/** With no input, nothing is asked. */
export function useQuery<Name extends Operation>(name: Name, input: Input<Name> | undefined): Query<Output<Name>> {
  const key = input && JSON.stringify(input);
  const [attempt, setAttempt] = useState(0);
  const [result, setResult] = useState<{ key: string; data?: Output<Name>; error?: string }>();
  const reload = useCallback(() => {
    setResult((last) => last && { ...last, error: undefined });
    setAttempt((last) => last + 1);
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new attempt is a reason to ask again
  useEffect(() => {
    if (!key) return;
    const request = new AbortController();
    call(name, JSON.parse(key), request.signal).then(
      (data) => setResult({ key, data }),
      (error: Error) => request.signal.aborted || setResult({ key, error: error.message }),
    );
    return () => request.abort();
  }, [name, key, attempt]);

  const online = connection.use() === "online";
  const [wasOnline, setWasOnline] = useState(online);
  if (online !== wasOnline) {
    setWasOnline(online);
    if (online && result?.error) reload();
  }
  return { ...(result?.key === key ? result : {}), reload };
}

/** Calls `reload` when the window regains the focus, and on a timer while it is visible. */
export function useRefresh(reload: () => void, seconds: number): void {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), seconds * 1000);
    addEventListener("focus", reload);
    return () => {
      clearInterval(timer);
      removeEventListener("focus", reload);
    };
  }, [reload, seconds]);
}
