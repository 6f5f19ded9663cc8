import { useState } from "react";
import type { Effort } from "../../src/core/review.ts";
import type { Input } from "../../src/studio/operations.ts";
import { call } from "../rpc/client.ts";
import { useQuery } from "../rpc/use-query.ts";
import { Dialog } from "../ui/dialog.tsx";
import { label } from "../ui/format.ts";
import { type NamedChange, navigate, within } from "../ui/route.tsx";
import { Loaded } from "../ui/states.tsx";
import { useChange } from "./change-context.ts";

const EFFORTS: [Effort, string][] = [
  ["low", "One quick pass. Nothing is verified, and there is no verdict."],
  ["medium", "Readers, checks and verification, with a verdict."],
  ["high", "Adds the reverse audit. Only this level approves or posts."],
];

/** Starts a review of the change's present head, and opens its tab. */
export async function startReview(named: NamedChange, input: Input<"start">): Promise<void> {
  const { review } = await call("start", input);
  navigate(within({ tab: "review", review: named.review && review }));
}

export function AskDialog({ onClose }: { onClose(): void }) {
  const { named, change } = useChange();
  const defaults = useQuery("defaults", { repository: change.repository, pr: change.pull?.number });
  const [typedModel, setModel] = useState<string>();
  const model = (typedModel ?? defaults.data?.model ?? "").trim();
  const run = (form: FormData) =>
    startReview(named, {
      ...named,
      effort: form.get("effort") as Effort,
      run: form.has("run"),
      ...(model ? { model } : { noModel: true }),
    });
  const submit = { label: model ? "Start review" : "Run checks only", disabled: !defaults.data, run };
  return (
    <Dialog title="Ask AI to review this change" onClose={onClose} submit={submit}>
      <Loaded query={defaults} doing="Reading your settings…">
        {(settings) => (
          <>
            <label className="field">
              Model
              <input
                value={typedModel ?? model}
                onChange={(event) => setModel(event.target.value)}
                placeholder="anthropic/NAME, openai/NAME, ollama/NAME…"
                spellCheck={false}
              />
              {!model && (
                <small>With no model, only the checks run. Name one here, or start the Studio with --model.</small>
              )}
            </label>
            <fieldset className="choices">
              <legend>Effort</legend>
              {EFFORTS.map(([effort, meaning]) => (
                <label key={effort}>
                  <input type="radio" name="effort" value={effort} defaultChecked={effort === settings.effort} />
                  <span>
                    <strong>{label(effort)}</strong>
                    <small>{meaning}</small>
                  </span>
                </label>
              ))}
            </fieldset>
            <label className="row">
              <input type="checkbox" name="run" defaultChecked /> Run the build, the tests and the proofs
            </label>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
