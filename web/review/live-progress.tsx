import { Check, CirclePause, Clock, Info, Play, X } from "lucide-react";
import { useEffect, useState } from "react";
import type { Progress, RunSummary } from "../../src/studio/views.ts";
import { useChange } from "../change/change-context.ts";
import { call } from "../rpc/client.ts";
import { Figures } from "../ui/figures.tsx";
import { compact, duration, label } from "../ui/format.ts";
import { Prose } from "../ui/prose.tsx";
import { Banner, Spinner } from "../ui/states.tsx";
import { ActionButton } from "../ui/toasts.tsx";

const STAGE_NAMES: Record<string, string> = {
  plan: "Plan the review",
  checks: "Run the checks",
  find: "Read the change",
  verify: "Verify the findings",
  prove: "Run the proofs",
  audit: "Hunt for what was missed",
  walkthrough: "Write the walkthrough",
  fix: "Apply fixes",
};
const HEADINGS = {
  running: "Reviewing",
  waiting: "Waiting for your coding agent",
  interrupted: "This review was interrupted",
  finished: "",
};
const TASK_ORDER = ["running", "failed", "waiting", "done"];

export function LiveProgress({ run, progress }: { run: RunSummary; progress: Progress }) {
  const named = { repository: useChange().change.repository, review: run.id };
  const { stages, tasks, usage, notes } = progress;
  const running = run.state === "running";
  const working = running ? <Spinner /> : <CirclePause className="muted" />;
  const marks = {
    running: working,
    done: <Check className="good" />,
    failed: <X className="bad" />,
    waiting: <Clock className="muted" />,
  };
  const done = tasks.filter(({ state }) => state === "done").length;
  return (
    <div className="stack wide">
      <div className="row">
        <div className="spacer">
          <h2 className="title">{HEADINGS[run.state]}</h2>
          <p className="muted">
            {run.model ?? "No model"} · {run.effort} effort ·{" "}
            {running ? <Elapsed since={run.startedAt} /> : "finished work is kept"}
          </p>
        </div>
        {run.state === "interrupted" ? (
          <ActionButton key="resume" className="primary" run={() => call("resume", named)}>
            <Play /> Resume
          </ActionButton>
        ) : (
          <ActionButton key="cancel" run={() => call("cancel", named)}>
            Cancel
          </ActionButton>
        )}
      </div>
      {run.state === "waiting" && (
        <Banner tone="neutral" icon={Info}>
          <Prose text="Your coding agent answers this review's tasks. If it is not at work, type `/review` there." />
        </Banner>
      )}
      <Figures
        figures={{
          Tasks: `${done} of ${tasks.length}`,
          "Input tokens": compact(usage.inputTokens),
          "From cache": compact(usage.cachedTokens),
          "Output tokens": compact(usage.outputTokens),
        }}
      />
      <div className="progress-columns">
        <section className="card">
          <h3>Stages</h3>
          <ol className="steps" aria-live="polite">
            {stages.map(({ stage, detail }, index) => (
              <li key={stage}>
                {index === stages.length - 1 ? working : marks.done}
                <span className="spacer">
                  {STAGE_NAMES[stage] ?? label(stage)}
                  {detail && index === stages.length - 1 && <small>{detail}</small>}
                </span>
              </li>
            ))}
          </ol>
        </section>
        <section className="card">
          <h3>Tasks</h3>
          <ul className="steps">
            {tasks.length === 0 && <li className="muted">No model task has started.</li>}
            {tasks
              .toSorted((a, b) => TASK_ORDER.indexOf(a.state) - TASK_ORDER.indexOf(b.state))
              .map(({ name, title, state, usage }) => (
                <li key={name}>
                  {marks[state]}
                  <span className="spacer sentence">{title}</span>
                  <span className="muted">
                    {usage && state === "done"
                      ? `${compact(usage.inputTokens + usage.outputTokens)} tokens`
                      : (running || state !== "running") && state}
                  </span>
                </li>
              ))}
          </ul>
        </section>
      </div>
      {notes.map((note) => (
        <Banner key={note} tone="neutral" icon={Info}>
          <Prose text={note} />
        </Banner>
      ))}
    </div>
  );
}

function Elapsed({ since }: { since: string }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return duration((now - Date.parse(since)) / 1000);
}
