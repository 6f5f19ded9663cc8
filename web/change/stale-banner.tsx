import { History } from "lucide-react";
import type { RunSummary } from "../../src/studio/views.ts";
import { useQuery, useRefresh } from "../rpc/use-query.ts";
import { shortCommit } from "../ui/format.ts";
import { Banner } from "../ui/states.tsx";
import { ActionButton } from "../ui/toasts.tsx";
import { startReview } from "./ask-dialog.tsx";
import { useChange } from "./change-context.ts";

export function StaleBanner({ run }: { run: RunSummary }) {
  const { named, change } = useChange();
  const reviewed = { repository: change.repository, review: run.id };
  const { data, error, reload } = useQuery("head", reviewed);
  useRefresh(reload, change.pull ? 60 : 10);
  if (error) {
    return (
      <Banner tone="neutral" icon={History}>
        Cannot tell whether the head has moved since this review. {error}
      </Banner>
    );
  }
  if (!data?.moved) return null;
  const again = () => startReview(named, reviewed);
  return (
    <Banner tone="warn" icon={History} action={<ActionButton run={again}>Review what is new</ActionButton>}>
      <strong>This review is stale.</strong> The head has moved from <code>{shortCommit(run.head)}</code> to{" "}
      <code>{shortCommit(data.head)}</code>.
    </Banner>
  );
}
