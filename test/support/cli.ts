import { fileURLToPath } from "node:url";
import { execa } from "execa";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

interface Options {
  env?: Record<string, string | undefined>;
  input?: string;
}

/** Starts the built executable. */
export function startOnus(cwd: string, args: string[], { env, input = "" }: Options = {}) {
  return execa(process.execPath, [CLI, ...args], { cwd, env, input, reject: false });
}

/** Runs the built executable to its end. `json` parses standard output when it is read. */
export async function onus(cwd: string, args: string[], options?: Options) {
  const { exitCode, stdout, stderr } = await startOnus(cwd, args, options);
  return {
    exitCode,
    stdout,
    stderr,
    get json() {
      if (!stdout) throw new Error(`onus ${args.join(" ")} printed nothing (exit ${exitCode}):\n${stderr}`);
      return JSON.parse(stdout);
    },
  };
}
