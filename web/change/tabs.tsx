import { Bot, FileDiff, ListChecks, type LucideIcon, Network, Sparkles } from "lucide-react";
import { useEffect, useState } from "react";
import type { ChangeView, Status } from "../../src/studio/views.ts";
import { label } from "../ui/format.ts";
import { useKeys } from "../ui/keys.ts";
import { layout, saveLayout } from "../ui/layout.ts";
import { Link, navigate, within } from "../ui/route.tsx";
import { Spinner } from "../ui/states.tsx";

interface Tab {
  name: string;
  icon: LucideIcon;
  count?: number;
  busy?: boolean;
}

/** The name under which older layouts and links know the Review tab. */
const REVIEW_ALIAS = "pr.reviewStudio";

/** The link's tab; else the saved one, if it was saved for this change; else the diff. */
export function useTab(change: ChangeView, { run, review }: Status, linked?: string): { tabs: Tab[]; tab: string } {
  const undecided = review?.heldBy.filter((id) => !review.findings.some((finding) => finding.id === id));
  const tabs = [
    { name: "diff", icon: FileDiff, count: change.files.length },
    { name: "cohorts", icon: Network, count: change.cohorts.length },
    run && { name: "review", icon: Sparkles, count: run.openFindings, busy: run.state === "running" },
    review && { name: "checks", icon: ListChecks, count: undecided?.length },
    change.pull && { name: "bots", icon: Bot },
  ].filter((tab) => !!tab);
  const series = `${change.repository} ${change.series}`;
  const [saved] = useState(layout.get);
  const wanted = linked ?? ((saved.series ?? series) === series ? saved.tab : undefined);
  const tab = tabs.find(({ name }) => name === (wanted === REVIEW_ALIAS ? "review" : wanted))?.name ?? "diff";
  useEffect(() => saveLayout({ tab, series }), [tab, series]);
  return { tabs, tab };
}

export function Tabs({ tabs, present }: { tabs: Tab[]; present: string }) {
  useKeys(Object.fromEntries(tabs.map(({ name }, index) => [index + 1, () => navigate(within({ tab: name }))])));
  return (
    <div className="tabs" role="tablist" aria-label="Views of the change">
      {tabs.map(({ name, icon: Icon, count, busy }) => (
        <Link key={name} role="tab" aria-selected={name === present} to={within({ tab: name })}>
          {busy ? <Spinner /> : <Icon />}
          {label(name)}
          {!!count && <span className="count">{count.toLocaleString("en")}</span>}
        </Link>
      ))}
    </div>
  );
}
