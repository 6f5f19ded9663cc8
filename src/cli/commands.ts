import type { Command } from "commander";

interface CommandEntry {
  summary: string;
  load(): Promise<{ define(command: Command): void }>;
}

/** Only the command that was asked for is loaded. */
export const COMMANDS: Record<string, CommandEntry> = {
  review: { summary: "review a change or a pull request", load: () => import("./review.ts") },
  post: { summary: "post a finished review to its pull request", load: () => import("./post.ts") },
  fix: { summary: "apply a review's verified findings to the working tree", load: () => import("./fix.ts") },
  show: { summary: "show a finished review again", load: () => import("./show.ts") },
  decide: { summary: "rule on a finding, a contract change or a snapshot", load: () => import("./decide.ts") },
  round: { summary: "say what review bots have said about a pull request's head", load: () => import("./round.ts") },
  answer: { summary: "host mode: answer one task, on standard input", load: () => import("./answer.ts") },
  tool: { summary: "host mode: use one of a task's tools", load: () => import("./tool.ts") },
  studio: { summary: "serve the review page and its RPC", load: () => import("./studio.ts") },
  init: { summary: "install /review into a coding agent, or the CI workflow", load: () => import("./init.ts") },
  mcp: { summary: "serve a coding agent over MCP, on standard input and output", load: () => import("./mcp.ts") },
  doctor: { summary: "say what works here, and how to mend the rest", load: () => import("./doctor.ts") },
  impact: { summary: "show who depends on a file", load: () => import("./impact.ts") },
  contract: { summary: "compare two API specs", load: () => import("./contract.ts") },
  index: { summary: "build the code graph", load: () => import("./index-command.ts") },
  eval: { summary: "measure a model on labelled commits", load: () => import("./eval.ts") },
};
