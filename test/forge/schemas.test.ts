import { expect, test } from "vitest";
import { checkAgainstSchemas } from "../support/forge/github/schema-check.ts";
import { Reply } from "../support/github.ts";

// Every stand-in GitHub runs the check on its own traffic when it closes. This shows that the check can fail.
const params = { owner: "acme", repo: "widgets", pull_number: "1" };
const post = {
  route: "POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews",
  params,
  url: new URL("http://127.0.0.1/"),
};
const graphql = (query, data?) => ({ route: "POST /graphql", body: { query }, reply: new Reply(200, { data }) });

test.skipIf(!process.env.ONUS_TEST_GITHUB_SCHEMAS).each([
  [{ ...post, route: "POST /repos/{owner}/{repo}/review" }, /GitHub has no/],
  [{ ...post, url: new URL("http://127.0.0.1/?perPage=1") }, /perPage/],
  [{ ...post, body: { event: "approve" } }, /allowed values/],
  [{ ...post, body: { comments: [{ path: "a", body: "b", startLine: 1 }] } }, /startLine/],
  [{ ...post, reply: new Reply(201, {}) }, /never answers 201/],
  [{ ...post, reply: new Reply(200, { id: "1" }) }, /must be integer/],
  [graphql("query { viewer { nickname } }"), /nickname/],
  [graphql("query { viewer { login } }", { viewer: { name: "x" } }), /non-nullable/],
])("GitHub's schemas refuse exchange %#", (exchange, words) => {
  expect(() => checkAgainstSchemas([exchange])).toThrow(words);
});
