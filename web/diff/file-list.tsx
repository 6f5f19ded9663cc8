import { memo, useEffect, useRef } from "react";
import type { Cohort } from "../../src/core/cohort.ts";
import type { Finding } from "../../src/core/finding.ts";
import type { DiffFile } from "../../src/studio/views.ts";
import { revealHidden } from "../code/tokens.tsx";
import { splitPath } from "../ui/format.ts";
import { Link, within } from "../ui/route.tsx";

export interface FileGroup {
  cohort: Cohort;
  rank: number;
  files: DiffFile[];
}

interface Props {
  groups: FileGroup[];
  present?: string;
  viewed: Set<string>;
  findings: Map<string, Finding[]>;
}

export function FileList({ groups, present, viewed, findings }: Props) {
  const list = useRef<HTMLElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: follows the entry that `present` marks
  useEffect(() => {
    const [box, entry] = [list.current, list.current?.querySelector<HTMLElement>("[aria-current=true]")];
    if (!box || !entry) return;
    const offset = entry.getBoundingClientRect().top - box.getBoundingClientRect().top;
    if (offset < 0 || offset > box.clientHeight - entry.offsetHeight) box.scrollTop += offset - box.clientHeight / 2;
  }, [present]);
  return (
    <nav ref={list} className="file-list" aria-label="Files">
      {groups.map(({ cohort, rank, files }) => (
        <div key={cohort.key}>
          <p className="group-title" title={cohort.title}>
            <span className="rank">{rank}</span> <span className="clip">{cohort.title}</span>
          </p>
          {files.map((file) => (
            <Entry
              key={file.path}
              file={file}
              present={file.path === present}
              viewed={viewed.has(file.path)}
              findings={findings.get(file.path)}
            />
          ))}
        </div>
      ))}
    </nav>
  );
}

const Entry = memo(function Entry(props: { file: DiffFile; present: boolean; viewed: boolean; findings?: Finding[] }) {
  const { path, status } = props.file;
  const [folder, name] = splitPath(revealHidden(path));
  const open = props.findings?.filter((finding) => finding.status === "open") ?? [];
  const critical = open.some(({ severity }) => severity === "critical");
  return (
    <Link
      to={within({ tab: "diff", file: path })}
      title={path}
      aria-current={props.present}
      data-status={props.viewed ? "viewed" : status}
    >
      <span className="clip">
        {name} <span className="muted">{folder.slice(0, -1)}</span>
      </span>
      {open.length > 0 && <span className={critical ? "count bad" : "count"}>{open.length}</span>}
    </Link>
  );
});
