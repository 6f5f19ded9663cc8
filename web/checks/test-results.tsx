import { CircleCheck, CircleX } from "lucide-react";
import type { CiSignal } from "../../src/core/ci.ts";
import type { TestRun } from "../../src/core/test-run.ts";
import { FileLink } from "../change/file-link.tsx";
import { Badge } from "../ui/badges.tsx";
import { ExternalLink } from "../ui/route.tsx";

const CAUSES = {
  new: "Fails only with this change",
  old: "Fails on the base too",
  flaky: "Flaky",
  unknown: "Cause unknown",
};
const CI_STATES = {
  parsed: "",
  "nothing-recognised": "Nothing in the log was recognised",
  "logs-not-available": "Logs not available",
};

export function TestRuns({ runs }: { runs: TestRun[] }) {
  return (
    <section className="card">
      <h2>Build and tests</h2>
      {[...runs.entries()].map(([place, { toolchain, command, passed, skipped, failures }]) => (
        <div key={place}>
          <div className="item">
            {failures.length > 0 ? <CircleX className="bad" /> : <CircleCheck className="good" />}
            <span className="spacer">
              <strong>{toolchain}</strong>
              <small className="mono">{command}</small>
            </span>
            <span className="muted">{`${passed.toLocaleString("en")} passed, ${failures.length} failed, ${skipped} skipped`}</span>
          </div>
          {failures.map(({ test, path, cause }) => (
            <div key={`${path} ${test}`} className="item tight nested">
              <span className="spacer mono">{test}</span>
              {path && <FileLink path={path} />}
              <Badge tone={cause === "new" ? "bad" : "warn"}>{CAUSES[cause]}</Badge>
            </div>
          ))}
        </div>
      ))}
    </section>
  );
}

export function CiSignals({ signals }: { signals: CiSignal[] }) {
  return (
    <section className="card">
      <h2>Failing CI jobs</h2>
      {[...signals.entries()].map(([place, { job, url, state, failsOnBase, failures }]) => (
        <div key={place}>
          <div className="item">
            <CircleX className="bad" />
            <strong className="spacer">
              <ExternalLink href={url}>{job}</ExternalLink>
            </strong>
            <span className="muted">{CI_STATES[state]}</span>
            {failsOnBase !== null && (
              <Badge tone={failsOnBase ? "warn" : "bad"}>{CAUSES[failsOnBase ? "old" : "new"]}</Badge>
            )}
          </div>
          {[...failures.entries()].map(([place, { test, message, path, line }]) => (
            <div key={place} className="item tight nested">
              <span className="spacer mono">{test && test !== message ? `${test}: ${message}` : message}</span>
              {path && <FileLink path={path} line={line} />}
            </div>
          ))}
        </div>
      ))}
    </section>
  );
}
