import { createRequesterFn, type FormattedResponse, type RequestOptions } from "@gitbeaker/requester-utils";
import { Gitlab } from "@gitbeaker/rest";
import { gitLabTokenSite } from "../address.ts";
import { refusalError } from "../failures.ts";
import { type ForgeAddress, ForgeError } from "../forge.ts";
import { openTransport } from "../transport.ts";

/** The most that GitLab gives in one page. */
export const PAGE = { perPage: 100 };

export interface GitLabClient {
  address: ForgeAddress;
  api: InstanceType<typeof Gitlab<false>>;
  token?: string;
  advice: string;
  viewer(): Promise<string | undefined>;
}

export function connect(address: ForgeAddress, signal?: AbortSignal): GitLabClient {
  const { host, webUrl } = address;
  const token = (gitLabTokenSite().webUrl === webUrl && process.env.GITLAB_TOKEN?.trim()) || undefined;
  const advice = token
    ? "GITLAB_TOKEN must be valid and see the project; to post, it needs the `api` scope."
    : `No token belongs to ${host}: set GITLAB_TOKEN, with GITLAB_HOST=${host}.`;
  const transport = openTransport({ apiUrl: webUrl, token, signal });

  // Gitbeaker's own handler would send a write again after a 502.
  async function send(endpoint: string, options: RequestOptions = {}): Promise<FormattedResponse> {
    const { prefixUrl = "", searchParams = "", method, headers, body } = options;
    const url = Object.assign(new URL(endpoint, prefixUrl.replace(/\/?$/, "/")), { search: searchParams });
    const response = await transport(url.href, { method, headers, body });
    const { status } = response;
    const isJson = response.headers.get("content-type")?.startsWith("application/json");
    const data = (await (isJson ? response.json() : response.text())) as FormattedResponse["body"];
    if (!response.ok) {
      const { message, error = "no reason given" } = Object(data) as { message?: unknown; error?: string };
      const detail = typeof message === "object" ? JSON.stringify(message) : String(message ?? error);
      throw refusalError({ host, request: `${method} ${url.pathname}`, status, detail, tokenAdvice: advice });
    }
    if (!isJson && status !== 204 && !endpoint.endsWith("/trace"))
      throw new ForgeError("unreachable", `${webUrl} does not answer as GitLab's API does. Check the host. ${advice}`);
    return { body: data, status, headers: Object.fromEntries(response.headers) };
  }

  const requesterFn = createRequesterFn(async (_service, options) => options, send);
  const api = new Gitlab({ host: webUrl, requesterFn, rateLimits: {}, queryTimeout: null });
  let login: string | undefined;
  async function viewer() {
    if (token) login ??= (await api.Users.showCurrentUser()).username;
    return login;
  }
  return { address, api, token, advice, viewer };
}
