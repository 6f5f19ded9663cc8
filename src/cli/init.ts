import { relative } from "node:path";
import { Argument, type Command } from "commander";
import { printable } from "../core/text.ts";
import { findProgram } from "../sandbox/host-tools.ts";
import { type Installed, type InstallOptions, install } from "../studio/install/install.ts";
import { TARGETS, type TargetName } from "../studio/install/targets.ts";
import { EXIT, print, printJson, printNote } from "./output.ts";

type Flags = InstallOptions & { json?: boolean };

export function define(command: Command): void {
  command
    .addArgument(
      new Argument("[targets...]", "what to install (default: for each agent in use)").choices(Object.keys(TARGETS)),
    )
    .option("--global", "install in your home folder, for every repository")
    .option("--name <name>", "the command's name", "review")
    .option("--force", "replace a file of your own")
    .option("--dry-run", "write nothing")
    .option("--json", "print JSON")
    .action(async (targets: TargetName[], flags: Flags) => {
      const files = await install(process.cwd(), targets, flags);
      if (flags.json) printJson({ files });
      else print(printable(files.map((file) => describe(file, flags)).join("\n")));
      if (files.some(({ target }) => target !== "ci") && !findProgram("onus"))
        printNote("The skill runs `onus`, which is not on PATH. Install it globally, or run `npm link` in its folder.");
      if (files.some(({ state }) => state === "kept")) process.exitCode = EXIT.failed;
    });
}

function describe({ target, path, state }: Installed, { name, global, dryRun }: Flags): string {
  const { title, hint } = TARGETS[target];
  const file = global ? path : relative(process.cwd(), path);
  if (state === "kept")
    return `${title}: ${file} is yours, so nothing was written. --force installs anyway${target === "ci" ? "" : "; --name installs beside it"}.`;
  if (state === "unchanged") return `${title}: ${file} is up to date. ${hint(name)}`;
  return dryRun ? `${title}: ${file} would be ${state}.` : `${title}: ${state} ${file}. ${hint(name)}`;
}
