import { ChevronDown, ChevronUp } from "lucide-react";
import { useState } from "react";
import type { AxisName } from "../../src/core/axis.ts";
import type { Review } from "../../src/core/review.ts";
import { VERDICTS } from "../ui/badges.tsx";
import { label, plural } from "../ui/format.ts";
import { Prose } from "../ui/prose.tsx";
import { Link, within } from "../ui/route.tsx";
import { AXIS_NAMES, AXIS_STATES } from "./axes.ts";

/** The page has buttons for what this sentence says to type. */
const COMMAND_REMEDY = /\. [^.]*`onus decide .*$/;

function withAxisNames(reason: string): string {
  return reason.replace(/^[a-z-]+(, [a-z-]+)*/, (list) =>
    list.replace(/[a-z-]+/g, (word) => AXIS_NAMES[word as AxisName] ?? word),
  );
}

export function VerdictBar({ review: { verdict, axes, reasons } }: { review: Review }) {
  const [open, setOpen] = useState(false);
  const look = verdict && VERDICTS[verdict];
  return (
    <section className="verdict-bar" data-verdict={verdict} aria-label="Verdict">
      <div className="row wrap">
        <strong className={`verdict ${look?.tone ?? "neutral"}`} role="status">
          {look && <look.icon />}
          {verdict ? label(verdict) : "No verdict"}
        </strong>
        <span className="first-reason clip">
          {reasons[0] && !open && <Prose text={withAxisNames(reasons[0]).replace(COMMAND_REMEDY, ".")} />}
        </span>
        {reasons.length > 0 && (
          <button type="button" className="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
            {plural(reasons.length, "reason")} {open ? <ChevronUp /> : <ChevronDown />}
          </button>
        )}
        <ul className="axes">
          {axes.map(({ axis, state, gated, note }) => {
            const { tone, icon: Icon } = AXIS_STATES[state];
            const detail = [label(state), !gated && "not gated", note].filter(Boolean).join(" · ");
            return (
              <li key={axis}>
                <Link
                  to={within({ tab: "checks" })}
                  title={detail}
                  aria-label={`${AXIS_NAMES[axis]}: ${state}`}
                  className={gated ? undefined : "muted"}
                >
                  <Icon className={tone} /> {AXIS_NAMES[axis]}
                </Link>
              </li>
            );
          })}
        </ul>
      </div>
      {open && (
        <ul className="reasons">
          {[...new Set(reasons)].map((reason) => (
            <li key={reason}>
              <Prose text={withAxisNames(reason)} />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
