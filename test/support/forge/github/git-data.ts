import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratchFolder } from "../../scratch.ts";
import { type Exchange, Reply, type Routes } from "../loopback.ts";
import type { GitHubStandIn } from "./stand-in.ts";

/** The git database API, on the real bare repositories. */
export function gitDataRoutes(github: GitHubStandIn): Routes {
  const git = (exchange: Exchange, args: string[], { input = "" as string | Buffer, env = {}, status = 422 } = {}) => {
    const cwd = github.repositoryOf(exchange).bare.root;
    try {
      return execFileSync("git", args, { cwd, input, env: { ...process.env, ...env }, stdio: "pipe" })
        .toString()
        .trim();
    } catch (error) {
      throw new Reply(status, { message: status === 404 ? "Not Found" : String(error.stderr) });
    }
  };
  const reference = (ref: string, sha: string) => ({ ref, object: { sha, type: "commit" } });
  return {
    "GET /repos/{owner}/{repo}/git/ref/{ref}": (exchange) => {
      const ref = `refs/${exchange.params.ref}`;
      return reference(ref, git(exchange, ["rev-parse", "--verify", ref], { status: 404 }));
    },
    "GET /repos/{owner}/{repo}/git/commits/{commit_sha}": (exchange) => {
      const sha = exchange.params.commit_sha;
      return { sha, tree: { sha: git(exchange, ["rev-parse", `${sha}^{tree}`], { status: 404 }) } };
    },
    "POST /repos/{owner}/{repo}/git/blobs": (exchange) => {
      const input = Buffer.from(exchange.body.content, exchange.body.encoding);
      return new Reply(201, { sha: git(exchange, ["hash-object", "-w", "--stdin"], { input }) });
    },
    "POST /repos/{owner}/{repo}/git/trees": (exchange) => {
      const { base_tree = "--empty", tree } = exchange.body;
      const env = { GIT_INDEX_FILE: join(scratchFolder("index"), "index") };
      git(exchange, ["read-tree", base_tree], { env });
      const input = tree.map(({ mode, sha, path }) => `${mode} ${sha}\t${path}\n`).join("");
      git(exchange, ["update-index", "--index-info"], { env, input });
      return new Reply(201, { sha: git(exchange, ["write-tree"], { env }) });
    },
    "POST /repos/{owner}/{repo}/git/commits": (exchange) => {
      const { tree, parents, message } = exchange.body;
      const sha = git(exchange, ["commit-tree", tree, ...parents.flatMap((parent) => ["-p", parent]), "-m", message]);
      return new Reply(201, { sha, tree: { sha: tree } });
    },
    "POST /repos/{owner}/{repo}/git/refs": (exchange) => {
      const { ref, sha } = exchange.body;
      git(exchange, ["update-ref", ref, sha, ""]);
      return new Reply(201, reference(ref, sha));
    },
    "PATCH /repos/{owner}/{repo}/git/refs/{ref}": (exchange) => {
      const [ref, { sha, force }] = [`refs/${exchange.params.ref}`, exchange.body];
      if (!force) git(exchange, ["merge-base", "--is-ancestor", ref, sha]);
      git(exchange, ["update-ref", ref, sha]);
      return reference(ref, sha);
    },
  };
}
