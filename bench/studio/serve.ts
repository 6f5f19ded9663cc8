import { fork } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import type { Input, Operation, Output } from "../../src/studio/operations.ts";
import { packagePath } from "../../src/system/paths.ts";

/** Loaded into the server: answers any message with its heap in use after a collection. */
const HEAP_PROBE = `process.on("message", () => { gc(); setTimeout(() => { gc(); process.send(process.memoryUsage().heapUsed); }, 200); }); process.channel.unref();`;

export type Served = Awaited<ReturnType<typeof serve>>;

export async function serve(cwd: string, home: string) {
  const child = fork(packagePath("dist/cli.js"), ["studio", "--json", "--port", "0"], {
    cwd,
    env: { ...process.env, ONUS_HOME: home },
    execArgv: [
      "--expose-gc",
      "--import",
      `data:text/javascript,if(process.argv[2]==="studio"){${encodeURIComponent(HEAP_PROBE)}}`,
    ],
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  const { url, token } = JSON.parse(String(await once(child.stdout as Readable, "data"))) as {
    url: string;
    token: string;
  };
  const send = async (name: string, input: unknown) => {
    const options = { method: "POST", headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(input) };
    const response = await fetch(new URL(`/rpc/review_studio.${name}`, url), options);
    if (!response.ok) throw new Error(await response.text());
    return response;
  };
  return {
    url,
    send,
    call: async <Name extends Operation>(name: Name, input: Input<Name>) =>
      (await (await send(name, input)).json()) as Output<Name>,
    async heapBytes() {
      child.send("heap");
      return (await once(child, "message"))[0] as number;
    },
    stop: () => child.kill() && once(child, "exit"),
  };
}
