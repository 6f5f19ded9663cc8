import { UserError } from "../../core/errors.ts";
import { count } from "../../core/text.ts";
import { locateRepository } from "../../forge/locate.ts";
import { addressOf, openForge } from "../../forge/open.ts";
import { sameFiles } from "../../git/same-files.ts";
import { localSubject } from "../../review/local-subject.ts";
import { postReview } from "../../review/pull/post/post.ts";
import { readRound } from "../../review/round/read-round.ts";
import { requestOf } from "../capture.ts";
import { inputsOf, locateRun } from "../locate.ts";
import type { Handlers } from "../studio.ts";

export const forgeHandlers = {
  async openPulls({ repository }, { repositories, signal }) {
    const { repo } = await repositories.get(repository);
    const location = await locateRepository(repo).catch(() => undefined);
    if (!location) return { pulls: [], unavailable: "No remote of this clone is on a forge." };
    const forge = await openForge(location.address, { signal });
    if (!forge.openPulls)
      return { pulls: [], unavailable: `${forge.traits.name} gives no list. Open one by its number.` };
    return {
      pulls: (await forge.openPulls()).map(({ ref, title, author, draft }) => ({
        number: ref.number,
        title,
        author,
        draft,
      })),
    };
  },

  async round({ repository, ...request }, { repositories, signal }) {
    return readRound((await repositories.get(repository)).repo.root, request, { signal });
  },

  async head(named, studio) {
    const located = await locateRun(studio, named);
    const { repo } = located.clone;
    const inputs = await inputsOf(located);
    const { pull, series, change } = inputs.subject;
    if (pull) {
      const { head } = await (await openForge(addressOf(pull.ref), studio)).pull(pull.ref.number);
      return { head, moved: head !== change.head };
    }
    const now = await localSubject(repo, repo.root, requestOf(inputs));
    if (now.series !== series) throw new UserError("Its branch is not checked out.");
    // Committing what was reviewed moves nothing.
    return { head: now.change.head, moved: !(await sameFiles(repo, change.head, now.change.head)) };
  },

  async post({ ids, dryRun, ...named }, studio) {
    const { clone, run } = await locateRun(studio, named);
    const outcome = await postReview(clone, run.id, { findings: ids, dryRun, signal: studio.signal });
    const { state, url, event, downgrade, notes, payload } = outcome;
    const what = `a review (${event}${downgrade ? `, because ${downgrade}` : ""}) with ${count(payload.comments.length, "inline comment")}`;
    const summary = {
      posted: `Posted ${what}.`,
      "dry-run": `This posts ${what}.`,
      "already-posted": "This is posted already.",
    }[state];
    return { summary: [summary, ...notes].join(" "), url, body: payload.body, comments: payload.comments };
  },
} satisfies Partial<Handlers>;
