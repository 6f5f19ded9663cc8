import type { Review } from "../../src/core/review.ts";
import { FileLink } from "../change/file-link.tsx";
import { Figures } from "../ui/figures.tsx";
import { compact, duration, label, plural } from "../ui/format.ts";
import { Prose } from "../ui/prose.tsx";

/** What the review cost, what it discloses and what it threw out. */
export function ReviewFacts({
  review: { model, effort, files, seconds, usage, notes, discarded },
}: {
  review: Review;
}) {
  const covered = (state: string) => files.filter(({ coverage }) => coverage === state).length;
  const figures = {
    Model: model ?? "None",
    Effort: label(effort),
    "Files read": `${covered("read")} of ${files.length - covered("exempt")}`,
    Time: duration(seconds),
    Tokens: `${compact(usage.inputTokens)} in, ${compact(usage.outputTokens)} out`,
  };
  return (
    <footer className="stack review-facts">
      <Figures figures={figures} small />
      {notes.length > 0 && (
        <section className="card">
          <h3>Notes</h3>
          {[...new Set(notes)].map((note) => (
            <p key={note} className="item tight">
              <span>
                <Prose text={note} />
              </span>
            </p>
          ))}
        </section>
      )}
      {discarded.length > 0 && (
        <details className="card">
          <summary className="item tight">{plural(discarded.length, "claim")} thrown out</summary>
          {[...discarded.entries()].map(([place, { summary, reason, locations }]) => (
            <p key={place} className="item tight">
              <span className="spacer">
                <Prose text={summary} />
                <small>
                  <Prose text={reason} />
                </small>
              </span>
              {locations[0] && <FileLink {...locations[0]} />}
            </p>
          ))}
        </details>
      )}
    </footer>
  );
}
