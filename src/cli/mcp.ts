import type { Command } from "commander";
import { serveMcp } from "../studio/mcp/server.ts";
import { interruptSignal } from "./output.ts";

export function define(command: Command): void {
  command
    .option("--model <model>", "who answers a review's tasks; host is the calling agent", "host")
    .option("--base-url <url>", "the model server's address")
    .action((flags: { model: string; baseUrl?: string }) =>
      serveMcp({ ...flags, cwd: process.cwd(), signal: interruptSignal() }),
    );
}
