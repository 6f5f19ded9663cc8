import { FileDiff, GitPullRequest } from "lucide-react";
import type { RepositoryView } from "../../src/studio/views.ts";
import { useQuery, useRefresh } from "../rpc/use-query.ts";
import { Badge, DiffStat, RunBadge } from "../ui/badges.tsx";
import { plural } from "../ui/format.ts";
import { Prose } from "../ui/prose.tsx";
import { Link } from "../ui/route.tsx";
import { Loaded } from "../ui/states.tsx";

export function LocalChange({ repository }: { repository: string }) {
  const query = useQuery("localChange", { repository });
  useRefresh(query.reload, 30);
  return (
    <section className="card">
      <h2>Local change</h2>
      <Loaded query={query} doing="Reading the working tree…">
        {(change) =>
          change.files === 0 ? (
            <p className="item muted">Nothing is uncommitted on {change.branch ?? "this commit"}.</p>
          ) : (
            <Link className="item" to={{ repository }}>
              <FileDiff className="accent" />
              <span className="spacer">
                <strong>Uncommitted changes</strong>
                <small>
                  {plural(change.files, "file")} on {change.branch ?? "a detached head"}
                </small>
              </span>
              <DiffStat files={[change]} />
            </Link>
          )
        }
      </Loaded>
    </section>
  );
}

export function OpenPulls({ repository: { path, reviews } }: { repository: RepositoryView }) {
  const query = useQuery("openPulls", { repository: path });
  return (
    <section className="card">
      <h2>Open pull requests</h2>
      <Loaded query={query} doing="Asking the forge…">
        {({ pulls, unavailable }) => (
          <>
            {pulls.length === 0 && (
              <p className="item muted">
                <span>
                  <Prose text={unavailable ?? "No pull request is open."} />
                </span>
              </p>
            )}
            {pulls.map(({ number, title, author, draft }) => {
              const run = reviews.find(({ pr }) => pr === number);
              return (
                <Link key={number} className="item" to={{ repository: path, pr: String(number) }}>
                  <GitPullRequest className={draft ? "muted" : "good"} />
                  <span className="spacer">
                    <strong>
                      <Prose text={title} />
                    </strong>
                    <small>
                      #{number} by {author}
                    </small>
                  </span>
                  {draft && <Badge>Draft</Badge>}
                  {run && <RunBadge run={run} />}
                </Link>
              );
            })}
          </>
        )}
      </Loaded>
    </section>
  );
}
