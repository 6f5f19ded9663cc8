import { go } from "./go.ts";
import { javascript, typescript } from "./javascript/javascript.ts";
import type { Language } from "./language.ts";
import { python } from "./python.ts";

export const LANGUAGES: Language[] = [go, javascript, python, typescript];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language])),
);

export function extensionOf(path: string): string {
  return /\.[^./]+$/.exec(path)?.[0].toLowerCase() ?? "";
}

export function languageOf(extension: string): Language | undefined {
  return BY_EXTENSION.get(extension);
}
