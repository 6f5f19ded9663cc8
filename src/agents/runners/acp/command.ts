import { isAbsolute } from "node:path";
import { UserError } from "../../../core/errors.ts";
import { findProgram } from "../../../sandbox/host-tools.ts";

/** The shell command of an `acp:COMMAND` model; undefined for any other model. */
export function acpCommand(model: string): string | undefined {
  if (!/^acp:/i.test(model)) return undefined;
  const command = model.slice("acp:".length).trim();
  if (!command) throw new UserError('Name the agent\'s command, as in --model "acp:qwen --acp".');
  const program = /^[\w./@+-]+(?=\s|$)/.exec(command)?.[0];
  if (program && !isAbsolute(program) && (program.includes("/") || !findProgram(program)))
    throw new UserError(`The agent "${program}" is not on PATH. Install it, or give its absolute path.`);
  return command;
}
