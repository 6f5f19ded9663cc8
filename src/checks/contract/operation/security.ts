import type { Comparison } from "../comparison.ts";
import { effectOf, inNew, inOld, mapPair, type Pair } from "../difference.ts";
import { asJson, asList, entriesWithoutExtensions, type Json, resolved } from "../spec/json.ts";
import type { Operation } from "./operations.ts";

interface Credential {
  name: string;
  /** What goes on the wire. The scheme's name does not, so renaming it changes nothing. */
  kind: string;
  scopes: string[];
  /** The OAuth flows that give a token, each with its addresses. */
  flows: string[];
}

const SWAGGER_FLOWS: Record<string, string> = { application: "clientCredentials", accessCode: "authorizationCode" };

function credentialOf(root: Json, name: string, scopes: unknown): Credential {
  const scheme = resolved(resolved(resolved(root.components).securitySchemes ?? root.securityDefinitions)[name]);
  const kinds: Record<string, string> = {
    apiKey: `key in ${scheme.in} ${scheme.in === "header" ? String(scheme.name).toLowerCase() : scheme.name}`,
    http: `HTTP ${String(scheme.scheme).toLowerCase()}`,
    basic: "HTTP basic",
    openIdConnect: `OpenID ${scheme.openIdConnectUrl}`,
  };
  const flows = scheme.flow ? { [SWAGGER_FLOWS[String(scheme.flow)] ?? String(scheme.flow)]: scheme } : scheme.flows;
  return {
    name,
    kind: kinds[String(scheme.type)] ?? String(scheme.type ?? name),
    scopes: asList(scopes).map(String).sort(),
    flows: entriesWithoutExtensions(flows)
      .map(([flow, urls]) => [flow, asJson(urls).authorizationUrl, asJson(urls).tokenUrl].filter(Boolean).join(" "))
      .sort(),
  };
}

/** A client needs all the credentials of any one list. */
function waysIn({ root, node }: Operation): Credential[][] {
  const ways = asList(node.security ?? root.security).map((way) =>
    Object.entries(asJson(way)).map(([name, scopes]) => credentialOf(root, name, scopes)),
  );
  return ways.length > 0 ? ways : [[]];
}

function suffices(held: Credential[], needed: Credential[]): boolean {
  const within = (some: string[], all: string[]) => some.every((item) => all.includes(item));
  return needed.every((need) =>
    held.some((have) => have.kind === need.kind && within(need.scopes, have.scopes) && within(have.flows, need.flows)),
  );
}

export function compareSecurity(comparison: Comparison, operations: Pair<Operation>): void {
  const ways = mapPair(operations, waysIn);
  const locksOut = (from: Credential[][], to: Credential[][]) =>
    from.some((held) => !to.some((needed) => suffices(held, needed)));
  const effect = effectOf(locksOut(ways.old, ways.new), locksOut(ways.new, ways.old));
  if (effect === "harmless") return;
  const brief = mapPair(ways, (all) => describe(all, ({ scopes }) => scopes));
  const shown =
    brief.old !== brief.new ? brief : mapPair(ways, (all) => describe(all, ({ kind, flows }) => [kind, ...flows]));
  const { old: before, new: after } = operations;
  const at = after.node.security
    ? inNew(after.node, "security")
    : before.node.security
      ? inOld(before.node, "security")
      : inNew(after.root, "security");
  comparison.note({
    rule: "security-changed",
    effect,
    at,
    text: `security changed from ${shown.old} to ${shown.new}`,
    facts: ways,
  });
}

function describe(ways: Credential[][], details: (credential: Credential) => string[]): string {
  const one = (credential: Credential) =>
    credential.name + (details(credential).length > 0 ? ` (${details(credential).join(", ")})` : "");
  return ways
    .map((way) => way.map(one).sort().join(" and ") || "none")
    .sort()
    .join(" or ");
}
