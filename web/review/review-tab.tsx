import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import type { Finding } from "../../src/core/finding.ts";
import type { RunSummary, Status } from "../../src/studio/views.ts";
import { useKeys } from "../ui/keys.ts";
import { Link, navigate, route, within } from "../ui/route.tsx";
import { Failure } from "../ui/states.tsx";
import { ArtifactViewer } from "./artifact-viewer.tsx";
import { FindingDetail } from "./finding-detail.tsx";
import { FindingsRail } from "./findings-rail.tsx";
import { LiveProgress } from "./live-progress.tsx";
import { ReviewFacts } from "./review-facts.tsx";
import { VerdictBar } from "./verdict-bar.tsx";

/** One tab in two states: the pipeline at work, and then what it published. */
export function ReviewTab({ run, status: { progress, review, artifacts } }: { run: RunSummary; status: Status }) {
  if (progress) {
    return (
      <WithFindings findings={progress.findings} live back="Progress">
        <LiveProgress run={run} progress={progress} />
      </WithFindings>
    );
  }
  if (!review) return null;
  return (
    <>
      <VerdictBar review={review} />
      <WithFindings findings={review.findings} back="Report">
        {review.errors.length > 0 && <Failure message={review.errors.join("\n")} />}
        <ArtifactViewer review={review.id} artifacts={artifacts} />
        <ReviewFacts review={review} />
      </WithFindings>
    </>
  );
}

function WithFindings({
  findings,
  live,
  back,
  children,
}: {
  findings: Finding[];
  live?: boolean;
  back: string;
  children: ReactNode;
}) {
  const place = route.use();
  const finding = findings.find(({ id }) => id === place.finding);
  const home = within({ tab: "review" });
  useKeys({ Escape: finding && (() => navigate(home)) });
  return (
    <div className="review-layout">
      <div className="review-main">
        {finding && (
          <>
            <Link to={home} className="back">
              <ArrowLeft /> {back}
            </Link>
            <FindingDetail key={finding.id} finding={finding} live={live} />
          </>
        )}
        {!finding && children}
      </div>
      <FindingsRail findings={findings} present={finding?.id} live={live} />
    </div>
  );
}
