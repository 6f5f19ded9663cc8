import { once } from "node:events";
import { createInterface } from "node:readline";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { startOnus } from "./cli.ts";
import { scratchFolder } from "./scratch.ts";

/** Starts `onus studio` with a home of its own; pass an earlier one's `again` to restart it. */
export async function startStudio(cwd: string, { args = [], env = {}, port = 0, home = scratchFolder("home") } = {}) {
  const child = startOnus(cwd, ["studio", "--json", "--port", String(port), ...args], {
    env: { ...env, ONUS_HOME: home },
  });
  const failed = child.then(({ stderr }) => Promise.reject(new Error(`onus studio ended: ${stderr}`)));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const { url, token } = JSON.parse(line);
  const { origin } = new URL(url);

  const send = (name: string, input = {}, signal?: AbortSignal) =>
    fetch(`${origin}/rpc/review_studio.${name}`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify(input),
      signal,
    });
  const succeed = async (response: Response) => {
    if (!response.ok) throw new Error(`${response.status} ${(await response.json()).message}`);
    return response;
  };

  return {
    url,
    token,
    origin,
    again: { args, env, home, port: Number(new URL(url).port) },
    call: async (name: string, input?: object) => (await succeed(await send(name, input))).json(),
    async watch(name: string, input?: object) {
      const { body } = await succeed(await send(name, input));
      const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
      const next = async () => JSON.parse((await events.read()).value.data);
      const until = async (wanted) => {
        const value = await next();
        return wanted(value) ? value : until(wanted);
      };
      return { next, until, close: () => events.cancel() };
    },
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return await child;
    },
  };
}
