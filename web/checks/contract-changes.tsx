import type { ContractChange } from "../../src/core/contract.ts";
import { FileLink } from "../change/file-link.tsx";
import { Badge } from "../ui/badges.tsx";
import { label } from "../ui/format.ts";
import { Prose } from "../ui/prose.tsx";
import { Ruling } from "./ruling.tsx";

const TONES = { breaking: "bad", "non-breaking": "good", informational: "neutral" } as const;
const ORDER = Object.keys(TONES);
const OPERATIONS_NAMED = 3;

export function ContractChanges({ changes }: { changes: ContractChange[] }) {
  return (
    <section className="card" aria-label="API contract">
      <h2>API contract</h2>
      {changes
        .toSorted((a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity))
        .map(({ id, severity, detail, operations, location, derived, decision }) => (
          <div key={id} className="item">
            <span className="axis-name">
              <Badge tone={TONES[severity]}>{severity === "non-breaking" ? "Non-breaking" : label(severity)}</Badge>
            </span>
            <span className="spacer">
              <span className="sentence">
                <Prose text={detail} />
              </span>
              <small className="facts">
                {operations.length > 0 && (
                  <span className="mono" title={operations.join("\n")}>
                    {operations.slice(0, OPERATIONS_NAMED).join(", ")}
                    {operations.length > OPERATIONS_NAMED && ` and ${operations.length - OPERATIONS_NAMED} more`}
                  </span>
                )}
                <span>
                  <FileLink path={location.file} line={location.line} side={location.side} />
                </span>
              </small>
            </span>
            {derived ? (
              <Badge>Derived: advice only</Badge>
            ) : (
              <Ruling operation="setContractDecision" id={id} decision={decision} />
            )}
          </div>
        ))}
    </section>
  );
}
