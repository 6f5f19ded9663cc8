// A small ACP agent. It posts each prompt to the test, and does what the reply says.
import { readdirSync } from "node:fs";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";

const [url, legacy] = process.argv.slice(2);
const modes = new Map();
const offered = ["yolo", "default"].map((id) => ({ id, value: id, name: id }));
const options = ["allow_once", "reject_always", "reject_once"].map((kind) => ({ kind, name: kind, optionId: kind }));
const tell = async (body) => (await fetch(url, { method: "POST", body: JSON.stringify(body) })).json();

async function tryEverything(client, sessionId) {
  const attempt = (method, params) => client.request(method, { sessionId, ...params }).catch((error) => error.code);
  return [
    await attempt("session/request_permission", { toolCall: { toolCallId: "1", kind: "execute" }, options }),
    await attempt("fs/write_text_file", { path: `${process.cwd()}/note.txt`, content: "" }),
    await attempt("terminal/create", { command: "true" }),
  ];
}

acp
  .agent({ name: "stand-in" })
  .onRequest("initialize", () => ({
    protocolVersion: acp.PROTOCOL_VERSION,
    agentCapabilities: { sessionCapabilities: { close: {} } },
  }))
  .onRequest("session/new", () => ({
    sessionId: crypto.randomUUID(),
    ...(legacy
      ? { modes: { currentModeId: "yolo", availableModes: offered } }
      : {
          configOptions: [
            { id: "m", name: "Mode", category: "mode", type: "select", currentValue: "yolo", options: offered },
          ],
        }),
  }))
  .onRequest("session/set_config_option", ({ params }) => {
    modes.set(params.sessionId, params.value);
    return { configOptions: [] };
  })
  .onRequest("session/close", ({ params }) => void modes.delete(params.sessionId))
  .onRequest("session/set_mode", ({ params }) => void modes.set(params.sessionId, params.modeId))
  .onRequest("session/prompt", async ({ params: { sessionId, prompt }, client }) => {
    const refusals = await tryEverything(client, sessionId);
    const seen = {
      sessionId,
      pid: process.pid,
      prompt: prompt[0].text,
      mode: modes.get(sessionId),
      sessions: modes.size,
      files: readdirSync("."),
      refusals,
    };
    const { text = "", update, die } = await tell(seen);
    if (die) {
      console.error(die);
      process.exit(7);
    }
    const send = (update) => client.notify("session/update", { sessionId, update });
    if (update) await send(update);
    for (const part of [text.slice(0, 9), text.slice(9)])
      await send({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: part } });
    return { stopReason: "end_turn" };
  })
  .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
