import { useEffect, useEffectEvent, useMemo, useState } from "react";
import type { ChangeView, Status } from "../../src/studio/views.ts";
import { BotsTab } from "../checks/bots-tab.tsx";
import { ChecksTab } from "../checks/checks-tab.tsx";
import { CohortsTab } from "../cohorts/cohorts-tab.tsx";
import { DiffTab } from "../diff/diff-tab.tsx";
import { ReviewTab } from "../review/review-tab.tsx";
import { useQuery } from "../rpc/use-query.ts";
import { useWatch } from "../rpc/use-watch.ts";
import { useKeys } from "../ui/keys.ts";
import { type NamedChange, route } from "../ui/route.tsx";
import { Loaded } from "../ui/states.tsx";
import { useTitle } from "../ui/title.ts";
import { AskDialog } from "./ask-dialog.tsx";
import { ChangeContext } from "./change-context.ts";
import { ChangeHeader } from "./change-header.tsx";
import { StaleBanner } from "./stale-banner.tsx";
import { Tabs, useTab } from "./tabs.tsx";

export function ChangePage(props: { named: NamedChange }) {
  // The page is mounted anew for another change.
  const [named] = useState(props.named);
  const query = useQuery("change", named);
  return (
    <div className={query.data ? undefined : "page"}>
      <Loaded query={query} doing="Reading the change…">
        {(change) => <WatchedChange named={named} change={change} reload={query.reload} />}
      </Loaded>
    </div>
  );
}

function WatchedChange({ named, change, reload }: { named: NamedChange; change: ChangeView; reload(): void }) {
  const query = useWatch("status", { repository: change.repository, review: named.review, series: change.series });
  const run = query.data?.run;
  const finished = run?.state === "finished";
  useTitle(change.title);

  // A run that starts or ends while the page is open can bring a newer head, or better cohorts.
  const [openedAt] = useState(() => new Date().toISOString());
  const [seenUnfinished, setSeenUnfinished] = useState(false);
  const refresh = useEffectEvent(() => {
    if (run && !finished) setSeenUnfinished(true);
    if (run && (run.startedAt > openedAt || (finished && seenUnfinished))) reload();
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are the moments to refresh at
  useEffect(refresh, [run?.id, finished]);

  return (
    <div className={query.data ? undefined : "page"}>
      <Loaded query={query} doing="Reading the change…">
        {(status) => <Change named={named} change={change} status={status} />}
      </Loaded>
    </div>
  );
}

function Change({ named, change, status }: { named: NamedChange; change: ChangeView; status: Status }) {
  const { run, review } = status;
  const open = useMemo(
    () => ({
      named,
      review,
      change:
        review?.head === change.head && review.cohorts.length > 0 ? { ...change, cohorts: review.cohorts } : change,
    }),
    [named, change, review],
  );
  const { tabs, tab } = useTab(open.change, status, route.use().tab);
  const [asking, setAsking] = useState(false);
  const canAsk = run?.state !== "running" && change.files.length > 0;
  const ask = canAsk ? () => setAsking(true) : undefined;
  useKeys({ a: ask });
  return (
    <ChangeContext value={open}>
      <ChangeHeader run={tab === "review" || tab === "checks" ? null : run} onAsk={ask} />
      <Tabs tabs={tabs} present={tab} />
      {run?.state === "finished" && <StaleBanner run={run} />}
      {tab === "diff" && <DiffTab viewed={status.viewed} />}
      {tab === "cohorts" && <CohortsTab />}
      {tab === "checks" && review && <ChecksTab review={review} />}
      {tab === "bots" && change.pull && <BotsTab pull={change.pull} />}
      {tab === "review" && run && <ReviewTab key={run.id} run={run} status={status} />}
      {asking && <AskDialog onClose={() => setAsking(false)} />}
    </ChangeContext>
  );
}
