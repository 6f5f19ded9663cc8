import { useEffect, useState } from "react";
import type { Token } from "./highlight.worker.ts";
import { grammarFor } from "./languages.ts";

export const MOST_HIGHLIGHTED_LINES = 20_000;
const NO_TOKENS: Token[][] = [];

interface Job {
  language: string;
  lines: string[];
  done(tokens: Token[][]): void;
}

// The worker gets one job at a time, so that code which has scrolled away can be dropped from the queue.
const queue = new Set<Job>();
let worker: Worker | undefined;
let busy = false;

function work(): void {
  const [job] = queue;
  if (busy || !job) return;
  busy = true;
  worker ??= new Worker("/highlight.js", { type: "module" });
  worker.onmessage = ({ data }) => {
    if (queue.delete(job)) job.done(data);
    busy = false;
    work();
  };
  worker.postMessage({ language: job.language, lines: job.lines });
}

/** Each line's tokens, once they are ready. `language` is a file's path or a language's name. */
export function useTokens(language: string | undefined, lines: string[] | undefined): Token[][] {
  const [result, setResult] = useState<{ lines: string[]; tokens: Token[][] }>();
  useEffect(() => {
    if (!language || !grammarFor(language) || !lines?.length || lines.length > MOST_HIGHLIGHTED_LINES) return;
    const job: Job = { language, lines, done: (tokens) => setResult({ lines, tokens }) };
    queue.add(job);
    work();
    return () => void queue.delete(job);
  }, [language, lines]);
  return result && result.lines === lines ? result.tokens : NO_TOKENS;
}
