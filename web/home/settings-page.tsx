import { FolderGit2, Network, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { IndexState, RepositoryView } from "../../src/studio/views.ts";
import { call } from "../rpc/client.ts";
import { useWatch } from "../rpc/use-watch.ts";
import { Dialog } from "../ui/dialog.tsx";
import { ago, plural } from "../ui/format.ts";
import { Link } from "../ui/route.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useTitle } from "../ui/title.ts";
import { ActionButton } from "../ui/toasts.tsx";

export function SettingsPage() {
  const query = useWatch("repositories", {});
  const [adding, setAdding] = useState(false);
  const add = (form: FormData) => call("addRepository", { path: String(form.get("path")).trim() });
  useTitle("Settings");
  return (
    <div className="page with-menu">
      <nav className="menu" aria-label="Settings">
        <h1>Settings</h1>
        <h2 className="eyebrow">Workspace</h2>
        <Link to={{ page: "settings" }} aria-current="page">
          <FolderGit2 /> Repositories
        </Link>
      </nav>
      <div className="stack wide">
        <div className="row">
          <div className="spacer">
            <h2 className="title">Repositories</h2>
            <p className="muted">
              With an index, changed files are grouped by what calls what. Without one, by their paths.
            </p>
          </div>
          <button type="button" onClick={() => setAdding(true)}>
            <Plus /> Add repository
          </button>
        </div>
        <Loaded query={query} doing="Loading repositories…">
          {({ repositories }) => (
            <ul className="card">
              {repositories.map((repository) => (
                <RepositoryRow key={repository.path} repository={repository} />
              ))}
              {repositories.length === 0 && (
                <li>
                  <Empty icon={FolderGit2} title="No repositories yet" />
                </li>
              )}
            </ul>
          )}
        </Loaded>
      </div>
      {adding && (
        <Dialog title="Add a repository" onClose={() => setAdding(false)} submit={{ label: "Add", run: add }}>
          <label className="field">
            Path of a clone on this machine
            <input name="path" required data-focus />
          </label>
        </Dialog>
      )}
    </div>
  );
}

function RepositoryRow({ repository: { path, name, index, error } }: { repository: RepositoryView }) {
  return (
    <li className="item">
      <FolderGit2 className="muted" />
      <span className="spacer">
        <strong>{name}</strong>
        <small className="mono">{path}</small>
      </span>
      <span role="status">{error ? <span className="bad">{error}</span> : <IndexStatus index={index} />}</span>
      <ActionButton disabled={!!error || index.state === "running"} run={() => call("indexCode", { repository: path })}>
        <Network /> Index code
      </ActionButton>
      <ActionButton
        className="icon"
        aria-label={`Remove ${name} from the list`}
        run={() => call("removeRepository", { path })}
      >
        <Trash2 />
      </ActionButton>
    </li>
  );
}

function IndexStatus({ index }: { index: IndexState }) {
  if (index.state === "none") return <span className="muted">Not indexed</span>;
  if (index.state === "failed") return <span className="bad">{index.error}</span>;
  if (index.state === "done") {
    const files = index.files === undefined ? "" : ` ${plural(index.files, "file")}`;
    const skipped = index.skipped ? `, ${index.skipped} skipped` : "";
    return <span className="muted">{`Indexed${files}${skipped} · ${ago(index.at)}`}</span>;
  }
  return (
    <span className="row muted">
      <progress aria-label="Indexing" value={index.total ? index.done : undefined} max={index.total} />
      {index.total ? `${index.done} of ${plural(index.total, "file")}` : "Listing files…"}
    </span>
  );
}
