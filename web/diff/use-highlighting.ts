import { useMemo } from "react";
import type { Hunk } from "../../src/core/change.ts";
import type { DiffFile } from "../../src/studio/views.ts";
import { useChange } from "../change/change-context.ts";
import type { Token } from "../code/highlight.worker.ts";
import { grammarFor } from "../code/languages.ts";
import { MOST_HIGHLIGHTED_LINES, useTokens } from "../code/use-tokens.ts";
import { useQuery } from "../rpc/use-query.ts";
import { passagesOf } from "./passages.ts";

export type Highlighting = Record<"old" | "new", Token[][]>;

/** Both sides are highlighted whole, because a hunk may begin inside a comment or a string. */
export function useHighlighting({ path, status, newLength, deleted }: DiffFile, hunks: Hunk[]): Highlighting {
  const { repository, head } = useChange().change;
  const wanted = !!grammarFor(path) && newLength <= MOST_HIGHLIGHTED_LINES;
  const needsSource = wanted && status !== "added" && status !== "deleted";
  const { data, error } = useQuery("source", needsSource ? { repository, commit: head, path } : undefined);
  // A light review has no source; the lines between its hunks are then blank.
  const ready = wanted && (!needsSource || !!data || !!error);
  const sides = useMemo(() => {
    if (!ready) return undefined;
    const everything = [...hunks, undefined].map(() => ({ top: Infinity, bottom: 0 }));
    const lines = passagesOf(hunks, newLength, everything, data?.lines ?? []).flatMap((part) =>
      "lines" in part ? part.lines : [],
    );
    const side = (name: "old" | "new") => lines.filter((line) => line[name]).map(({ text }) => text);
    return { old: deleted > 0 ? side("old") : undefined, new: side("new") };
  }, [ready, hunks, newLength, deleted, data]);
  return { new: useTokens(path, sides?.new), old: useTokens(path, sides?.old) };
}
