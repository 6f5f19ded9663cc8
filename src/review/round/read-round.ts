import { messageOf, UserError } from "../../core/errors.ts";
import type { Activity } from "../../forge/activity.ts";
import type { Forge } from "../../forge/forge.ts";
import { locatePull } from "../../forge/locate.ts";
import { openForge } from "../../forge/open.ts";
import type { Repository } from "../../git/repository.ts";
import { judgeRound } from "../../rounds/judge-round.ts";
import { findBots, knownBots } from "../../rounds/known-bots.ts";
import { nextSteps } from "../../rounds/next-steps.ts";
import type { Round, RoundRequest } from "../../rounds/round.ts";
import { waitUntilSettled } from "../../rounds/wait.ts";
import { loadUserSettings } from "../guidance/settings.ts";
import { cloneAt } from "../pull/workspace.ts";
import type { RunHooks } from "../run.ts";

const WAIT_MINUTES = 20;

/** What review bots have said about a pull request's head, for every door. It writes nothing to the forge. */
export async function readRound(cwd: string, request: RoundRequest, hooks: RunHooks = {}): Promise<Round> {
  const { signal } = hooks;
  const repo = await cloneAt(cwd);
  const { address, number, remote } = await locatePull(repo, request.pull, request.host);
  const forge = await openForge(address, { signal });
  const { activity: readActivity } = forge;
  if (!readActivity) throw new UserError(`Bots' rounds are read on GitHub only, and this is ${forge.traits.name}.`);
  // Before any waiting, so that a missing model is refused at once.
  const verify = request.verify ? await (await import("./verify-round.ts")).prepareVerifier(cwd, request) : undefined;
  const known = knownBots((await loadUserSettings()).bots, await forge.viewer());
  const named = request.bots?.length ? findBots(known, request.bots) : undefined;

  const read = async () => {
    const activity = await readActivity(number);
    return { activity, reading: judgeRound(activity, { known, named }, Date.now()) };
  };
  const { timeoutMinutes = WAIT_MINUTES } = request;
  const note = (text: string) => hooks.onEvent?.({ kind: "note", text });
  const { activity, reading, timedOut } = request.wait
    ? await waitUntilSettled(read, { timeoutMs: timeoutMinutes * 60_000, signal, note })
    : { ...(await read()), timedOut: false };

  const { dropped = [], unchecked = [] } = await checkMerges(forge, activity, { repo, remote, signal });
  const verified = await verify?.(forge, activity.pull, reading.bots, remote, hooks);
  const round = { ...reading, dropped, ...verified };
  const waited = timedOut ? ["The wait reached its limit before every bot settled. --timeout-minutes raises it."] : [];
  return { ...round, next: [...waited, ...nextSteps(round, activity), ...unchecked] };
}

async function checkMerges(
  forge: Forge,
  { pull, merges }: Activity,
  { repo, remote, signal }: { repo?: Repository; remote?: string; signal?: AbortSignal },
): Promise<{ dropped?: Round["dropped"]; unchecked?: string[] }> {
  if (merges.length === 0 || pull.state !== "open") return {};
  const unchecked = (why: string) => ({ unchecked: [`Its merge commits were not checked for dropped lines. ${why}`] });
  if (!repo || !remote) return unchecked(`Run this in a clone of ${pull.ref.repository}.`);
  const [{ fetchPull }, { droppedLines }] = await Promise.all([
    import("../../git/fetch-pull.ts"),
    import("../../rounds/dropped-lines.ts"),
  ]);
  try {
    const { ref, env } = await forge.fetchSource(pull.ref.number);
    const commits = await fetchPull(
      repo,
      { remote, env, signal },
      { head: ref, base: `refs/heads/${pull.baseBranch}` },
    );
    return { dropped: await droppedLines(repo, merges, commits) };
  } catch (error) {
    if (!(error instanceof UserError) || signal?.aborted) throw error;
    return unchecked(messageOf(error));
  }
}
