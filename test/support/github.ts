import { GitHubStandIn } from "./forge/github/stand-in.ts";
import type { Files } from "./repository.ts";

export { Reply } from "./forge/loopback.ts";

/** Starts a stand-in GitHub whose `main` holds these files. Close it when the test ends. */
export function startGitHub(files: Files = { "README.md": "# Widgets\n" }) {
  return new GitHubStandIn(files).listen();
}
