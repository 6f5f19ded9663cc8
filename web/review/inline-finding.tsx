import { ArrowRight } from "lucide-react";
import type { Finding } from "../../src/core/finding.ts";
import { Markdown, Prose } from "../code/markdown.tsx";
import { Link, within } from "../ui/route.tsx";
import { FindingActions } from "./finding-actions.tsx";
import { FindingBadges, SEVERITY_TONES } from "./finding-badges.tsx";
import { SuggestedFix } from "./finding-detail.tsx";

/** A finding inside the diff. `located` names its line, for one that is not drawn under it. */
export function InlineFinding({ finding, located }: { finding: Finding; located?: boolean }) {
  const open = finding.status === "open";
  return (
    <div className="inline-finding">
      <article data-tone={open ? SEVERITY_TONES[finding.severity] : "neutral"}>
        <header className="row wrap">
          <strong className="spacer">
            <Prose text={finding.shortSummary} />
          </strong>
          {located && <span className="muted">line {finding.locations[0]?.line}</span>}
          <FindingBadges finding={finding} />
        </header>
        {open && <Markdown text={finding.failureScenario} />}
        {open && <SuggestedFix finding={finding} />}
        <footer className="row wrap">
          <Link to={within({ tab: "review", finding: finding.id })} className="row">
            {finding.evidence.kind === "proven" ? "See the proof" : "See the evidence"} <ArrowRight />
          </Link>
          <span className="spacer" />
          <FindingActions findings={[finding]} />
        </footer>
      </article>
    </div>
  );
}
