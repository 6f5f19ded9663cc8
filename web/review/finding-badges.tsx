import { CircleHelp, FlaskConical, Gauge, Route } from "lucide-react";
import type { Finding } from "../../src/core/finding.ts";
import { Badge } from "../ui/badges.tsx";
import { label } from "../ui/format.ts";

export const SEVERITY_TONES = { critical: "bad", suggestion: "warn", "nice-to-have": "neutral" } as const;

const EVIDENCE = {
  proven: { tone: "accent", icon: FlaskConical },
  measured: { tone: "accent", icon: Gauge },
  traced: { tone: "neutral", icon: Route },
  unverified: { tone: "neutral", icon: CircleHelp },
} as const;

export function FindingBadges({ finding: { severity, evidence, confidence, status, outcome } }: { finding: Finding }) {
  return (
    <span className="badges">
      <Badge tone={SEVERITY_TONES[severity]}>{label(severity)}</Badge>
      <Badge {...EVIDENCE[evidence.kind]}>{label(evidence.kind)}</Badge>
      {confidence === "low" && <Badge>Needs human review</Badge>}
      {status !== "open" && (
        <Badge tone={status === "resolved" ? "good" : "neutral"}>{label(outcome === "fixed" ? outcome : status)}</Badge>
      )}
    </span>
  );
}
