import { Bot, RefreshCw } from "lucide-react";
import type { PullRef } from "../../src/core/subject.ts";
import type { BotFinding, BotRound, Round } from "../../src/rounds/round.ts";
import { useChange } from "../change/change-context.ts";
import { FileLink } from "../change/file-link.tsx";
import { useQuery, useRefresh } from "../rpc/use-query.ts";
import { Badge } from "../ui/badges.tsx";
import { Figures } from "../ui/figures.tsx";
import { label, plural, shortCommit } from "../ui/format.ts";
import { Prose } from "../ui/prose.tsx";
import { ExternalLink } from "../ui/route.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

const TONES = {
  clean: "good",
  findings: "bad",
  running: "accent",
  stale: "warn",
  unconfirmed: "warn",
  skipped: "warn",
  silent: "neutral",
  unrecognised: "warn",
} as const;

/** What other review bots have said about the pull request's present head. */
export function BotsTab({ pull }: { pull: PullRef }) {
  const query = useQuery("round", { repository: useChange().change.repository, pull: pull.url });
  useRefresh(query.reload, 60);
  return (
    <div className="page stack wide">
      <Loaded query={query} doing="Reading the bots' round…">
        {(round) => (
          <>
            <div className="row">
              <div className="spacer">
                <h2 className="title">{round.clean ? "Every bot is clean" : "The round is not clean"}</h2>
                <p className="muted">
                  Only what a bot says about <code>{shortCommit(round.head)}</code> counts.
                </p>
              </div>
              <button type="button" onClick={query.reload}>
                <RefreshCw /> Refresh
              </button>
            </div>
            <PullFacts round={round} />
            <section className="card" aria-label="Bots">
              {round.bots.length === 0 && <Empty icon={Bot} title="No review bot has appeared on this pull request" />}
              {round.bots.map((bot) => (
                <BotRow key={bot.login} bot={bot} />
              ))}
            </section>
            {round.next.length > 0 && (
              <section className="card">
                <h3>What to do next</h3>
                {round.next.map((step) => (
                  <p key={step} className="item tight">
                    <span>
                      <Prose text={step.replace(/^--[a-z-]+/, `\`onus round ${pull.number} $&\``)} />
                    </span>
                  </p>
                ))}
              </section>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}

function PullFacts({ round: { ci, mergeable, author, reviewers, mergedBy } }: { round: Round }) {
  const facts = {
    CI: [label(ci.state), ci.failed.join(", ")].filter(Boolean).join(": "),
    ...(mergedBy ? { "Merged by": mergedBy } : { Mergeable: label(mergeable) }),
    Author: author,
    Reviewers: reviewers.join(", ") || "None",
  };
  return <Figures figures={facts} small />;
}

function BotRow({ bot: { name, state, commit, reason, url, findings, earlier } }: { bot: BotRound }) {
  return (
    <div>
      <div className="item">
        <span className="axis-name">
          <Badge tone={TONES[state]}>{label(state)}</Badge>
        </span>
        <span className="spacer">
          <strong>
            <ExternalLink href={url}>{name}</ExternalLink>
          </strong>
          <small>
            <Prose text={reason ?? ""} />
          </small>
        </span>
        {earlier.length > 0 && (
          <span className="muted">{plural(earlier.length, "finding")} open from earlier commits</span>
        )}
        {commit && <span className="mono muted">{shortCommit(commit)}</span>}
      </div>
      {findings.map((finding) => (
        <FindingRow key={finding.id} finding={finding} />
      ))}
    </div>
  );
}

function FindingRow({
  finding: { title, url, severity, source, resolved, path, line, side },
}: {
  finding: BotFinding;
}) {
  return (
    <div className="item tight">
      <span className="axis-name" />
      <span className="spacer">
        <ExternalLink href={url}>
          <Prose text={title} />
        </ExternalLink>
      </span>
      {path && <FileLink path={path} line={line} side={side} />}
      {severity && <Badge>{severity}</Badge>}
      {source === "body" && <Badge tone="warn">Only in the review's body</Badge>}
      {resolved && <Badge tone="good">Resolved</Badge>}
    </div>
  );
}
