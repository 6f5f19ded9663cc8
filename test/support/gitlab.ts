import { GitLabStandIn } from "./forge/gitlab/stand-in.ts";
import type { Files } from "./repository.ts";

/** Starts a stand-in GitLab whose `main` holds these files. Close it when the test ends. */
export function startGitLab(files: Files = { "README.md": "# Widgets\n" }) {
  return new GitLabStandIn(files).listen();
}
