import { Hourglass, Inbox, SearchX } from "lucide-react";
import { useRef, useState } from "react";
import type { Finding } from "../../src/core/finding.ts";
import { label, splitPath } from "../ui/format.ts";
import { step, useKeys } from "../ui/keys.ts";
import { Prose } from "../ui/prose.tsx";
import { Link, navigate, within } from "../ui/route.tsx";
import { Empty } from "../ui/states.tsx";
import { FindingActions } from "./finding-actions.tsx";
import { FindingBadges } from "./finding-badges.tsx";

const SEVERITIES = ["critical", "suggestion", "nice-to-have"];
const FILTERS: Record<string, { options: string[]; of(finding: Finding): string }> = {
  severity: { options: SEVERITIES, of: (finding) => finding.severity },
  evidence: { options: ["proven", "measured", "traced", "unverified"], of: (finding) => finding.evidence.kind },
  status: { options: ["open", "dismissed", "resolved"], of: (finding) => finding.status },
};

export function FindingsRail({ findings, present, live }: { findings: Finding[]; present?: string; live?: boolean }) {
  const [filters, setFilters] = useState<Record<string, string>>({});
  const [selection, setSelection] = useState(new Set<string>());
  const search = useRef<HTMLInputElement>(null);
  const shown = findings
    .filter((finding) => matches(finding, filters))
    .toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const selected = shown.filter(({ id }) => selection.has(id));
  const toggle = (id: string) =>
    setSelection(new Set(selection.has(id) ? [...selection].filter((other) => other !== id) : [...selection, id]));
  const move = (by: number) => {
    const next = step(
      shown,
      shown.findIndex(({ id }) => id === present),
      by,
    );
    if (next) navigate(within({ tab: "review", finding: next.id }), { replace: !!present });
  };
  useKeys({
    j: () => move(1),
    k: () => move(-1),
    x: () => present && !live && toggle(present),
    "/": () => search.current?.focus(),
  });
  const filterBy = (name: string) => (event: { target: { value: string } }) =>
    setFilters({ ...filters, [name]: event.target.value });

  return (
    <aside className="rail" aria-label="Findings">
      <div className="rail-top">
        <div className="row">
          {!live && shown.length > 0 && (
            <input
              type="checkbox"
              aria-label="Select all findings"
              checked={selected.length === shown.length}
              onChange={(event) => setSelection(new Set(event.target.checked ? shown.map(({ id }) => id) : []))}
            />
          )}
          <h2>{live ? "Findings so far" : "Findings"}</h2>
          <span className="count">
            {shown.length === findings.length ? shown.length : `${shown.length} of ${findings.length}`}
          </span>
          {findings.length > 0 && (
            <input
              ref={search}
              type="search"
              aria-label="Search findings"
              placeholder="Search"
              onChange={filterBy("text")}
            />
          )}
        </div>
        {findings.length > 0 && (
          <div className="row filters">
            {Object.entries(FILTERS).map(([name, { options }]) => (
              <select key={name} aria-label={label(name)} onChange={filterBy(name)}>
                <option value="">Any {name}</option>
                {options.map((option) => (
                  <option key={option} value={option}>
                    {label(option)}
                  </option>
                ))}
              </select>
            ))}
          </div>
        )}
        {selected.length > 0 && (
          <div className="row wrap">
            <strong className="spacer">{selected.length} selected</strong>
            <FindingActions findings={selected} onDone={() => setSelection(new Set())} />
          </div>
        )}
      </div>
      {findings.length === 0 &&
        (live ? (
          <Empty icon={Hourglass} title="Nothing yet">
            Findings appear here once they are verified.
          </Empty>
        ) : (
          <Empty icon={Inbox} title="No findings">
            The verdict says how much was checked.
          </Empty>
        ))}
      {findings.length > 0 && shown.length === 0 && <Empty icon={SearchX} title="No finding matches the filters" />}
      <ul>
        {shown.map((finding) => (
          <li
            key={finding.id}
            data-status={finding.status}
            data-present={finding.id === present}
            ref={finding.id === present ? keepInView : undefined}
          >
            {!live && (
              <input
                type="checkbox"
                aria-label={`Select: ${finding.shortSummary}`}
                checked={selection.has(finding.id)}
                onChange={() => toggle(finding.id)}
              />
            )}
            <Summary finding={finding} present={finding.id === present} />
          </li>
        ))}
      </ul>
    </aside>
  );
}

function Summary({ finding, present }: { finding: Finding; present: boolean }) {
  const [first, ...others] = finding.locations;
  return (
    <Link to={within({ tab: "review", finding: finding.id })} aria-current={present}>
      <strong>
        <Prose text={finding.shortSummary} />
      </strong>
      <span className="path clip" title={first?.path}>
        {splitPath(first?.path ?? "")[1]}:{first?.line} {others.length > 0 && `and ${others.length} more`}
      </span>
      <FindingBadges finding={finding} />
    </Link>
  );
}

function keepInView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

function matches(finding: Finding, { text = "", ...chosen }: Record<string, string>): boolean {
  const words = [
    finding.id,
    finding.axis,
    finding.shortSummary,
    finding.summary,
    ...finding.locations.map(({ path }) => path),
  ];
  return (
    Object.entries(chosen).every(([name, value]) => !value || FILTERS[name]?.of(finding) === value) &&
    words.join("\n").toLowerCase().includes(text.trim().toLowerCase())
  );
}
