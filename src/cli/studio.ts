import { type Command, InvalidArgumentError } from "commander";
import { DEFAULT_PORT, startStudio } from "../studio/server.ts";
import { interruptSignal, print, printNote } from "./output.ts";

interface Flags {
  port?: number;
  json?: boolean;
  newToken?: boolean;
  model?: string;
  baseUrl?: string;
  trust?: boolean;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

export function define(command: Command): void {
  command
    .option("--port <number>", `the port on 127.0.0.1; 0 picks a free one (default: ${DEFAULT_PORT})`, parsePort)
    .option("--json", "print one line, {url, token}")
    .option("--new-token", "make every earlier link invalid")
    .option("--model <name>", "the model that Ask AI offers")
    .option("--base-url <url>", "the address of an openai-compatible model")
    .option("--trust", "run the reviewed code even with no sandbox")
    .action(async ({ port, json, newToken, ...defaults }: Flags) => {
      const { url, token, stopped } = await startStudio(process.cwd(), {
        port,
        newToken,
        defaults,
        signal: interruptSignal(),
      });
      print(json ? JSON.stringify({ url, token }) : `Onus Studio is at ${url}`);
      if (!json) printNote("Press Ctrl-C to stop it.");
      await stopped;
    });
}
