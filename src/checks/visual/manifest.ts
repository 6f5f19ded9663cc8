import { posix } from "node:path";
import { z } from "zod";
import { shorten } from "../../core/text.ts";
import type { CommandResult } from "../../sandbox/bounded-process.ts";
import { readInside, readTextInside } from "../../sandbox/tree-files.ts";
import type { Render } from "./renderer.ts";

/** What a harness writes last, as `renders.json`. The image of entry N is `N.png` beside it. */
const Manifest = z.array(
  z.object({ key: z.string(), name: z.string(), path: z.string().optional(), error: z.string().nullish() }),
);
export type Manifest = z.infer<typeof Manifest>;

/** Undefined when the harness did not get as far as a manifest. */
export async function readRenders(treeFolder: string, output: string): Promise<Render[] | undefined> {
  const entries = parseManifest(await readTextInside(treeFolder, posix.join(output, "renders.json")));
  if (!entries) return undefined;
  const renders: Render[] = [];
  for (const [index, { error, ...entry }] of entries.entries()) {
    const image = error ? undefined : await readInside(treeFolder, posix.join(output, `${index}.png`));
    renders.push(image ? { ...entry, image } : { ...entry, error: oneLine(error || "it left no image") });
  }
  return renders;
}

function parseManifest(text = ""): Manifest | undefined {
  try {
    return Manifest.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Why a command failed, in a line: from its first mention of an error, or else its end. */
export function whyFailed({ stopped, output, exitCode }: CommandResult): string {
  if (stopped) return stopped === "time" ? "it ran out of time" : "it printed too much";
  const lines = output
    .split("\n")
    .map((line) => line.replace(/^[\s│■▲◇●┌└]+/, "").trim())
    .filter(Boolean);
  const first = lines.findIndex((line) => /error\b|\bfailed\b|not found/i.test(line));
  return oneLine((first < 0 ? lines.slice(-3) : lines.slice(first, first + 4)).join(" ")) || `exit code ${exitCode}`;
}

function oneLine(text: string): string {
  return shorten(text.replace(/\s+/g, " ").trim(), 300);
}
