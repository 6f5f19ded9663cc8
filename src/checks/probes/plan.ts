import { type ChangedFile, changedLines, type Hunk, numberedLines } from "../../core/change.ts";
import { groupBy } from "../../core/collections.ts";
import { extensionOf } from "../../graph/languages/languages.ts";
import type { FileEdit } from "../../sandbox/tree-files.ts";
import type { CheckContext } from "../check.ts";
import { mutationsIn } from "./mutations.ts";
import { behaviourOf, endOfCode, parseCode } from "./syntax.ts";

const MAX_HUNK_REVERTS = 6;
const MAX_MUTANTS = 8;
const MAX_FILES = 40;
const MAX_HUNKS_TRIED = 12;

export interface Probe {
  kind: "source" | "hunk" | "mutant";
  /** Completes "when …". */
  what: string;
  path: string;
  line: number;
  snippet?: string;
  /** The edit, as diff lines. */
  shown: string;
  edits: FileEdit[];
}

interface Source {
  file: ChangedFile;
  text: string;
  behaviour: string;
}

/** The changed source files whose behaviour changed. */
export async function changedSources({ subject, trees, graph }: CheckContext): Promise<Source[]> {
  const index = await graph("head");
  // A file that the index left out may be one that brought its parser down.
  const files = subject.change.files.filter(
    ({ kind, path, newBlob }) => kind === "source" && newBlob && (index?.covers(path) ?? true),
  );
  const sources: Source[] = [];
  for (const file of files.toSorted((a, b) => b.added - a.added).slice(0, MAX_FILES)) {
    const [before = "", text = ""] = await Promise.all([
      trees.base.text(file.oldPath ?? file.path),
      trees.head.text(file.path),
    ]);
    const behaviour = await behaviourOf(file.path, text);
    if (behaviour && behaviour !== (await behaviourOf(file.path, before))) sources.push({ file, text, behaviour });
  }
  return sources;
}

/** In the order to try them: the source revert, then mutants and hunk reverts in turn. */
export async function planProbes(context: CheckContext, sources: Source[]): Promise<Probe[]> {
  const hunks = inTurn(await Promise.all(sources.map(hunkReverts))).slice(0, MAX_HUNK_REVERTS);
  const all = inTurn(await Promise.all(sources.map(mutants)));
  const varied = inTurn([...groupBy(all, ({ what }) => what).values()]).slice(0, MAX_MUTANTS);
  const sameAsSource = sources.length === 1 && sources[0]?.file.hunks.length === 1;
  return [await sourceRevert(context, sources[0] as Source), ...inTurn([varied, sameAsSource ? [] : hunks])];
}

function inTurn<Item>(lists: Item[][]): Item[] {
  const longest = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length: longest }, (_, rank) => lists.flatMap((list) => list.slice(rank, rank + 1))).flat();
}

function placeOf(file: ChangedFile, hunk: Hunk) {
  const lines = numberedLines(hunk);
  const first = lines.find(({ sign, text }) => sign === "+" && text.trim()) ?? lines.find(({ sign }) => sign !== " ");
  const undone = lines.flatMap(({ sign, text }) => (sign === " " ? [] : `${sign === "+" ? "-" : "+"}${text}`));
  return {
    path: file.path,
    line: Math.max(1, Math.min(first?.new ?? 1, file.newLength)),
    snippet: first?.sign === "+" ? first.text : undefined,
    shown: undone.slice(0, 30).join("\n"),
  };
}

async function sourceRevert({ subject, trees }: CheckContext, largest: Source): Promise<Probe> {
  const edits: FileEdit[] = [];
  for (const { path, oldPath = path, kind, oldBlob, newBlob } of subject.change.files) {
    if (kind === "test" || kind === "docs" || !(oldBlob || newBlob)) continue;
    edits.push({ path, content: null });
    const before = await trees.base.bytes(oldPath);
    if (!before) continue;
    const [old, current] = path.endsWith(".rs") ? [before.toString(), (await trees.head.text(path)) ?? ""] : [];
    const content =
      old && current ? old.slice(0, endOfCode(path, old)) + current.slice(endOfCode(path, current)) : before;
    // Without the deletion, a file keeps its mode.
    if (oldPath === path) edits.pop();
    edits.push({ path: oldPath, content });
  }
  return {
    kind: "source",
    what: "the change to the source is undone",
    ...placeOf(largest.file, largest.file.hunks[0] as Hunk),
    edits,
  };
}

async function hunkReverts({ file, text, behaviour }: Source): Promise<Probe[]> {
  const probes: Probe[] = [];
  for (const hunk of file.status === "added" ? [] : file.hunks.slice(0, MAX_HUNKS_TRIED)) {
    const old = hunk.lines.flatMap((line) => (line[0] === "+" ? [] : line.slice(1)));
    const lines = text.split(/\r?\n/).toSpliced(hunk.newStart - Number(hunk.newLines > 0), hunk.newLines, ...old);
    const content = lines.join(text.includes("\r\n") ? "\r\n" : "\n");
    const reverted = await behaviourOf(file.path, content);
    if (reverted === undefined || reverted === behaviour) continue;
    probes.push({
      kind: "hunk",
      what: "this hunk is undone",
      ...placeOf(file, hunk),
      edits: [{ path: file.path, content }],
    });
  }
  return probes;
}

async function mutants({ file, text }: Source): Promise<Probe[]> {
  const root = await parseCode(file.path, text);
  const changed = new Set(changedLines(file, "new"));
  const probes: Probe[] = [];
  const mutations = root ? mutationsIn(root, extensionOf(file.path)) : [];
  let [line, counted] = [1, 0];
  for (const { what, node, replacement } of mutations.sort((a, b) => a.node.start - b.node.start)) {
    for (; counted < node.start; counted++) if (text[counted] === "\n") line++;
    if (!changed.has(line)) continue;
    const before = text.slice(text.lastIndexOf("\n", node.start - 1) + 1, node.start);
    const after = /^.*/.exec(text.slice(node.end))?.[0] ?? "";
    const signed = (sign: string, code: string) => (before + code + after).replaceAll("\r", "").replace(/^/gm, sign);
    probes.push({
      kind: "mutant",
      what,
      path: file.path,
      line,
      snippet: /^.*/.exec(before + node.text + after)?.[0],
      shown: `${signed("-", node.text)}\n${signed("+", replacement)}`,
      edits: [{ path: file.path, content: text.slice(0, node.start) + replacement + text.slice(node.end) }],
    });
    if (probes.length === MAX_MUTANTS * 4) break;
  }
  return probes;
}
