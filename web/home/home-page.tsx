import { FolderGit2, History } from "lucide-react";
import type { FormEvent } from "react";
import type { RepositoryView } from "../../src/studio/views.ts";
import { useWatch } from "../rpc/use-watch.ts";
import { RunBadge } from "../ui/badges.tsx";
import { ago, plural, shortCommit, tellingTarget } from "../ui/format.ts";
import { Prose } from "../ui/prose.tsx";
import { Link, navigate, route } from "../ui/route.tsx";
import { Empty, Failure, Loaded } from "../ui/states.tsx";
import { useTitle } from "../ui/title.ts";
import { LocalChange, OpenPulls } from "./open-changes.tsx";

export function HomePage() {
  const query = useWatch("repositories", {});
  const chosen = route.use().repository;
  useTitle("Home");
  return (
    <div className="page">
      <Loaded query={query} doing="Loading repositories…">
        {({ repositories }) => {
          const shown = repositories.find(({ path }) => path === chosen) ?? repositories[0];
          if (!shown) {
            return (
              <Empty icon={FolderGit2} title="No repositories yet">
                Run <code>onus studio</code> inside a clone, or{" "}
                <Link to={{ page: "settings" }}>add one in Settings</Link>.
              </Empty>
            );
          }
          return (
            <div className="with-menu">
              <nav className="menu" aria-label="Repositories">
                <h2 className="eyebrow">Repositories</h2>
                {repositories.map(({ path, name }) => (
                  <Link
                    key={path}
                    to={{ page: "home", repository: path }}
                    title={path}
                    aria-current={path === shown.path}
                  >
                    <FolderGit2 /> <span className="clip">{name}</span>
                  </Link>
                ))}
                <Link to={{ page: "settings" }}>Add a repository…</Link>
              </nav>
              <Repository key={shown.path} repository={shown} />
            </div>
          );
        }}
      </Loaded>
    </div>
  );
}

function Repository({ repository }: { repository: RepositoryView }) {
  const { path, name, error } = repository;
  const open = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    navigate({ repository: path, target: String(new FormData(event.currentTarget).get("target")).trim() });
  };
  return (
    <div className="stack wide">
      <div className="row wrap">
        <div className="spacer">
          <h1>{name}</h1>
          <p className="muted mono">{path}</p>
        </div>
        <form className="row" onSubmit={open}>
          <input name="target" required size={28} aria-label="Change to open" placeholder="Range, PR number or path" />
          <button type="submit">Open</button>
        </form>
      </div>
      {error ? (
        <Failure message={error} />
      ) : (
        <>
          <LocalChange repository={path} />
          <OpenPulls repository={repository} />
          <PastReviews repository={repository} />
        </>
      )}
    </div>
  );
}

function PastReviews({ repository: { path, reviews } }: { repository: RepositoryView }) {
  return (
    <section className="card">
      <h2>Reviews</h2>
      {reviews.length === 0 && (
        <Empty icon={History} title="No reviews yet">
          Open a change and choose Ask AI, or run <code>onus review</code>.
        </Empty>
      )}
      {reviews.map((run) => (
        <Link key={run.id} className="item" to={{ repository: path, review: run.id, tab: "review" }}>
          <span className="run-state">
            <RunBadge run={run} />
          </span>
          <span className="spacer">
            <strong>
              <Prose text={run.title} />
            </strong>
            <small>
              <span className="mono">{shortCommit(run.head)}</span> ·{" "}
              {[tellingTarget(run), run.model ?? "no model", `${run.effort} effort`].filter(Boolean).join(" · ")}
            </small>
          </span>
          {run.openFindings > 0 && <span className="muted">{plural(run.openFindings, "open finding")}</span>}
          <time className="muted" dateTime={run.startedAt}>
            {ago(run.startedAt)}
          </time>
        </Link>
      ))}
    </section>
  );
}
