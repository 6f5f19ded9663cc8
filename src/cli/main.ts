#!/usr/bin/env node
import module from "node:module";
import { Command } from "commander";
import { COMMANDS } from "./commands.ts";

// From Node 22.8, later runs skip compiling what this one loads.
(module as { enableCompileCache?(): void }).enableCompileCache?.();

const program = new Command("onus")
  .description("A code reviewer that carries the burden of proof.")
  .option("-V, --version", "print the version and the commit that it was built from")
  .enablePositionalOptions()
  .showHelpAfterError("Add --help for usage.");

const [first, second] = process.argv.slice(2);
for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
  const command = program.command(name).description(summary);
  if (name === (first === "help" ? second : first)) (await load()).define(command);
}

// `onus … | head` closes the pipe early; that is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  if (first === "--version" || first === "-V") (await import("./version.ts")).printVersion();
  else await program.parseAsync();
} catch (error) {
  (await import("./output.ts")).printError(error);
  process.exitCode = 1;
}
