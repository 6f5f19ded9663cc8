import { useState } from "react";
import type { DependencyChange, DependencyDiff } from "../../src/core/dependency.ts";
import { FileLink } from "../change/file-link.tsx";
import { Badge } from "../ui/badges.tsx";
import { label } from "../ui/format.ts";
import { Failure } from "../ui/states.tsx";

const SHOWN_AT_FIRST = 12;
const TONES = { added: "good", removed: "bad", upgraded: "accent", downgraded: "warn", modified: "warn" } as const;

const weight = ({ warnings, direct, major }: DependencyChange) =>
  4 * warnings.length + 2 * Number(direct) + Number(major);

export function Dependencies({ diff: { path, ecosystem, changes, error } }: { diff: DependencyDiff }) {
  const [all, setAll] = useState(false);
  const shown = changes.toSorted((a, b) => weight(b) - weight(a)).slice(0, all ? undefined : SHOWN_AT_FIRST);
  return (
    <section className="card">
      <header className="row">
        <h2 className="spacer">Dependencies ({ecosystem})</h2>
        <FileLink path={path} />
      </header>
      {error && <Failure message={error} />}
      {!error && changes.length === 0 && <p className="item tight muted">No package changed.</p>}
      {shown.map(({ name, action, from, to, direct, major, warnings }) => (
        <div key={`${name} ${from} ${to}`} className="item tight">
          <span className="axis-name">
            <Badge tone={TONES[action]}>{label(action)}</Badge>
          </span>
          <span className="spacer">
            <span className="mono">{name}</span> {!direct && <span className="muted">transitive</span>}
            {warnings.map((warning) => (
              <small key={warning} className="warn">
                {warning}
              </small>
            ))}
          </span>
          {major && <Badge tone="warn">Major</Badge>}
          <span className="mono muted">{[...new Set([from, to])].filter(Boolean).join(" → ")}</span>
        </div>
      ))}
      {shown.length < changes.length && (
        <p className="item tight">
          <button type="button" onClick={() => setAll(true)}>
            Show all {changes.length}
          </button>
        </p>
      )}
    </section>
  );
}
