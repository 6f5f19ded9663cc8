import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";

export class Reply {
  constructor(
    readonly status: number,
    readonly body?: unknown,
    readonly headers: Record<string, string> = {},
  ) {}
}

export interface Exchange {
  /** As the API's reference writes it: `GET /repos/{owner}/{repo}`. */
  route: string;
  url: URL;
  params: Record<string, string>;
  // biome-ignore lint/suspicious/noExplicitAny: whatever JSON the client sent
  body: any;
  token?: string;
  write: boolean;
  reply?: Reply;
  /** The reply came from a hook or the cache, and not from the route. */
  injected?: boolean;
}

/** `drop` closes the connection, `cut` closes it half-way through the body, and a `Reply` is sent in place of the real one. */
type Fault = "drop" | "cut" | Reply | undefined;
export type Hook = (exchange: Exchange) => Fault | Promise<Fault>;
export type Routes = Record<string, (exchange: Exchange) => unknown>;

/** An HTTP API on loopback. A route returns a body or a `Reply`, or throws a `Reply`. */
export abstract class Loopback {
  url = "";
  /** Every API request, in order. */
  exchanges: Exchange[] = [];
  /** Runs before a request takes effect. */
  before?: Hook;
  /** Runs after it took effect, before the reply is sent. */
  after?: Hook;
  /** Where git is redirected to, as after a rename. */
  movedTo?: string;
  private readonly server = createServer((request, response) => void this.serve(request, response));

  protected abstract routes: Routes;
  protected abstract apiPath(path: string): string;
  /** Throws a `Reply` to refuse. */
  protected abstract admit(exchange: Exchange): void;
  /** The bare repository that a git request may read, if its token allows. */
  protected abstract gitFolder(repository: string, token?: string): string | undefined;

  protected parseBody(text: string): Exchange["body"] {
    return JSON.parse(text);
  }

  protected isWrite(method: string, body: Exchange["body"]) {
    return method !== "GET" && !body?.query?.startsWith("query");
  }

  get writes() {
    return this.exchanges.filter(({ write }) => write);
  }

  /** Once, at the `nth` write from now (1 is the next): runs `hook`, which by default drops the connection. */
  onWrite(nth: number, when: "before" | "after", hook: Hook = () => "drop") {
    let seen = 0;
    this[when] = (exchange) => (exchange.write && ++seen === nth ? hook(exchange) : undefined);
  }

  async listen() {
    await once(this.server.listen(0, "127.0.0.1").unref(), "listening");
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  async close() {
    this.server.close().closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url, this.url);
    const bytes = await buffer(request).catch(() => undefined);
    if (!bytes) return;
    if (/\.git\/(info\/refs|git-upload-pack)$/.test(url.pathname)) return this.serveGit(request, response, url, bytes);
    const body = bytes.length > 0 ? this.parseBody(bytes.toString()) : undefined;
    const exchange: Exchange = {
      ...this.match(`${request.method} ${this.apiPath(url.pathname)}`),
      url,
      body,
      token: request.headers.authorization?.split(" ")[1],
      write: this.isWrite(request.method, body),
    };
    this.exchanges.push(exchange);
    let fault = await this.before?.(exchange);
    if (!fault || fault === "cut") {
      exchange.reply = this.answer(exchange);
      fault ??= await this.after?.(exchange);
    }
    if (fault === "drop") return void response.destroy();
    if (fault instanceof Reply) Object.assign(exchange, { reply: fault, injected: true });
    const { status, body: sent = "", headers } = exchange.reply;
    const text = typeof sent === "string" ? sent : JSON.stringify(sent);
    const etag = `"${createHash("sha1").update(text).digest("hex")}"`;
    if (status === 200 && request.headers["if-none-match"] === etag) {
      Object.assign(exchange, { reply: new Reply(304), injected: true });
      return void response.writeHead(304, { etag }).end();
    }
    const type = typeof sent === "string" ? "text/plain" : "application/json";
    response.writeHead(status, { "content-type": type, etag, ...headers });
    if (fault === "cut") response.write(text.slice(0, text.length / 2), () => response.destroy());
    else response.end(text);
  }

  private match(request: string) {
    for (const route of Object.keys(this.routes)) {
      const found = new RegExp(`^${route.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`).exec(request);
      const params = Object.entries(found?.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]);
      if (found) return { route, params: Object.fromEntries(params) };
    }
    return { route: request, params: {} };
  }

  private answer(exchange: Exchange) {
    try {
      this.admit(exchange);
      const result = this.routes[exchange.route]?.(exchange) ?? new Reply(404, { message: "Not Found" });
      return result instanceof Reply ? result : new Reply(200, result);
    } catch (error) {
      if (error instanceof Reply) return error;
      throw error;
    }
  }

  private async serveGit(request: IncomingMessage, response: ServerResponse, url: URL, body: Buffer) {
    if (this.movedTo) return void response.writeHead(301, { location: this.movedTo + request.url }).end();
    const [repository, path] = url.pathname.slice(1).split(/\.git(?=\/)/);
    const sent = request.headersDistinct.authorization ?? [];
    if (sent.length > 1) return void response.writeHead(400).end("Duplicate header: Authorization");
    const folder = this.gitFolder(repository, sent[0] && atob(sent[0].split(" ")[1]).split(":")[1]);
    if (!folder) return void response.writeHead(401, { "www-authenticate": "Basic" }).end();
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: folder,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: request.headers["git-protocol"] as string,
      PATH_INFO: path,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers["content-type"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    };
    const backend = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
    backend.stdin.on("error", () => {}).end(body);
    const output = await buffer(backend.stdout);
    const end = output.indexOf("\r\n\r\n");
    const headers = output.subarray(0, end).toString().split("\r\n");
    response.writeHead(200, Object.fromEntries(headers.map((line) => line.split(": ")))).end(output.subarray(end + 4));
  }
}

/** One page of a list, with the `Link` header that GitHub and GitLab both send. */
export function paged<Item>({ url }: Exchange, items: Item[], wrap: (page: Item[]) => unknown = (page) => page) {
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 20));
  const page = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(page + 1));
  const headers = items.length > page * size ? { link: `<${next}>; rel="next"` } : {};
  return new Reply(200, wrap(items.slice((page - 1) * size, page * size)), headers);
}

let clock = Date.now() - 3_600_000;
let lastId = 1000;

/** An id and a time, each later than the one before. The clock starts an hour ago. */
export function stamp() {
  clock += 1000;
  return { id: ++lastId, at: new Date(clock).toISOString().replace(/\.\d+/, "") };
}

export function found<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Reply(404, { message: "Not Found" });
  return value;
}
