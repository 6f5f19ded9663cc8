import { availableParallelism } from "node:os";
import { readBlobs } from "../../git/blobs.ts";
import type { Repository } from "../../git/repository.ts";
import type { Language } from "../languages/language.ts";
import { type ParseAnswer, ParserProcess } from "./parser-process.ts";

export interface SourceBlob {
  /** The blob's id and the file's extension: all that its facts depend on. */
  key: string;
  blob: string;
  size: number;
  extension: string;
  language: Language;
}

// About half a second of work. For less, one more process costs more to start and warm up than it saves.
const BYTES_PER_PROCESS = { script: 3_000_000, grammar: 500_000 };
const BACKLOG = 16;

/** Parses on as many cores as the work is worth. */
export async function parseBlobs(
  repo: Repository,
  blobs: SourceBlob[],
  onAnswer: (blob: SourceBlob, answer: ParseAnswer) => void,
  signal?: AbortSignal,
): Promise<void> {
  const flagsOf = (blob: SourceBlob) => blob.language.grammar?.engineFlag;
  for (const flag of new Set(blobs.map(flagsOf))) {
    signal?.throwIfAborted();
    const group = blobs.filter((blob) => flagsOf(blob) === flag);
    const worth = group.reduce(
      (sum, { size, language }) => sum + size / BYTES_PER_PROCESS[language.grammar ? "grammar" : "script"],
      0,
    );
    const length = Math.max(1, Math.min(Math.ceil(worth), availableParallelism(), group.length));
    const parsers = Array.from({ length }, () => ParserProcess.take(flag));
    const queue = readBlobs(
      repo,
      group.map(({ blob }) => blob),
    );
    let next = 0;
    const feed = async (parser: ParserProcess) => {
      // A generator answers calls in the order made, so the nth call gets the nth blob.
      for (let blob = group[next++]; blob; blob = group[next++]) {
        const { value } = await queue.next();
        if (!value) return;
        const answer = await parser.parse({ extension: blob.extension, bytes: value[1] });
        signal?.throwIfAborted();
        onAnswer(blob, answer);
      }
    };
    const close = () => {
      next = group.length;
      for (const parser of parsers) parser.close();
    };
    signal?.addEventListener("abort", close);
    try {
      await Promise.all(Array.from({ length: BACKLOG }, () => parsers.map(feed)).flat());
      // After much work, a process holds memory that resolving needs.
      if (worth < 1) parsers.pop()?.keepAsSpare();
    } finally {
      signal?.removeEventListener("abort", close);
      close();
      await queue.return(undefined);
    }
  }
}
