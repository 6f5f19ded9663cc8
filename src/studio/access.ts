import { createHmac, timingSafeEqual } from "node:crypto";
import type { Context, MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import type { ContentfulStatusCode } from "hono/utils/http-status";

const LOOPBACK_NAMES = ["127.0.0.1", "localhost"];
const COOKIE_SECONDS = 365 * 24 * 3600;

/** The same for one secret and port, so that an open page outlives a restart. */
export function tokenFor(secret: string, port: number): string {
  return derive(secret, `port ${port}`);
}

function derive(key: string, purpose: string): string {
  return createHmac("sha256", key).update(purpose).digest("hex");
}

function same(given: string | undefined, expected: string): boolean {
  return timingSafeEqual(Buffer.from(derive(expected, given ?? "")), Buffer.from(derive(expected, expected)));
}

/** In the shape of the router's own errors. */
export function refuse(c: Context, status: ContentfulStatusCode, code: string, message: string): Response {
  return c.req.path.startsWith("/rpc/") ? c.json({ code, status, message }, status) : c.text(message, status);
}

/** Checks Host, Origin and token on every request. */
export function requireAccess(port: number, token: string): MiddlewareHandler {
  const hosts = LOOPBACK_NAMES.map((name) => new URL(`http://${name}:${port}`).host);
  // A browser sends a cookie to every port of a host. So the cookie opens the page's files and nothing else.
  const cookie = { name: `onus-page-${port}`, value: derive(token, "page") };
  return async (c, next) => {
    const { host = "", origin, authorization } = c.req.header();
    if (!hosts.includes(host.toLowerCase()))
      return refuse(c, 403, "FORBIDDEN", `The Host must be ${hosts.join(" or ")}.`);
    if (origin !== undefined && !hosts.some((own) => origin === `http://${own}`)) {
      return refuse(c, 403, "FORBIDDEN", "Requests from another origin are refused.");
    }
    if (same(authorization?.match(/^Bearer (.+)$/i)?.[1], token)) return next();
    if (c.req.path.startsWith("/rpc/")) {
      return refuse(
        c,
        401,
        "UNAUTHORIZED",
        "Send the token that `onus studio` printed, as `Authorization: Bearer TOKEN`.",
      );
    }
    if (same(c.req.query("token"), token)) {
      setCookie(c, cookie.name, cookie.value, { httpOnly: true, sameSite: "Lax", maxAge: COOKIE_SECONDS });
    } else if (!same(getCookie(c, cookie.name), cookie.value)) {
      return refuse(c, 401, "UNAUTHORIZED", "Open the link that `onus studio` printed. It carries this page's token.");
    }
    return next();
  };
}
