import { FileCheck2, SearchX } from "lucide-react";
import { type PointerEvent, useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { Finding } from "../../src/core/finding.ts";
import type { ChangeView, DiffFile, Status } from "../../src/studio/views.ts";
import { useChange } from "../change/change-context.ts";
import { step, useKeys } from "../ui/keys.ts";
import { layout, saveLayout } from "../ui/layout.ts";
import { Prose } from "../ui/prose.tsx";
import { Link, route, within } from "../ui/route.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { Empty } from "../ui/states.tsx";
import { lineKey } from "./diff-lines.tsx";
import { type FileGroup, FileList } from "./file-list.tsx";
import { FileSection } from "./file-section.tsx";
import { holdInView } from "./hold-in-view.ts";
import { hunkLoader } from "./hunk-loader.ts";
import { DrawAll } from "./near-viewport.tsx";
import { sectionOf, usePresentFile } from "./use-present-file.ts";
import { useViewed } from "./use-viewed.ts";

const DRAW_ALL_ROWS = 2000;
const DRAW_ALL_AFTER_MS = 1000;
const NO_FINDINGS: Finding[] = [];

export function DiffTab(props: { viewed: Status["viewed"] }) {
  const { named, change, review } = useChange();
  const { repository, head } = change;
  const { split = false } = layout.use();
  const [filter, setFilter] = useState("");
  const filterField = useRef<HTMLInputElement>(null);
  const loader = useMemo(() => hunkLoader({ ...named, repository, head }), [named, repository, head]);
  const groups = useMemo(() => groupFiles(change, filter), [change, filter]);
  // Line numbers of another head would point at the wrong code.
  const current = review?.head === head ? review : null;
  const findings = useMemo(() => findingsByFile(change, current?.findings ?? []), [change, current]);
  const unread = useMemo(
    () =>
      new Set(current?.model ? current.files.filter((file) => file.coverage === "unread").map(({ path }) => path) : []),
    [current],
  );
  const { viewed, setViewed } = useViewed(props.viewed);
  const drawAll = useDrawAll(change);

  const files = groups.flatMap((group) => group.files);
  const [present, setPresent] = usePresentFile();
  const index = Math.max(
    0,
    files.findIndex(({ path }) => path === present),
  );
  const show = useCallback(
    (path?: string) => {
      if (path) holdInView(sectionOf(path));
      setPresent(path);
    },
    [setPresent],
  );
  const place = route.use();
  const target = useMemo(
    () => ({ key: place.line ? lineKey(place.side === "old" ? "old" : "new", place.line) : "" }),
    [place],
  );
  useEffect(() => {
    if (place.file && !document.querySelector("[data-target]")) show(place.file);
  }, [place, show]);
  const markViewed = useCallback(
    (file: DiffFile, value: boolean) => {
      // The file folds up, so what follows it must not jump out of sight.
      if ((sectionOf(file.path)?.getBoundingClientRect().top ?? 0) < 0) show(file.path);
      setViewed(file, value);
    },
    [show, setViewed],
  );
  useKeys({
    j: () => show(step(files, index, 1)?.path),
    k: () => show(step(files, index, -1)?.path),
    v: () => files[index] && markViewed(files[index], !viewed.has(files[index].path)),
    s: () => saveLayout({ split: !split }),
    "/": () => filterField.current?.focus(),
  });

  if (change.files.length === 0) return <Empty icon={FileCheck2} title="Nothing has changed" />;
  return (
    <>
      <div className="toolbar">
        <input
          ref={filterField}
          type="search"
          aria-label="Filter files"
          placeholder="Filter files"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <span className="spacer" />
        <progress aria-label="Files viewed" value={viewed.size} max={change.files.length} />
        <span className="muted">
          {viewed.size} of {change.files.length.toLocaleString("en")} viewed
        </span>
        <Segmented
          name="Diff layout"
          options={["unified", "split"]}
          value={split ? "split" : "unified"}
          onChange={(value) => saveLayout({ split: value === "split" })}
        />
      </div>
      <div className="diff-layout">
        <FileList groups={groups} present={files[index]?.path} viewed={viewed} findings={findings} />
        <div className="diff" onPointerDown={noteSide}>
          {groups.length === 0 && <Empty icon={SearchX} title="No file matches the filter" />}
          <DrawAll value={drawAll}>
            {groups.map(({ cohort, rank, files }) => (
              <div key={cohort.key} className="cohort-files">
                <h2>
                  <span className="rank">{rank}</span>
                  <Link to={within({ tab: "cohorts", cohort: cohort.key })}>{cohort.title}</Link>
                  <small className="clip">
                    <Prose text={cohort.reason} />
                  </small>
                </h2>
                {files.map((file) => (
                  <FileSection
                    key={`${file.path} ${file.digest}`}
                    file={file}
                    loader={loader}
                    split={split}
                    findings={findings.get(file.path) ?? NO_FINDINGS}
                    viewed={viewed.has(file.path)}
                    unread={unread.has(file.path)}
                    target={file.path === place.file ? target : undefined}
                    onViewed={markViewed}
                  />
                ))}
              </div>
            ))}
          </DrawAll>
        </div>
      </div>
    </>
  );
}

function noteSide({ currentTarget, clientX }: PointerEvent<HTMLElement>): void {
  const { left, width } = currentTarget.getBoundingClientRect();
  currentTarget.dataset.selecting = clientX < left + width / 2 ? "old" : "new";
}

function groupFiles({ files, cohorts }: ChangeView, filter: string): FileGroup[] {
  const matching = files.filter(({ path }) => path.toLowerCase().includes(filter.trim().toLowerCase()));
  const byPath = new Map(matching.map((file) => [file.path, file]));
  return cohorts
    .map((cohort, index) => ({
      cohort,
      rank: index + 1,
      files: cohort.files.flatMap((path) => byPath.get(path) ?? []),
    }))
    .filter((group) => group.files.length > 0);
}

function findingsByFile({ files }: ChangeView, findings: Finding[]): Map<string, Finding[]> {
  const renames = new Map(files.map(({ oldPath, path }) => [oldPath, path]));
  const byFile = new Map<string, Finding[]>();
  for (const finding of findings) {
    const paths = finding.locations.map(({ path, side }) => (side === "old" && renames.get(path)) || path);
    for (const path of new Set(paths)) byFile.set(path, [...(byFile.get(path) ?? []), finding]);
  }
  return byFile;
}

/** A small diff is drawn whole once its first screen is up. */
function useDrawAll({ files }: ChangeView): boolean {
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), DRAW_ALL_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    settled &&
    files.reduce((rows, file) => rows + 2 + (file.kind === "generated" ? 0 : file.rows.unified), 0) <= DRAW_ALL_ROWS
  );
}
