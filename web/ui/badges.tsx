import { CircleCheck, CirclePause, type LucideIcon, OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import type { RunSummary } from "../../src/studio/views.ts";
import { label } from "./format.ts";
import { Spinner } from "./states.tsx";

export type Tone = "good" | "warn" | "bad" | "accent" | "neutral";

export const VERDICTS = {
  ship: { tone: "good", icon: CircleCheck },
  hold: { tone: "warn", icon: CirclePause },
  block: { tone: "bad", icon: OctagonX },
} as const;

export function Badge({
  tone = "neutral",
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}) {
  return (
    <span className={`badge ${tone}`}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

export function RunBadge({ run: { state, verdict } }: { run: RunSummary }) {
  if (state === "running") {
    return (
      <Badge tone="accent">
        <Spinner /> Running
      </Badge>
    );
  }
  if (state !== "finished") return <Badge>{label(state)}</Badge>;
  return verdict ? <Badge {...VERDICTS[verdict]}>{label(verdict)}</Badge> : <Badge>No verdict</Badge>;
}

export function DiffStat({ files }: { files: { added: number; deleted: number }[] }) {
  const total = (side: "added" | "deleted") => files.reduce((sum, file) => sum + file[side], 0).toLocaleString("en");
  return (
    <span className="diffstat">
      <span className="good">+{total("added")}</span> <span className="bad">−{total("deleted")}</span>
    </span>
  );
}
