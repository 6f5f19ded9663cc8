import { useState } from "react";
import type { Snapshot } from "../../src/core/snapshot.ts";
import { useChange } from "../change/change-context.ts";
import { FileLink } from "../change/file-link.tsx";
import { useQuery } from "../rpc/use-query.ts";
import { Badge } from "../ui/badges.tsx";
import { label, plural } from "../ui/format.ts";
import { Segmented } from "../ui/segmented.tsx";
import { Loaded } from "../ui/states.tsx";
import { Ruling } from "./ruling.tsx";

const VIEWS = ["side-by-side", "slider", "difference"] as const;

export function Snapshots({ snapshots }: { snapshots: Snapshot[] }) {
  const shown = snapshots.filter(({ status }) => status !== "unchanged");
  return (
    <section className="card" aria-label="Snapshots">
      <h2>Snapshots</h2>
      {shown.map((snapshot) => (
        <SnapshotView key={snapshot.id} snapshot={snapshot} />
      ))}
      {shown.length < snapshots.length && (
        <p className="item tight muted">{plural(snapshots.length - shown.length, "snapshot")} unchanged.</p>
      )}
    </section>
  );
}

function SnapshotView({
  snapshot: { id, name, path, status, changedPixels, images, decision },
}: {
  snapshot: Snapshot;
}) {
  const [view, setView] = useState<(typeof VIEWS)[number]>("side-by-side");
  const [position, setPosition] = useState(50);
  const picture = (side: keyof typeof images) =>
    images[side] && <Picture name={images[side]} alt={`${name}, ${side}`} />;
  const captioned = (side: keyof typeof images) => (
    <figure>
      <figcaption>{label(side)}</figcaption>
      <div className="frame">{picture(side) ?? <span className="muted">No image</span>}</div>
    </figure>
  );
  return (
    <div className="snapshot">
      <div className="row wrap">
        <span className="spacer">
          <strong>{name}</strong>{" "}
          {status !== "approved" && <Badge tone={status === "added" ? "good" : "warn"}>{label(status)}</Badge>}
          <small className="facts">
            {path && (
              <span>
                <FileLink path={path} />
              </span>
            )}
            {!!changedPixels && <span>{plural(changedPixels, "changed pixel")}</span>}
          </small>
        </span>
        {images.before && images.after && (
          <Segmented name={`View of ${name}`} options={VIEWS} value={view} onChange={setView} />
        )}
        {status !== "added" && <Ruling operation="approveVisual" id={id} decision={decision} />}
      </div>
      {view === "side-by-side" && (
        <div className="pictures">
          {captioned("before")}
          {captioned("after")}
        </div>
      )}
      {view === "difference" && captioned("difference")}
      {view === "slider" && (
        <figure>
          <figcaption>Before on the left, after on the right</figcaption>
          <div className="frame">
            <div className="slider">
              <div style={{ clipPath: `inset(0 ${100 - position}% 0 0)` }}>{picture("before")}</div>
              <div style={{ clipPath: `inset(0 0 0 ${position}%)` }}>{picture("after")}</div>
              <input
                type="range"
                aria-label="Position of the divider"
                value={position}
                onChange={(event) => setPosition(event.target.valueAsNumber)}
              />
              <span className="divider" style={{ left: `${position}%` }} />
            </div>
          </div>
        </figure>
      )}
    </div>
  );
}

function Picture({ name, alt }: { name: string; alt: string }) {
  const query = useQuery("image", { repository: useChange().change.repository, name });
  return (
    <Loaded query={query} doing="Loading the image…">
      {({ png }) => <img src={`data:image/png;base64,${png}`} alt={alt} />}
    </Loaded>
  );
}
