import type { CiFailure, CiSignal, FailingJob } from "../../core/ci.ts";
import { isTestPath } from "../../core/file-kind.ts";
import { shorten } from "../../core/text.ts";
import type { Locate } from "./locate.ts";
import { type Place, type Report, readLog } from "./read-log.ts";

const MOST_FAILURES = 50;
const MOST_FRAMES = 5;
const LONGEST_MESSAGE = 300;
/** GitHub adds this to every failing job. */
const SAYS_NOTHING = /^Process completed with exit code/;

type Sighting = Omit<CiFailure, "inChange" | "cohort">;

export interface ChangeMap {
  locate: Locate;
  /** Every changed file, with its cohort's key. */
  cohorts: Map<string, string | undefined>;
}

export function ciSignal(job: FailingJob, { locate, cohorts }: ChangeMap): CiSignal {
  const logged = readLog(job.log ?? "").map((report) => sightings(report, locate));
  const places = new Set(logged.flat().map(({ path, line }) => `${path}:${line}`));
  const annotated = job.annotations
    .filter(({ path, line, message }) => !SAYS_NOTHING.test(message) && !places.has(`${path}:${line}`))
    .map(({ path, line, message }): Sighting[] => [{ kind: "annotation", path, line, message: brief(message) }]);
  const distinct = [...new Map([...logged, ...annotated].map((group) => [JSON.stringify(group), group])).values()];
  const inChange = ({ path }: Sighting) => path !== undefined && cohorts.has(path);
  const kept = distinct.toSorted((a, b) => Number(b.some(inChange)) - Number(a.some(inChange))).slice(0, MOST_FAILURES);
  const recognised = kept.length > 0 ? "parsed" : "nothing-recognised";
  return {
    job: job.name,
    url: job.url,
    state: job.log === null ? "logs-not-available" : recognised,
    failsOnBase: job.failsOnBase,
    failures: kept
      .flat()
      .map((sighting) => ({ ...sighting, inChange: inChange(sighting), cohort: cohorts.get(sighting.path ?? "") })),
    omitted: distinct.length - kept.length || undefined,
  };
}

/** The failure, then the frames of its stack that lie in the repository. */
function sightings({ test, messages, place, frames }: Report, locate: Locate): Sighting[] {
  const located = ({ paths, line }: Place) => ({ path: paths.map(locate).find(Boolean), line });
  const own = frames.map(located).filter(({ path }) => path);
  const named = place && { path: located(place).path ?? place.paths[0], line: place.line };
  // A test is placed at its own line, where the stack shows it.
  const home = named?.line
    ? named
    : (own.find(({ path = "" }) => (named ? path === named.path : test && isTestPath(path))) ?? named ?? own[0]);
  const others = new Map(own.map((frame) => [`${frame.path}:${frame.line}`, frame]));
  others.delete(`${home?.path}:${home?.line}`);
  const message = brief(messages.join(" ")) || "failed";
  return [
    { kind: test ? "test" : "error", test, message, ...home },
    ...[...others.values()]
      .slice(0, MOST_FRAMES)
      .map((frame): Sighting => ({ kind: "frame", test, message, ...frame })),
  ];
}

function brief(message: string): string {
  return shorten(message.replace(/\s+/g, " ").trim(), LONGEST_MESSAGE);
}
