import { ChevronDown, ChevronRight, MessageSquare } from "lucide-react";
import { memo, useState } from "react";
import type { Finding } from "../../src/core/finding.ts";
import type { DiffFile } from "../../src/studio/views.ts";
import { revealHidden } from "../code/tokens.tsx";
import { InlineFinding } from "../review/inline-finding.tsx";
import { Badge, DiffStat } from "../ui/badges.tsx";
import { label, splitPath } from "../ui/format.ts";
import { ROW_HEIGHT } from "./diff-lines.tsx";
import { type Expanded, FileBody } from "./file-body.tsx";
import type { HunkLoader } from "./hunk-loader.ts";
import { NearViewport } from "./near-viewport.tsx";

const HEADER_HEIGHT = 42;
const NOTE_HEIGHT = 44;
const STATUS_TONES = { added: "good", deleted: "bad", renamed: "accent" } as const;

interface Props {
  file: DiffFile;
  loader: HunkLoader;
  split: boolean;
  findings: Finding[];
  viewed: boolean;
  unread: boolean;
  /** Set when a link points at this file; a new object for each visit. */
  target?: { key: string };
  onViewed(file: DiffFile, viewed: boolean): void;
}

export const FileSection = memo(function FileSection(props: Props) {
  const { file, split, viewed, findings, target } = props;
  const [chosen, setChosen] = useState<{ open: boolean; viewed: boolean }>();
  const [expanded, setExpanded] = useState<Expanded>();
  const wanted = !!target?.key || (!viewed && (file.kind !== "generated" || findings.length > 0 || !!target));
  const open = chosen?.viewed === viewed ? chosen.open : wanted;
  const height = file.rows[split ? "split" : "unified"] * ROW_HEIGHT;
  return (
    <section className="file" data-path={file.path}>
      <NearViewport estimate={HEADER_HEIGHT + (open ? height || NOTE_HEIGHT : 0)} force={!!target}>
        <FileHeader {...props} open={open} onToggle={() => setChosen({ open: !open, viewed })} />
        {open && file.note && <p className="file-note">{label(file.note)}</p>}
        {open && height > 0 && <FileBody {...props} height={height} expanded={expanded} onExpand={setExpanded} />}
        {open && height === 0 && (
          <>
            {!file.note && <p className="file-note">{file.kind === "binary" ? "Binary file." : "No line changed."}</p>}
            {findings.map((finding) => (
              <InlineFinding key={finding.id} finding={finding} file={file} located />
            ))}
          </>
        )}
      </NearViewport>
    </section>
  );
});

function FileHeader({
  file,
  findings,
  viewed,
  unread,
  open,
  onToggle,
  onViewed,
}: Props & { open: boolean; onToggle(): void }) {
  const [folder, name] = splitPath(revealHidden(file.path));
  return (
    <div className="file-header">
      <button
        type="button"
        className="icon"
        aria-expanded={open}
        aria-label={`Diff of ${file.path}`}
        onClick={onToggle}
      >
        {open ? <ChevronDown /> : <ChevronRight />}
      </button>
      <h3 className="path clip" title={file.path}>
        <span className="muted">
          {file.oldPath && `${revealHidden(file.oldPath)} → `}
          {folder}
        </span>
        {name}
      </h3>
      {file.status !== "modified" && <Badge tone={STATUS_TONES[file.status]}>{label(file.status)}</Badge>}
      {file.kind === "generated" && <Badge>Generated</Badge>}
      {unread && <Badge tone="warn">Not read by the model</Badge>}
      <span className="spacer" />
      {findings.length > 0 && <Badge icon={MessageSquare}>{findings.length}</Badge>}
      <DiffStat files={[file]} />
      <label className="viewed">
        <input type="checkbox" checked={viewed} onChange={() => onViewed(file, !viewed)} /> Viewed
      </label>
    </div>
  );
}
