import { ArrowRight, Send, Sparkles } from "lucide-react";
import { useState } from "react";
import type { RunSummary } from "../../src/studio/views.ts";
import { PostDialog } from "../review/post-dialog.tsx";
import { DiffStat, RunBadge } from "../ui/badges.tsx";
import { plural, shortCommit, tellingTarget } from "../ui/format.ts";
import { Prose } from "../ui/prose.tsx";
import { ExternalLink, Link } from "../ui/route.tsx";
import { useChange } from "./change-context.ts";

export function ChangeHeader({ run, onAsk }: { run: RunSummary | null; onAsk?(): void }) {
  const { change, review } = useChange();
  const { repository, name, title, target, author, pull, base, head, files } = change;
  const [posting, setPosting] = useState(false);
  return (
    <div className="change-header">
      <div className="spacer">
        <h1>
          <Prose text={title} />
        </h1>
        <p className="facts">
          <Link to={{ page: "home", repository }}>{name}</Link>
          {tellingTarget(change) && (
            <span>{pull ? <ExternalLink href={pull.url}>{target}</ExternalLink> : target}</span>
          )}
          {author && <span>by {author}</span>}
          <span className="mono">
            {shortCommit(base)} <ArrowRight aria-label="to" /> {shortCommit(head)}
          </span>
          <span>
            {plural(files.length, "file")} <DiffStat files={files} />
          </span>
        </p>
      </div>
      {run && <RunBadge run={run} />}
      {review?.posted && <ExternalLink href={review.posted.url}>See the posted review</ExternalLink>}
      {review?.pull && review.effort === "high" && (
        <button type="button" onClick={() => setPosting(true)}>
          <Send /> Post review
        </button>
      )}
      {posting && <PostDialog repository={repository} review={review?.id} onClose={() => setPosting(false)} />}
      <button type="button" className="primary" disabled={!onAsk} onClick={onAsk}>
        <Sparkles /> Ask AI
      </button>
    </div>
  );
}
