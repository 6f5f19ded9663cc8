import { once } from "node:events";
import { createServer, request as httpRequest, type Server } from "node:http";
import { request as httpsRequest } from "node:https";
import { connect, type Socket } from "node:net";
import { pipeline } from "node:stream";

/** `host:port`, as the allow-list holds it. */
export function originOf(url: URL): string {
  return `${url.hostname}:${portOf(url)}`;
}

function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

/** An HTTP proxy that passes on only what `allows` names, through the user's own proxy if they have one. */
export function createRegistryProxy(allows: (origin: string) => boolean, onRefusal: (origin: string) => void): Server {
  const admit = (address: string) => {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (url && allows(originOf(url))) return url;
    onRefusal(url ? originOf(url) : "an invalid address");
    return undefined;
  };
  const server = createServer((incoming, response) => {
    const url = admit(incoming.url ?? "");
    if (url?.protocol !== "http:") return void response.writeHead(403).end();
    const { method } = incoming;
    const headers = { ...incoming.headers, host: url.host };
    const proxy = usersProxy(url);
    const outgoing = proxy ? askProxy(proxy, method, url.href, headers) : httpRequest(url, { method, headers });
    outgoing.on("response", (answer) =>
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers), () => {}),
    );
    outgoing.on("error", () => response.destroy());
    incoming.pipe(outgoing);
  });
  return server.on("connect", (incoming, client, head) => {
    client.on("error", () => {});
    const url = admit(`https://${incoming.url}`);
    if (!url) return void client.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    tunnel(url).then(
      (remote) => {
        client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
        remote.write(head);
        pipeline(client, remote, client, () => remote.destroy());
      },
      () => client.end("HTTP/1.1 502 Bad Gateway\r\n\r\n"),
    );
  });
}

async function tunnel(url: URL): Promise<Socket> {
  const proxy = usersProxy(url);
  if (!proxy) {
    const socket = connect(portOf(url), url.hostname.replace(/^\[|\]$/g, ""));
    await once(socket, "connect");
    return socket;
  }
  const [answer, socket] = await once(
    askProxy(proxy, "CONNECT", originOf(url), { host: originOf(url) }).end(),
    "connect",
  );
  if (answer.statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`The proxy answered ${answer.statusCode}`);
}

/** The proxy's password is added here, outside the sandbox. */
function askProxy(proxy: URL, method: string | undefined, path: string, headers: object) {
  const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString("base64");
  return (proxy.protocol === "https:" ? httpsRequest : httpRequest)(proxy.origin, {
    method,
    path,
    headers: { ...headers, ...(proxy.username ? { "proxy-authorization": `Basic ${login}` } : {}) },
  });
}

function usersProxy({ protocol, hostname }: URL): URL | undefined {
  const variable = (name: string) => process.env[name] || process.env[name.toUpperCase()];
  const address = variable(protocol === "https:" ? "https_proxy" : "http_proxy");
  const exempt = (variable("no_proxy") ?? "")
    .split(/[\s,]+/)
    .some((entry) => entry === "*" || `.${hostname}`.endsWith(`.${entry.replace(/^\*?\.|:\d+$/g, "")}`));
  const url = address?.includes("://") ? address : `http://${address}`;
  return address && !exempt && URL.canParse(url) ? new URL(url) : undefined;
}
