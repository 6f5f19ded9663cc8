import type { Review } from "../../src/core/review.ts";
import { AXIS_NAMES, AXIS_STATES } from "../review/axes.ts";
import { VerdictBar } from "../review/verdict-bar.tsx";
import { Badge } from "../ui/badges.tsx";
import { label } from "../ui/format.ts";
import { Prose } from "../ui/prose.tsx";
import { ContractChanges } from "./contract-changes.tsx";
import { Dependencies } from "./dependencies.tsx";
import { Snapshots } from "./snapshots.tsx";
import { CiSignals, TestRuns } from "./test-results.tsx";

export function ChecksTab({ review }: { review: Review }) {
  const { contract, snapshots, tests, ci, dependencies } = review;
  return (
    <>
      <VerdictBar review={review} />
      <div className="page stack wide">
        <Axes review={review} />
        {contract.length > 0 && <ContractChanges changes={contract} />}
        {snapshots.length > 0 && <Snapshots snapshots={snapshots} />}
        {tests.length > 0 && <TestRuns runs={tests} />}
        {ci.length > 0 && <CiSignals signals={ci} />}
        {dependencies.map((diff) => (
          <Dependencies key={diff.path} diff={diff} />
        ))}
      </div>
    </>
  );
}

function Axes({ review: { axes, axisEvidence } }: { review: Review }) {
  return (
    <section className="card">
      <h2>Axes</h2>
      {axes.map(({ axis, state, gated, note }) => {
        const remedy = axisEvidence.find((evidence) => evidence.axis === axis)?.remedy;
        return (
          <div key={axis} className="item tight">
            <strong className="axis-name">{AXIS_NAMES[axis]}</strong>
            <span className="axis-name">
              <Badge {...AXIS_STATES[state]}>{label(state)}</Badge>
            </span>
            <span className="spacer muted sentence">
              <Prose text={[note?.replace(/\.$/, ""), remedy].filter(Boolean).join(". ")} />
            </span>
            {!gated && state !== "not-applicable" && <Badge>Not gated</Badge>}
          </div>
        );
      })}
    </section>
  );
}
