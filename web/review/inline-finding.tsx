import { ArrowRight } from "lucide-react";
import type { Finding, Location } from "../../src/core/finding.ts";
import type { DiffFile } from "../../src/studio/views.ts";
import { useChange } from "../change/change-context.ts";
import { PlainText } from "../code/plain-text.tsx";
import { Prose } from "../ui/prose.tsx";
import { Link, within } from "../ui/route.tsx";
import { FindingActions } from "./finding-actions.tsx";
import { FindingBadges, SEVERITY_TONES } from "./finding-badges.tsx";
import { SuggestedFix } from "./finding-detail.tsx";

interface Props {
  finding: Finding;
  file: DiffFile;
  /** Names its line, for a finding that is not drawn under it. */
  located?: boolean;
}

/** A finding inside the diff. It is told in full in its first changed file, and only named in the others. */
export function InlineFinding({ finding, file, located }: Props) {
  const open = finding.status === "open";
  const here = finding.locations.find(({ path }) => path === file.path || path === file.oldPath);
  const changed = useChange().review?.files ?? [];
  const isInDiff = ({ path }: Location) => changed.some((other) => other.path === path || other.oldPath === path);
  const first = here === (finding.locations.find(isInDiff) ?? here);
  const detail = within({ tab: "review", finding: finding.id });
  return (
    <div className="inline-finding">
      <article data-tone={open ? SEVERITY_TONES[finding.severity] : "neutral"}>
        <header className="row wrap">
          <Link to={detail} className="spacer">
            <Prose text={finding.shortSummary} />
          </Link>
          {located && <span className="muted">line {here?.line}</span>}
          <FindingBadges finding={finding} />
        </header>
        {first && open && <PlainText text={finding.failureScenario} />}
        {first && open && <SuggestedFix finding={finding} />}
        {first && (
          <footer className="row wrap">
            <Link to={detail} className="row">
              {finding.evidence.kind === "proven" ? "See the proof" : "See the evidence"} <ArrowRight />
            </Link>
            <span className="spacer" />
            <FindingActions findings={[finding]} />
          </footer>
        )}
      </article>
    </div>
  );
}
