import { useEffect, useReducer } from "react";
import { grammarFor } from "./languages.ts";
import type { Tokenize } from "./tokenize.ts";

const plain: Tokenize = (lines) => lines.map((text) => [{ text }]);
const loaded = new Map<unknown, Tokenize>();

/** Gives plain text until the language has loaded, and for a language that has no grammar. */
export function useTokenizer(pathOrLanguage = ""): Tokenize {
  const grammar = grammarFor(pathOrLanguage);
  const [, redraw] = useReducer((draws: number) => draws + 1, 0);
  const tokenize = loaded.get(grammar);
  useEffect(() => {
    if (!grammar || tokenize) return;
    Promise.all([import("./tokenize.ts"), grammar[1]()]).then(
      ([{ tokenizer }, syntax]) => {
        if (!loaded.has(grammar)) loaded.set(grammar, tokenizer(syntax.default));
        redraw();
      },
      () => {},
    );
  }, [grammar, tokenize]);
  return tokenize ?? plain;
}
