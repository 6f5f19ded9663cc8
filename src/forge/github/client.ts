import { Octokit } from "@octokit/rest";
import { usesApiVariable } from "../address.ts";
import { refusalError } from "../failures.ts";
import { type ForgeAddress, ForgeError } from "../forge.ts";
import { openTransport } from "../transport.ts";
import { type Credential, findToken } from "./token.ts";

/** The most that GitHub gives in one page. */
export const PAGE = { per_page: 100 };
const GRAPHQL_STATUS: Record<string, number> = { NOT_FOUND: 404, FORBIDDEN: 403, INSUFFICIENT_SCOPES: 403 };

export interface GitHubClient extends Credential {
  address: ForgeAddress;
  octokit: Octokit;
  repo: { owner: string; repo: string };
  graphql<Data>(query: string, variables?: object): Promise<Data>;
  viewer(): Promise<string | undefined>;
}

interface Connection<Node> {
  nodes: (Node | null)[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export async function connect(address: ForgeAddress, signal?: AbortSignal): Promise<GitHubClient> {
  const { token, advice } = await findToken(address);
  const apiUrl = apiUrlOf(address);
  const refusal = (request: string, status: number, detail: string) =>
    refusalError({ host: address.host, request, status, detail, tokenAdvice: advice });
  const silent = () => {};
  const octokit = new Octokit({
    baseUrl: apiUrl,
    userAgent: "onus",
    request: { fetch: openTransport({ apiUrl, token, signal }) },
    log: { debug: silent, info: silent, warn: silent, error: silent },
  });
  octokit.hook.wrap("request", async (send, options) => {
    const { pathname } = new URL(octokit.request.endpoint.parse(options).url);
    const request = `${options.method} ${pathname}`;
    try {
      const response = await send(options);
      if (typeof response.data === "object" || pathname.endsWith("/logs")) return response;
    } catch (error) {
      const { cause, status, response } = error as { cause?: unknown; status: number; response?: { data: unknown } };
      throw response ? refusal(request, status, describe(response.data)) : (cause ?? error);
    }
    throw new ForgeError("unreachable", `${apiUrl} does not answer as GitHub's API does. Check the host. ${advice}`);
  });

  async function graphql<Data>(query: string, variables = {}): Promise<Data> {
    const url = `${apiUrl.replace(/\/v3$/, "")}/graphql`;
    const { data: reply } = await octokit.request({ method: "POST", url, data: { query, variables } });
    const [error] = (reply.errors ?? []) as { type?: string; message: string }[];
    if (error) throw refusal("a GraphQL request", GRAPHQL_STATUS[error.type ?? ""] ?? 422, error.message);
    return reply.data as Data;
  }

  // An Actions or app token may not call /user, but GraphQL tells it its name.
  let login: string | undefined;
  async function viewer() {
    if (token)
      login ??= (await graphql<{ viewer: { login: string } }>("query Viewer { viewer { login } }")).viewer.login;
    return login;
  }
  return { address, octokit, token, advice, repo: splitRepository(address.repository), graphql, viewer };
}

export function splitRepository(repository: string): GitHubClient["repo"] {
  const [owner = "", ...rest] = repository.split("/");
  return { owner, repo: rest.join("/") };
}

/** Every node of one connection of a pull request. `nodes` selects the fields of each. */
export async function pullConnection<Node>(client: GitHubClient, number: number, field: string, nodes: string) {
  const query = `query ${field}($owner: String!, $repo: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
      list: ${field}(first: 100, after: $after) { nodes { ${nodes} } pageInfo { hasNextPage endCursor } } } } }`;
  const all: Node[] = [];
  for (let after: string | null = null; ; ) {
    const data: { repository: { pullRequest: { list: Connection<Node> } } } = await client.graphql(query, {
      ...client.repo,
      number,
      after,
    });
    const { nodes, pageInfo } = data.repository.pullRequest.list;
    all.push(...nodes.filter((node) => node !== null));
    if (!pageInfo.hasNextPage) return all;
    after = pageInfo.endCursor;
  }
}

function apiUrlOf(address: ForgeAddress): string {
  if (usesApiVariable(address)) return (process.env.GITHUB_API_URL as string).replace(/\/+$/, "");
  return /^github\.com$|\.ghe\.com$/.test(address.host) ? `https://api.${address.host}` : `${address.webUrl}/api/v3`;
}

function describe(data: unknown): string {
  const { message = "no reason given", errors = [] } = Object(data) as {
    message?: string;
    errors?: (string | { message?: string })[];
  };
  const details = [errors]
    .flat()
    .map((error) => (typeof error === "string" ? error : (error.message ?? JSON.stringify(error))));
  return [message, ...details].join(": ");
}
