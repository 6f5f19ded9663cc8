import { Check, Undo2, X } from "lucide-react";
import { useState } from "react";
import type { Decision } from "../../src/core/decision.ts";
import { useChange } from "../change/change-context.ts";
import { call } from "../rpc/client.ts";
import { Badge } from "../ui/badges.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ago } from "../ui/format.ts";
import { ActionButton } from "../ui/toasts.tsx";

interface Props {
  operation: "setContractDecision" | "approveVisual";
  id: string;
  decision?: Decision;
}

/** Approve and Reject, or the ruling that stands and a way to take it back. */
export function Ruling({ operation, id, decision }: Props) {
  const { change, review } = useChange();
  const [rejecting, setRejecting] = useState(false);
  const decide = (decision: "approve" | "reject" | "reopen", reason?: string) =>
    call(operation, { repository: change.repository, review: review?.id, id, decision, reason });
  const reject = (form: FormData) => decide("reject", String(form.get("reason")).trim() || undefined);
  const approved = decision?.action === "approve";
  return (
    <div className="actions">
      {decision ? (
        <>
          <span className="muted clip ruling" title={decision.reason}>
            {decision.by}, {ago(decision.at)}
            {decision.reason && `: ${decision.reason}`}
          </span>
          <Badge tone={approved ? "good" : "bad"} icon={approved ? Check : X}>
            {approved ? "Approved" : "Rejected"}
          </Badge>
          <ActionButton key="undo" run={() => decide("reopen")}>
            <Undo2 /> Undo
          </ActionButton>
        </>
      ) : (
        <>
          <ActionButton run={() => decide("approve")}>
            <Check className="good" /> Approve
          </ActionButton>
          <button type="button" onClick={() => setRejecting(true)}>
            <X className="bad" /> Reject
          </button>
        </>
      )}
      {rejecting && (
        <Dialog
          title="Reject this change"
          onClose={() => setRejecting(false)}
          submit={{ label: "Reject", run: reject }}
        >
          <label className="field">
            Reason (optional)
            <textarea name="reason" rows={3} data-focus />
          </label>
        </Dialog>
      )}
    </div>
  );
}
