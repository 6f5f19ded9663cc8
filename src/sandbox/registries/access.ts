import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { createRegistryProxy } from "./proxy.ts";
import { registrySettings } from "./settings.ts";

const BRIDGE_PORT = 3128;

// Runs inside the network namespace: hands its loopback port on to the proxy's socket, and starts the command.
const BRIDGE = `
const net = require("net"), [socket, program, ...args] = process.argv.slice(1);
net.createServer((client) => require("stream").pipeline(client, net.connect(socket), client, () => {}))
  .listen(${BRIDGE_PORT}, "127.0.0.1", () =>
    require("child_process").spawn(program, args, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1)));`;

/** Lets one command reach the package registries, and nothing else, until `close`. */
export async function openRegistryAccess(scratch: string, ownNamespace: boolean) {
  const socket = join(scratch, "proxy");
  const refused = new Set<string>();
  const server = createRegistryProxy(
    (target) => settings.origins.has(target),
    (target) => refused.add(target),
  );
  await once(ownNamespace ? server.listen(socket) : server.listen(0, "127.0.0.1"), "listening");
  const port = ownNamespace ? BRIDGE_PORT : (server.address() as AddressInfo).port;
  const settings = registrySettings(port);
  const address = `http://127.0.0.1:${port}`;
  const variables = ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY", "YARN_HTTP_PROXY", "YARN_HTTPS_PROXY"];
  return {
    env: { ...settings.env, ...Object.fromEntries(variables.map((name) => [name, address])) },
    homeFiles: settings.homeFiles,
    readable: [...settings.readable, socket],
    launcher: ownNamespace ? [process.execPath, "-e", BRIDGE, socket] : [],
    refusals: () =>
      refused.size > 0
        ? `\nOnus refused connections to ${[...refused].slice(0, 10).join(", ")}: not a registry.\n`
        : "",
    close: () => server.close().closeAllConnections(),
  };
}
