import type { Command } from "commander";

interface CommandEntry {
  summary: string;
  load(): Promise<{ define(command: Command): void }>;
}

/** Only the command that was asked for is loaded. */
export const COMMANDS: Record<string, CommandEntry> = {
  impact: { summary: "show who depends on a file", load: () => import("./impact.ts") },
  contract: { summary: "compare two API specs", load: () => import("./contract.ts") },
  index: { summary: "build the code graph", load: () => import("./index-command.ts") },
};
