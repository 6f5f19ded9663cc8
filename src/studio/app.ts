import { readdirSync, readFileSync } from "node:fs";
import { OpenAPIHandler } from "@orpc/openapi/fetch";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { getMimeType } from "hono/utils/mime";
import { packagePath } from "../system/paths.ts";
import { refuse, requireAccess } from "./access.ts";
import { router } from "./router.ts";
import type { Studio } from "./studio.ts";

const MAX_BODY_BYTES = 2 ** 20;
const SELF = ["'self'"];
const NONE = ["'none'"];

/** The page may load and run only its own files, whatever text it is given to show. */
const PAGE_POLICY = {
  defaultSrc: NONE,
  scriptSrc: SELF,
  styleSrc: SELF,
  connectSrc: SELF,
  imgSrc: [...SELF, "data:"],
  baseUri: NONE,
  formAction: NONE,
  frameAncestors: NONE,
};

export function createApp(studio: Studio, port: number, token: string): Hono {
  const rpc = new OpenAPIHandler<Studio>(router, {
    customErrorResponseBodyEncoder: ({ code, status, message }) => ({ code, status, message }),
  });
  // Read once, so that a page that is open keeps its chunks when Onus is upgraded.
  const folder = packagePath("dist/web");
  const files = new Map(readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`)]));
  const tooLarge = `The body is larger than ${MAX_BODY_BYTES / 2 ** 20} MiB.`;

  return new Hono()
    .use(secureHeaders({ contentSecurityPolicy: PAGE_POLICY, strictTransportSecurity: false }))
    .use(requireAccess(port, token))
    .use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: (c) => refuse(c, 413, "PAYLOAD_TOO_LARGE", tooLarge) }))
    .post("/rpc/*", async (c, next) => {
      // The body is JSON whatever its Content-Type says, and an empty one is `{}`.
      const { url, signal } = c.req.raw;
      const request = new Request(url, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: (await c.req.text()) || "{}",
        signal,
      });
      const { response } = await rpc.handle(request, { context: studio });
      return response ?? next();
    })
    .get("/:name?", (c, next) => {
      const name = c.req.param("name") ?? "index.html";
      const file = files.get(name);
      const caching = name.startsWith("chunk-") ? "private, max-age=31536000, immutable" : "no-store";
      return file
        ? c.body(file, 200, { "content-type": getMimeType(name) ?? "text/plain", "cache-control": caching })
        : next();
    })
    .notFound((c) =>
      refuse(c, 404, "NOT_FOUND", "No such page or operation. An operation is POST /rpc/review_studio.NAME."),
    );
}
