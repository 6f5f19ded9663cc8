import { ArrowDownFromLine, ArrowUpFromLine, UnfoldVertical } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import type { Hunk } from "../../src/core/change.ts";
import type { Finding } from "../../src/core/finding.ts";
import type { DiffFile } from "../../src/studio/views.ts";
import { useChange } from "../change/change-context.ts";
import { InlineFinding } from "../review/inline-finding.tsx";
import { call, connection } from "../rpc/client.ts";
import { plural } from "../ui/format.ts";
import { Failure } from "../ui/states.tsx";
import { ActionButton } from "../ui/toasts.tsx";
import { DiffLines, keysOf, lineKey } from "./diff-lines.tsx";
import { holdInView } from "./hold-in-view.ts";
import type { HunkLoader } from "./hunk-loader.ts";
import { type Expansions, type Gap, passagesOf } from "./passages.ts";
import { useHighlighting } from "./use-highlighting.ts";

const EXPAND_LINES = 20;

/** Kept by the file's section, so that it outlives scrolling away. */
export interface Expanded {
  source: string[];
  gaps: Expansions;
}

interface Props {
  file: DiffFile;
  loader: HunkLoader;
  split: boolean;
  findings: Finding[];
  target?: { key: string };
  height: number;
  expanded?: Expanded;
  onExpand(expanded: Expanded): void;
}

export function FileBody(props: Props) {
  const { file, loader } = props;
  const hunks = loader.loaded.get(file.path);
  const [attempt, setAttempt] = useState<{ error?: string }>({});
  const waiting = connection.use() === "online" && !hunks && !attempt.error;
  useEffect(() => {
    if (!waiting) return;
    loader.load(file.path).then(
      () => setAttempt({}),
      (error: Error) => setAttempt({ error: error.message }),
    );
  }, [loader, file.path, waiting]);
  if (hunks) return <Hunks {...props} hunks={hunks} />;
  if (attempt.error) return <Failure message={attempt.error} retry={() => setAttempt({})} />;
  return <div className="skeleton" style={{ height: props.height }} />;
}

function Hunks({ file, hunks, split, findings, target, expanded, onExpand }: Props & { hunks: Hunk[] }) {
  const { repository, head } = useChange().change;
  const passages = useMemo(
    () => passagesOf(hunks, file.newLength, expanded?.gaps ?? {}, expanded?.source ?? []),
    [hunks, file.newLength, expanded],
  );
  const highlighting = useHighlighting(file, hunks);
  const placed = useMemo(() => {
    const shown = new Set(
      findings.length > 0 ? passages.flatMap((part) => ("lines" in part ? part.lines.flatMap(keysOf) : [])) : [],
    );
    return placeFindings(findings, file, shown);
  }, [findings, passages, file]);

  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (target) holdInView(element.current?.querySelector("[data-target]"), "center");
  }, [target]);

  const expand = async ({ index }: Gap, top: number, bottom: number) => {
    const source = expanded?.source ?? (await call("source", { repository, commit: head, path: file.path })).lines;
    const shown = expanded?.gaps[index] ?? { top: 0, bottom: 0 };
    onExpand({ source, gaps: { ...expanded?.gaps, [index]: { top: shown.top + top, bottom: shown.bottom + bottom } } });
  };
  return (
    <div ref={element} className="hunks">
      {placed.get("")?.map((finding) => (
        <InlineFinding key={finding.id} finding={finding} file={file} located />
      ))}
      {passages.map((part) =>
        "gap" in part ? (
          <GapRow key={part.gap.index} gap={part.gap} expand={(top, bottom) => expand(part.gap, top, bottom)} />
        ) : (
          <DiffLines
            key={keysOf(part.lines[0])[0]}
            file={file}
            lines={part.lines}
            highlighting={highlighting}
            split={split}
            findings={placed}
            target={target?.key}
          />
        ),
      )}
    </div>
  );
}

/** Each finding under the last shown line of its first location here; under "" when none is shown. */
function placeFindings(findings: Finding[], file: DiffFile, shown: Set<string>): Map<string, Finding[]> {
  const placed = new Map<string, Finding[]>();
  for (const finding of findings) {
    const candidates = finding.locations
      .filter(({ path }) => path === file.path || path === file.oldPath)
      .flatMap(({ side, line, endLine = line }) => [lineKey(side, endLine), lineKey(side, line)]);
    const key = candidates.find((candidate) => shown.has(candidate)) ?? "";
    placed.set(key, [...(placed.get(key) ?? []), finding]);
  }
  return placed;
}

function GapRow({ gap, expand }: { gap: Gap; expand(top: number, bottom: number): Promise<void> }) {
  const long = gap.hidden > EXPAND_LINES;
  return (
    <div className="gap">
      <span className="gap-buttons">
        {long && !gap.first && (
          <ActionButton aria-label="Show more lines below" run={() => expand(EXPAND_LINES, 0)}>
            <ArrowDownFromLine />
          </ActionButton>
        )}
        {long && !gap.last && (
          <ActionButton aria-label="Show more lines above" run={() => expand(0, EXPAND_LINES)}>
            <ArrowUpFromLine />
          </ActionButton>
        )}
      </span>
      <ActionButton run={() => expand(gap.hidden, 0)}>
        <UnfoldVertical /> {plural(gap.hidden, "unchanged line")}
      </ActionButton>
    </div>
  );
}
