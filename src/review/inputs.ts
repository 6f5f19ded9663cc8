import { checkModel } from "../agents/runners/runner.ts";
import { UserError } from "../core/errors.ts";
import type { ReviewRequest } from "../core/request.ts";
import { Effort } from "../core/review.ts";
import type { ReviewOptions, RunInputs } from "../core/run-inputs.ts";
import type { Settings } from "../core/settings.ts";
import type { Subject } from "../core/subject.ts";
import { openTree } from "../git/tree.ts";
import type { Database } from "../store/database.ts";
import { readPreference, writePreference } from "../store/preferences.ts";
import type { Workspace } from "../store/workspace.ts";
import { loadDismissals } from "./guidance/dismissals.ts";
import { loadManifest } from "./guidance/manifest.ts";
import { committedFiles, type RepositoryFiles, workingFiles } from "./guidance/repository-files.ts";
import { loadRules } from "./guidance/rules.ts";
import { loadRepositorySettings, loadUserSettings } from "./guidance/settings.ts";

const NO_FILES: RepositoryFiles = async () => undefined;

export interface ResolvedOptions {
  request: ReviewRequest;
  options: ReviewOptions;
  /** The system's and the user's settings. */
  settings: Settings;
  /** To be announced before the work starts. */
  notes: string[];
}

/** Applies the environment and the user's settings to a request, and refuses one that cannot work. */
export async function resolveOptions(db: Database, request: ReviewRequest, isPull: boolean): Promise<ResolvedOptions> {
  const settings = await loadUserSettings();
  const { effort, notes } = resolveEffort(db, request, settings, isPull);
  const options: ReviewOptions = {
    effort,
    ...chooseModel(request, settings),
    language: request.language ?? settings.language,
    gates: request.gate,
    run: request.run === false ? "never" : (request.trust ?? settings.trust) ? "trusted" : "sandboxed",
    skip: request.skip,
    timeoutMinutes: request.timeoutMinutes,
    maxTokens: request.maxTokens,
  };
  if (request.needsVerdict && effort === "low") {
    throw new UserError("--fail-on needs a verdict, and low effort gives none. Add --effort medium or --effort high.");
  }
  checkModel(options);
  if (request.effort && !request.noModel) writePreference(db, "effort", request.effort);
  return { request, options, settings, notes };
}

export function chooseModel(request: ReviewRequest, settings: Settings): Pick<ReviewOptions, "model" | "baseUrl"> {
  const named = request.model || process.env.ONUS_MODEL;
  // The settings' address belongs to the settings' provider: another vendor's key must not be sent there.
  const sameProvider = !named || !settings.model || named.split("/")[0] === settings.model.split("/")[0];
  return {
    model: request.noModel ? null : named || settings.model || null,
    baseUrl: request.baseUrl ?? (process.env.ONUS_BASE_URL || (sameProvider ? settings.baseUrl : undefined)),
  };
}

function resolveEffort(
  db: Database,
  request: ReviewRequest,
  settings: Settings,
  isPull: boolean,
): { effort: Effort; notes: string[] } {
  const remembered = Effort.safeParse(readPreference(db, "effort")).data;
  const asked = request.effort ?? remembered ?? settings.effort ?? (isPull ? "high" : "medium");
  const notes = [
    request.comment && !isPull && "--comment is ignored: there is no pull request to post to.",
    request.resume && !isPull && "--resume is ignored: it continues pull request reviews only.",
    request.issue?.length && !isPull && "--issue is ignored: it applies to pull requests only.",
    request.fix && isPull && "--fix is ignored: a pull request is reviewed in a tree that is thrown away.",
  ].filter((note) => typeof note === "string");
  if (request.comment && isPull && asked !== "high")
    return { effort: "high", notes: [...notes, "--comment raises the effort to high."] };
  if (request.fix && !isPull && asked === "low")
    return { effort: "medium", notes: [...notes, "--fix raises the effort to medium."] };
  if (!request.effort && remembered)
    notes.push(`Effort ${remembered}, as last typed in this repository. --effort changes it.`);
  return { effort: asked, notes };
}

/** Adds what the repository supplies: from the base side for a pull request, else from the working tree. */
export async function freezeInputs(
  { repo }: Workspace,
  subject: Subject,
  resolved: ResolvedOptions,
): Promise<RunInputs> {
  const filesAt = (commit: string) => {
    if (subject.light) return NO_FILES;
    return subject.kind === "pull" ? committedFiles(openTree(repo, commit)) : workingFiles(repo.root);
  };
  const files = filesAt(subject.trusted.rules);
  const quick = resolved.options.effort === "low";
  const paths = subject.change.files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : [path]));
  const [{ settings, ignored }, rules, manifest, dismissed] = await Promise.all([
    loadRepositorySettings(files),
    loadRules(quick ? NO_FILES : files),
    loadManifest(quick ? NO_FILES : filesAt(subject.trusted.manifest), paths),
    loadDismissals(files),
  ]);
  return {
    subject: ignored ? { ...subject, notes: [...subject.notes, ignored] } : subject,
    request: resolved.request,
    options: resolved.options,
    settings: { ...resolved.settings, ...settings },
    guidance: { rules, manifest, dismissed },
  };
}
