import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
import type { ProgressEvent } from "../../core/progress.ts";
import { buildInfo } from "../../system/build-info.ts";
import { graphTools } from "./graph-tools.ts";
import { publishingTools } from "./publishing-tools.ts";
import { reviewTools } from "./review-tools.ts";
import { roundTools } from "./round-tools.ts";
import type { Call } from "./tool.ts";

const TOOLS = { ...reviewTools, ...publishingTools, ...graphTools, ...roundTools };

const INSTRUCTIONS =
  "Onus reviews a code change and decides the verdict; you answer its tasks. Call start_review. While the review is waiting, " +
  "do each task (get_task, call_task_tool, answer_task), each in a fresh subagent if you have them, then call finalize_review. " +
  "Report the verdict as Onus gives it. Only a person can approve a contract change or a snapshot, or dismiss a finding.";

/** Serves on standard input and output until the client goes away or `signal` aborts. */
export async function serveMcp({ signal, ...setting }: Call): Promise<void> {
  const server = new McpServer({ name: "onus", version: buildInfo().version }, { instructions: INSTRUCTIONS });
  for (const [name, { description, input, readOnly = false, run }] of Object.entries(TOOLS)) {
    const annotations = { readOnlyHint: readOnly, destructiveHint: false };
    server.registerTool(
      name,
      { description, inputSchema: z.strictObject(input), annotations },
      async (given, request) => {
        const progressToken = request._meta?.progressToken;
        let progress = 0;
        // Progress also keeps a client from giving up on a long build.
        const onEvent = (event: ProgressEvent) => {
          if (progressToken === undefined) return;
          const params = { progressToken, progress: ++progress, message: describe(event) };
          request.sendNotification({ method: "notifications/progress", params }).catch(() => {});
        };
        const result = await run(given, { ...setting, signal: request.signal, onEvent });
        return { content: [{ type: "text", text: typeof result === "string" ? result : JSON.stringify(result) }] };
      },
    );
  }
  // Closing aborts the calls in flight, which then end their child processes.
  const close = () => void server.close();
  process.stdin.once("end", close);
  signal?.addEventListener("abort", close);
  await server.connect(new StdioServerTransport());
}

function describe(event: ProgressEvent): string {
  if (event.kind === "stage") return [event.stage, event.detail].filter(Boolean).join(": ");
  if (event.kind === "task") return `${event.title}: ${event.state}`;
  return event.kind === "note" ? event.text : event.finding.shortSummary;
}
