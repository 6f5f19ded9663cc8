import { Fragment, useMemo } from "react";
import type { Finding } from "../../src/core/finding.ts";
import type { DiffFile } from "../../src/studio/views.ts";
import { type Span, Tokens } from "../code/tokens.tsx";
import { InlineFinding } from "../review/inline-finding.tsx";
import { chunks } from "../ui/format.ts";
import { changedSpans } from "./changed-spans.ts";
import { NearViewport } from "./near-viewport.tsx";
import { type Line, type Pair, pairLines } from "./passages.ts";
import type { Highlighting } from "./use-highlighting.ts";

export const ROW_HEIGHT = 20;
const BLOCK_ROWS = 60;
const SIDES = ["old", "new"] as const;

interface Props {
  file: DiffFile;
  highlighting: Highlighting;
  split: boolean;
  /** By `lineKey`. */
  findings: Map<string, Finding[]>;
  /** The `lineKey` that a link points at. */
  target?: string;
}

export function lineKey(side: "old" | "new", line: number | string): string {
  return `${side}:${line}`;
}

export function keysOf(line?: Line): string[] {
  return SIDES.flatMap((side) => (line?.[side] ? [lineKey(side, line[side])] : []));
}

export function DiffLines({ lines, ...props }: Props & { lines: Line[] }) {
  const pairs = useMemo(() => pairLines(lines), [lines]);
  const rows = useMemo(
    () =>
      props.split
        ? pairs
        : lines.map((line): Pair => ({ old: line.old ? line : undefined, new: line.new ? line : undefined })),
    [lines, pairs, props.split],
  );
  const partners = useMemo(() => new Map(pairs.flatMap((pair) => SIDES.map((side) => [pair[side], pair]))), [pairs]);
  return chunks(rows, BLOCK_ROWS).map((block) => (
    <NearViewport
      key={keysOf(block[0]?.new ?? block[0]?.old)[0]}
      estimate={block.length * ROW_HEIGHT}
      force={
        rows.length <= BLOCK_ROWS ||
        (!!props.target && block.some((row) => rowKeys(row).includes(props.target as string)))
      }
    >
      <Block rows={block} partners={partners} {...props} />
    </NearViewport>
  ));
}

function rowKeys(row: Pair): string[] {
  return [...new Set([...keysOf(row.old), ...keysOf(row.new)])];
}

function Block({
  rows,
  partners,
  file,
  highlighting,
  split,
  findings,
  target,
}: Props & { rows: Pair[]; partners: Map<Line | undefined, Pair> }) {
  const tokensOf = (line: Line) =>
    line.new ? highlighting.new[line.new - 1] : highlighting.old[(line.old as number) - 1];
  const changed = (line: Line): Span | undefined => {
    const pair = partners.get(line);
    if (line.kind === "context" || !pair?.old || !pair.new) return undefined;
    return changedSpans(pair.old.text, pair.new.text)?.[line === pair.old ? 0 : 1];
  };
  const code = (line?: Line) => (
    <span className={`code ${line?.kind ?? "absent"}`}>
      {line && <Tokens line={line.text} tokens={tokensOf(line)} changed={changed(line)} />}
    </span>
  );
  const number = (side: "old" | "new", line?: Line) => (
    <span className={`number ${line?.kind ?? "absent"}`} data-number={line?.[side]} />
  );

  return rows.map((row) => {
    const keys = rowKeys(row);
    const line = row.new ?? row.old;
    const targeted = target !== undefined && keys.includes(target);
    return (
      <Fragment key={keys[0]}>
        <div className={split ? "line split" : "line"} data-target={targeted || undefined}>
          {number("old", split ? row.old : line)}
          {split && code(row.old)}
          {number("new", split ? row.new : line)}
          {code(split ? row.new : line)}
        </div>
        {keys
          .flatMap((key) => findings.get(key) ?? [])
          .map((finding) => (
            <InlineFinding key={finding.id} finding={finding} file={file} />
          ))}
      </Fragment>
    );
  });
}
