import { findProgram } from "../../sandbox/host-tools.ts";
import { refusalToRun } from "../../sandbox/permission.ts";
import { withTree } from "../../sandbox/prepared-tree.ts";
import type { SandboxContext } from "../../sandbox/site.ts";

const PROGRAMS = {
  node: { flag: "--version", sources: /\.[cm]?[jt]sx?$/i },
  python3: { flag: "--version", sources: /\.py$/i },
  go: { flag: "version", sources: /\.go$/i },
  cargo: { flag: "--version", sources: /\.rs$/i },
  javac: { flag: "-version", sources: /\.java$/i },
  ruby: { flag: "--version", sources: /\.rb$/i },
  php: { flag: "--version", sources: /\.php$/i },
  gcc: { flag: "--version", sources: /\.(c|cc|cpp|h|hpp)$/i },
};

/** A few lines that tell a verifier what a reproduction can use. The same text on every call for one run. */
export async function describeProofEnvironment(context: SandboxContext): Promise<string> {
  const refusal = await refusalToRun(context, "model");
  if (refusal) return `Reproductions cannot run here: ${refusal.reason}.`;
  return withTree(context, context.subject.change.head, async (tree) => {
    // Asking is slow, so only the change's own languages are given a version.
    const asks = Object.entries(PROGRAMS)
      .filter(([program]) => findProgram(program))
      .map(([program, { flag, sources }]) =>
        context.subject.change.files.some(({ path }) => sources.test(path))
          ? `echo ${program} $(${program} ${flag} 2>&1 | grep -Eo '[0-9]+\\.[0-9]+' | head -1)`
          : `echo ${program}`,
      );
    const { output } = await tree.run(asks.join("; "), { timeoutMs: 60_000 });
    const projects = tree.projects.map(async ({ ecosystem, site, problem, hasDependencies }) => {
      const usable = hasDependencies ? "its runtime dependencies, which are installed" : "the standard library";
      const state = problem
        ? `Not all its dependencies could be installed (${problem.reason}): use a plain script that needs only the repository's code and ${usable}.`
        : "Its dependencies are installed.";
      return `- ${ecosystem.name} project ${site.dir === "." ? "at the root" : `in ${site.dir}/`}. ${state} ${await ecosystem.describe(site)}`;
    });
    const { test } = context.settings.commands ?? {};
    return [
      "The command runs in a shell at the root of a fresh checkout: nothing built, no .git, no network but loopback, nothing more can be installed. It is stopped after two minutes (five in a Go, Cargo or Maven project), so give a hang its own `timeout`.",
      `- Programs: ${output.trim().split("\n").join(", ")}.`,
      ...(await Promise.all(projects)),
      ...(test ? [`- The project's test command is \`${test}\`.`] : []),
      ...(projects.length > 0
        ? []
        : [
            "- No dependencies are installed: use a plain script that needs only the repository's code and the standard library (such as `ruby -Ilib repro.rb`).",
          ]),
    ].join("\n");
  });
}
