import type { Syntax } from "refractor/core";

type Grammar = () => Promise<{ default: Syntax }>;

/** By file extension, file name or a fence's language. Each is a chunk of its own. */
const GRAMMARS: [names: string, load: Grammar][] = [
  ["ada adb ads", () => import("refractor/ada")],
  ["asm s", () => import("refractor/nasm")],
  ["bash sh shell zsh", () => import("refractor/bash")],
  ["c h", () => import("refractor/c")],
  ["cc cpp cxx hh hpp", () => import("refractor/cpp")],
  ["cs csharp", () => import("refractor/csharp")],
  ["css scss less", () => import("refractor/css")],
  ["dart", () => import("refractor/dart")],
  ["diff patch", () => import("refractor/diff")],
  ["dockerfile", () => import("refractor/docker")],
  ["go", () => import("refractor/go")],
  ["html xml svg vue svelte", () => import("refractor/markup")],
  ["java", () => import("refractor/java")],
  ["js cjs mjs jsx javascript", () => import("refractor/jsx")],
  ["json jsonc", () => import("refractor/json")],
  ["kt kts kotlin", () => import("refractor/kotlin")],
  ["m matlab", () => import("refractor/matlab")],
  ["md markdown", () => import("refractor/markdown")],
  ["php", () => import("refractor/php")],
  ["py pyi python", () => import("refractor/python")],
  ["r", () => import("refractor/r")],
  ["rb ruby gemfile rakefile", () => import("refractor/ruby")],
  ["rs rust", () => import("refractor/rust")],
  ["sql", () => import("refractor/sql")],
  ["swift", () => import("refractor/swift")],
  ["toml", () => import("refractor/toml")],
  ["ts cts mts typescript", () => import("refractor/typescript")],
  ["tsx", () => import("refractor/tsx")],
  ["yaml yml", () => import("refractor/yaml")],
  ["zig", () => import("refractor/zig")],
];

export function grammarFor(pathOrLanguage: string): Grammar | undefined {
  const name = pathOrLanguage.toLowerCase().split(/[./]/).pop() ?? "";
  return GRAMMARS.find(([names]) => names.split(" ").includes(name))?.[1];
}
