import { UserError } from "../../core/errors.ts";
import { NO_USAGE } from "../../core/review.ts";
import type { Subject } from "../../core/subject.ts";
import { count, fingerprint } from "../../core/text.ts";
import type { Forge, Pull } from "../../forge/forge.ts";
import type { BotRound, Round, RoundRequest } from "../../rounds/round.ts";
import { Journal } from "../../store/journal.ts";
import { createRun, listRuns, ROUND_SERIES, setRunState } from "../../store/runs.ts";
import { openWorkspace, type Workspace } from "../../store/workspace.ts";
import { withRun } from "../execute.ts";
import { expireRuns } from "../host/waiting.ts";
import { freezeInputs, type ResolvedOptions, resolveOptions } from "../inputs.ts";
import { captureFromApi, captureFromGit } from "../pull/capture.ts";
import { cloneAt, openLightWorkspace } from "../pull/workspace.ts";
import type { RunHooks } from "../run.ts";
import { type BotClaim, CLAIMS_STEP, checkClaims } from "./check-claims.ts";

const MAX_CLAIMS = 500;

/** Resolves the model, and gives the function that verifies the bots' open findings with it. */
export async function prepareVerifier(cwd: string, { model, baseUrl, run, trust, maxTokens }: RoundRequest) {
  const workspace = (await cloneAt(cwd)) ? await openWorkspace(cwd) : await openLightWorkspace();
  const found = await resolveOptions(workspace.db, { model, baseUrl, run, trust, maxTokens }, true);
  if (!found.options.model)
    throw new UserError("--verify needs a model. Name one with --model, ONUS_MODEL or your settings.");
  const resolved: ResolvedOptions = { ...found, options: { ...found.options, effort: "high" } };

  return async (
    forge: Forge,
    pull: Pull,
    bots: BotRound[],
    remote: string | undefined,
    hooks: RunHooks,
  ): Promise<Pick<Round, "verification" | "tasks">> => {
    const claims = openClaims(bots);
    const blank = { claims: [], notes: [], errors: [], usage: NO_USAGE };
    if (claims.length === 0) return { verification: { status: "complete", ...blank } };
    const { db } = workspace;
    await expireRuns(db);
    // The same claims on the same head go on with their journal: no answer is paid for twice.
    const key = fingerprint([pull.ref.url, pull.head, remote, claims, resolved.options], 16);
    const [earlier] = listRuns(db, { key, limit: 1, rounds: true });
    const id =
      earlier && earlier.state !== "running"
        ? earlier.id
        : createRun(
            db,
            key,
            await freezeInputs(workspace, await subjectOf(workspace, forge, pull, remote, hooks), resolved),
          );
    await new Journal(db, id).step(CLAIMS_STEP, () => claims);
    setRunState(db, id, "running");
    const outcome = await withRun(workspace, id, "round", hooks, checkClaims).catch((error: unknown) => {
      setRunState(db, id, "interrupted");
      throw error;
    });
    setRunState(db, id, outcome.done ? "finished" : "waiting");
    return outcome.done
      ? { verification: outcome.result }
      : { verification: { status: "waiting", ...blank }, tasks: outcome.tasks };
  };
}

/** Onus's own findings have been through its verifier already. */
function openClaims(bots: BotRound[]): BotClaim[] {
  const claims = bots
    .filter(({ login }) => login !== "onus")
    .flatMap(({ login, findings, earlier }) => [...findings, ...earlier].map((finding) => ({ ...finding, bot: login })))
    .filter(({ resolved }) => !resolved);
  if (claims.length <= MAX_CLAIMS) return claims;
  throw new UserError(
    `The bots have ${count(claims.length, "open finding")}, and --verify takes ${MAX_CLAIMS}. Take one bot at a time with --bot.`,
  );
}

async function subjectOf(
  { repo }: Workspace,
  forge: Forge,
  pull: Pull,
  remote: string | undefined,
  { signal }: RunHooks,
): Promise<Subject> {
  const { ref, title, body, author } = pull;
  const { change, trusted, intent, notes } = remote
    ? await captureFromGit(repo, forge, pull, { remote, signal })
    : await captureFromApi(repo, forge, pull);
  if (change.head !== pull.head) throw new UserError("The head moved while the round was read. Run the command again.");
  return {
    target: `PR #${ref.number}`,
    kind: "pull",
    series: `${ROUND_SERIES}${ref.url}`,
    change,
    trusted,
    own: false,
    light: !remote,
    intent,
    pull: { ref, title, body, author, discussion: [], issues: [], failingJobs: [] },
    inherited: [],
    decisions: [],
    notes,
    withheldApproval: [],
  };
}
