import { ada } from "./ada.ts";
import { assembly } from "./assembly.ts";
import { c, cpp, header } from "./c.ts";
import { csharp } from "./csharp.ts";
import { dart } from "./dart.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript, typescript } from "./javascript/javascript.ts";
import { kotlin } from "./kotlin.ts";
import type { Language } from "./language.ts";
import { matlab } from "./matlab.ts";
import { php } from "./php.ts";
import { python } from "./python.ts";
import { r } from "./r.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { swift } from "./swift.ts";
import { zig } from "./zig.ts";

export const LANGUAGES: Language[] = [
  ada,
  assembly,
  c,
  cpp,
  csharp,
  dart,
  go,
  header,
  java,
  javascript,
  kotlin,
  matlab,
  php,
  python,
  r,
  ruby,
  rust,
  swift,
  typescript,
  zig,
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language])),
);

export function extensionOf(path: string): string {
  return /\.[^./]+$/.exec(path)?.[0].toLowerCase() ?? "";
}

export function languageOf(extension: string): Language | undefined {
  return BY_EXTENSION.get(extension);
}
