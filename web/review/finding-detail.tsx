import { Ban, Info } from "lucide-react";
import { useEffect } from "react";
import type { Finding, Location } from "../../src/core/finding.ts";
import { useChange } from "../change/change-context.ts";
import { FileLink } from "../change/file-link.tsx";
import { CodeBlock } from "../code/code-block.tsx";
import { PlainText } from "../code/plain-text.tsx";
import { useQuery } from "../rpc/use-query.ts";
import { ago, label } from "../ui/format.ts";
import { Prose } from "../ui/prose.tsx";
import { Banner } from "../ui/states.tsx";
import { AXIS_NAMES } from "./axes.ts";
import { EvidenceView } from "./evidence-view.tsx";
import { FindingActions } from "./finding-actions.tsx";
import { FindingBadges } from "./finding-badges.tsx";

const CONTEXT_LINES = 3;
/** A comment or a string needs its end to be recognised. */
const HIGHLIGHTED_BEYOND = 200;
const LOCATIONS_WITH_CODE = 5;

export function FindingDetail({ finding, live }: { finding: Finding; live?: boolean }) {
  const { decision, outcome, outcomeReason, heldByMeasurement, earlier } = finding;
  const [first, ...others] = finding.locations;
  useEffect(() => {
    const top = document.querySelector<HTMLElement>(".tabs");
    if (top?.getBoundingClientRect().top === 0) scrollTo(0, 0);
  }, []);
  const remarks = [
    outcome && `${label(outcome)}: ${outcomeReason}`,
    heldByMeasurement && `Lowered from critical by a measurement: ${heldByMeasurement}`,
    earlier && `Raised in round ${earlier.round}, and now ${earlier.ruling}.`,
  ];
  return (
    <article className="finding-detail">
      <header className="row wrap">
        <div className="spacer stack">
          <h2 className="title">
            <Prose text={finding.shortSummary} />
          </h2>
          <p className="row wrap muted">
            <FindingBadges finding={finding} /> {AXIS_NAMES[finding.axis]} · <span className="mono">{finding.id}</span>
          </p>
        </div>
        {!live && <FindingActions findings={[finding]} />}
      </header>
      {decision && finding.status === "dismissed" && (
        <Banner tone="neutral" icon={Ban}>
          Dismissed by {decision.by} {ago(decision.at)}
          {decision.reason && `: ${decision.reason}`}
        </Banner>
      )}
      {remarks.filter(Boolean).map((remark) => (
        <Banner key={String(remark)} tone="neutral" icon={Info}>
          {remark}
        </Banner>
      ))}
      {finding.summary !== finding.shortSummary && <PlainText text={finding.summary} />}
      {first && <Code location={first} />}
      <h3>How it fails</h3>
      <PlainText text={finding.failureScenario} />
      <EvidenceView evidence={finding.evidence} />
      <SuggestedFix finding={finding} />
      {others.length > 0 && <h3>Also at</h3>}
      {[...others.entries()].map(([place, location]) =>
        place < LOCATIONS_WITH_CODE ? <Code key={place} location={location} /> : <FileLink key={place} {...location} />,
      )}
    </article>
  );
}

function Code({ location }: { location: Location }) {
  const { change, review } = useChange();
  const { path, side, line, endLine = line, snippet } = location;
  const { data } = useQuery("source", {
    repository: change.repository,
    commit: (review ?? change)[side === "old" ? "base" : "head"],
    path: (side === "old" && change.files.find((file) => file.path === path)?.oldPath) || path,
    to: endLine + HIGHLIGHTED_BEYOND,
  });
  const title = (
    <>
      <FileLink {...location} /> {side === "old" && <span className="muted">before the change</span>}
    </>
  );
  const code = data?.lines.join("\n") ?? snippet;
  if (!code) return <p>{title}</p>;
  return (
    <CodeBlock
      title={title}
      language={path}
      code={code}
      firstLine={data ? 1 : line}
      shown={[line - CONTEXT_LINES, endLine + CONTEXT_LINES]}
      marked={[line, endLine]}
    />
  );
}

export function SuggestedFix({ finding: { suggestion } }: { finding: Finding }) {
  if (!suggestion) return null;
  const { path, line, replacement, checked } = suggestion;
  const title = (
    <>
      <strong>Suggested fix</strong> <FileLink {...suggestion} />
      {checked && <span className="good">The proof passes with it</span>}
      {!replacement && <span className="muted">Delete these lines</span>}
    </>
  );
  return <CodeBlock title={title} language={path} code={replacement} firstLine={line} tint="added" />;
}
