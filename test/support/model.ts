import { once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";

/** One request as the scripted model sees it. */
export interface Seen {
  /** By the answer's schema: `finder` (auditors too), `verifier`, `merger`, `prover` or `other`. */
  role: string;
  /** The top-level fields of the answer's schema, to tell other roles apart. */
  fields: string[];
  /** The text that readers of one scope share, and the part that differs. */
  shared: string;
  lens: string;
  prompt: string;
  /** 0 for a task's first request. */
  turn: number;
  /** The last tool result or complaint. */
  last: string;
  // biome-ignore lint/suspicious/noExplicitAny: the raw request
  body: any;
  headers: Record<string, unknown>;
}

/** Undefined gives the default: a finder reads and finds nothing, a verifier confirms, any other role gets `{}`. */
export type Reply =
  | undefined
  | { findings: object[] }
  | { answer: unknown }
  | { tool: string; input: unknown }
  | { text: string; finish?: string }
  | { status: number; message?: string; headers?: Record<string, string> }
  | { stall: true };

/** True receipts for every hunk of a prompt. */
export function receiptsFor(prompt: string) {
  return prompt
    .split(/^(?=## F\d+ )/m)
    .slice(1)
    .flatMap((file) => {
      const [heading = "", ...hunks] = file.split(/^(?=@@ F\d)/m);
      if (hunks.length === 0)
        return [{ at: heading.split(" ")[1], checked: "its name and mode", quote: heading.split("\n")[0] }];
      return hunks.map((hunk) => {
        const [label = "", ...rest] = hunk.split("\n");
        const end = rest.findIndex((line) => !/^[-+ ]/.test(line));
        const lines = rest.slice(0, end < 0 ? undefined : end).map((line) => line.slice(1).trim());
        return {
          at: label.split(" ")[1],
          checked: "each line",
          quote: lines.reduce((a, b) => (b.length > a.length ? b : a), "").slice(0, 200),
        };
      });
    });
}

/** The claims that a verifier is asked about. */
export function claimsIn(prompt: string) {
  const list = /^# Claims\n((?:\{.*\n)+)/m.exec(prompt)?.[1] ?? "";
  return list
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** A finder's claim, anchored at `snippet`. */
export function claim(path: string, snippet: string, more: object = {}) {
  return {
    title: "Wrong result",
    summary: `The line ${snippet} gives a wrong result.`,
    scenario: `Any input that reaches ${snippet} comes out wrong.`,
    severity: "critical",
    axis: "correctness",
    locations: [{ path, snippet }],
    ...more,
  };
}

/** The same ruling on every claim of a verifier's prompt. */
export function ruleAll({ prompt }: Pick<Seen, "prompt">, ruling: object = {}) {
  return {
    answer: {
      rulings: claimsIn(prompt).map(({ id }) => ({
        id,
        ruling: "confirmed",
        trace: "Followed it through the code.",
        ...ruling,
      })),
    },
  };
}

export function roleOf(fields: string[]) {
  const roles = { receipts: "finder", rulings: "verifier", groups: "merger", action: "prover" };
  return Object.entries(roles).find(([field]) => fields.includes(field))?.[1] ?? "other";
}

export function defaultAnswer(role: string, prompt: string, findings: object[] = []) {
  if (role === "finder") return { receipts: receiptsFor(prompt), findings };
  if (role === "verifier") return ruleAll({ prompt }).answer;
  if (role === "prover") return { action: "leave", reason: "It cannot be run." };
  return role === "merger" ? { groups: [] } : {};
}

// biome-ignore lint/suspicious/noExplicitAny: the raw request
function see(body: any, headers: Record<string, unknown>): Seen {
  const [, opening, ...later] = body.messages;
  const parts: string[] =
    typeof opening.content === "string" ? [opening.content] : opening.content.map(({ text }: { text: string }) => text);
  const fields = Object.keys(body.tools.at(-1).function.parameters.properties ?? {});
  return {
    role: roleOf(fields),
    fields,
    shared: parts.slice(0, -1).join(""),
    lens: parts.at(-1) ?? "",
    prompt: parts.join(""),
    turn: later.filter(({ role }: { role: string }) => role !== "tool").length,
    last: later.at(-1)?.content ?? "",
    body,
    headers,
  };
}

function events(delta: object, finish: string, promptTokens: number) {
  const usage = { prompt_tokens: promptTokens, completion_tokens: Math.ceil(JSON.stringify(delta).length / 4) };
  const chunks = [
    { choices: [{ index: 0, delta }] },
    { choices: [{ index: 0, delta: {}, finish_reason: finish }], usage },
  ];
  return `${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")}data: [DONE]\n\n`;
}

interface Options {
  contextWindow?: number;
  /** Other routes of the server, by path. */
  routes?: Record<string, object>;
}

/** An OpenAI-compatible server on loopback that answers by script. It proves plumbing, not judgement. */
export async function startModel(
  script: (seen: Seen) => Reply | Promise<Reply> = () => undefined,
  options: Options = {},
) {
  const {
    contextWindow = 200_000,
    routes = { "/v1/models": { data: [{ id: "scripted", max_model_len: contextWindow }] } },
  } = options;
  const requests: Seen[] = [];
  const server = createServer(async (request, response) => {
    const text = await readText(request).catch(() => undefined);
    if (text === undefined) return;
    if (request.url !== "/v1/chat/completions") {
      const route = routes[request.url ?? ""];
      return response.writeHead(route ? 200 : 404).end(JSON.stringify(route ?? {}));
    }
    const seen = see(JSON.parse(text), request.headers);
    requests.push(seen);
    let reply = (await script(seen)) ?? { findings: [] };
    if ("stall" in reply) return;
    if ("status" in reply)
      return response
        .writeHead(reply.status, reply.headers)
        .end(JSON.stringify({ error: { message: reply.message ?? "Refused" } }));
    if ("findings" in reply) reply = { answer: defaultAnswer(seen.role, seen.prompt, reply.findings) };
    if ("answer" in reply) reply = { tool: "answer", input: reply.answer };
    const tokens = Math.ceil(text.length / 4);
    response.writeHead(200, { "content-type": "text/event-stream" });
    if ("text" in reply) return response.end(events({ content: reply.text }, reply.finish ?? "stop", tokens));
    const call = {
      index: 0,
      id: `call_${requests.length}`,
      type: "function",
      function: { name: reply.tool, arguments: JSON.stringify(reply.input) },
    };
    response.end(events({ tool_calls: [call] }, "tool_calls", tokens));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${(server.address() as { port: number }).port}/v1`;
  return {
    url,
    /** The flags that make `onus review` use it. */
    flags: ["--model", "openai-compatible/scripted", "--base-url", url],
    requests,
    close() {
      server.close().closeAllConnections();
    },
  };
}
