import { Ban, RotateCcw, Send, Wrench } from "lucide-react";
import { useState } from "react";
import type { Finding } from "../../src/core/finding.ts";
import { useChange } from "../change/change-context.ts";
import { call } from "../rpc/client.ts";
import { Dialog } from "../ui/dialog.tsx";
import { plural } from "../ui/format.ts";
import { ActionButton, announce } from "../ui/toasts.tsx";
import { PostDialog } from "./post-dialog.tsx";

const isPostable = ({ status, confidence, severity, evidence }: Finding) =>
  status === "open" && confidence === "high" && severity !== "nice-to-have" && evidence.kind !== "unverified";

/** What can be done with one finding, or with a selection. */
export function FindingActions({ findings, onDone }: { findings: Finding[]; onDone?(): void }) {
  const { change, review } = useChange();
  const [dialog, setDialog] = useState<"post" | "dismiss">();
  if (!review) return null;
  const named = { repository: change.repository, review: review.id };
  const idsOf = (status: Finding["status"]) =>
    findings.filter((finding) => finding.status === status).map(({ id }) => id);
  const [open, dismissed] = [idsOf("open"), idsOf("dismissed")];
  const postable = findings.filter(isPostable).map(({ id }) => id);
  const close = () => setDialog(undefined);
  const fix = async () => {
    announce((await call("fix", { ...named, ids: open })).summary);
    onDone?.();
  };
  const dismiss = (form: FormData) =>
    call("setFindingDecision", { ...named, ids: open, decision: "dismiss", reason: String(form.get("reason")) }).then(
      onDone,
    );
  const reopen = () => call("setFindingDecision", { ...named, ids: dismissed, decision: "reopen" }).then(onDone);
  return (
    <div className="actions">
      {open.length > 0 && (
        <>
          {review.pull ? (
            <button
              type="button"
              disabled={postable.length === 0}
              title="Posts confirmed criticals and suggestions"
              onClick={() => setDialog("post")}
            >
              <Send /> Post
            </button>
          ) : (
            <ActionButton title="Edits the working tree" run={fix}>
              <Wrench /> Fix
            </ActionButton>
          )}
          <button type="button" onClick={() => setDialog("dismiss")}>
            <Ban /> Dismiss
          </button>
        </>
      )}
      {dismissed.length > 0 && (
        <ActionButton run={reopen}>
          <RotateCcw /> Reopen
        </ActionButton>
      )}
      {dialog === "post" && <PostDialog {...named} ids={postable} onClose={close} />}
      {dialog === "dismiss" && (
        <Dialog
          title={`Dismiss ${plural(open.length, "finding")}`}
          onClose={close}
          submit={{ label: "Dismiss", run: dismiss }}
        >
          <label className="field">
            Reason
            <textarea name="reason" rows={3} required data-focus />
            <small>A dismissed finding leaves the verdict at once, and stays dismissed in later reviews.</small>
          </label>
        </Dialog>
      )}
    </div>
  );
}
