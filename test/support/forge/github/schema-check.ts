import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import type { Exchange } from "../loopback.ts";

const FOLDER = process.env.ONUS_TEST_GITHUB_SCHEMAS;
/** Replies that GitHub is known to send, but that its description does not allow. */
const KNOWN_NULLS = { "pull-request-review-comment": ["line"] };

let checker: ((exchange: Exchange) => void) | undefined;

/**
 * With ONUS_TEST_GITHUB_SCHEMAS naming a folder that has @octokit/openapi and @octokit/graphql-schema installed,
 * throws unless every request and every successful reply fits GitHub's published schemas. The stand-in sends only the
 * fields that Onus reads, so in a reply each field must be known and well typed, but none is required.
 */
export function checkAgainstSchemas(exchanges: Exchange[]) {
  if (!FOLDER) return;
  checker ??= loadChecker(resolve(FOLDER));
  for (const exchange of exchanges) if (!exchange.route.includes("/storage/")) checker(exchange);
}

function loadChecker(folder: string) {
  const read = (path: string) => JSON.parse(readFileSync(join(folder, "node_modules/@octokit", path), "utf8"));
  const graphql = createRequire(join(folder, "index.js"))("graphql");
  const introspection = read("graphql-schema/schema.json");
  const schema = graphql.buildClientSchema(introspection.data ?? introspection, { assumeValid: true });
  const checkRest = restChecker(read("openapi/generated/api.github.com.json"));
  return (exchange: Exchange) => {
    if (exchange.route !== "POST /graphql") return checkRest(exchange);
    const document = graphql.parse(exchange.body.query);
    deepStrictEqual(graphql.validate(schema, document).map(String), []);
    const rootValue = exchange.injected ? undefined : exchange.reply?.body?.data;
    if (!rootValue) return;
    // Running the query over the stand-in's answer gives that answer back only if it has the schema's shape.
    const fieldResolver = (source, _args, _context, { path }) => source[path.key];
    const result = graphql.executeSync({
      schema,
      document,
      rootValue,
      fieldResolver,
      variableValues: exchange.body.variables,
    });
    deepStrictEqual(JSON.parse(JSON.stringify(result)), { data: rootValue });
  };
}

function restChecker(api) {
  const { default: Ajv } = createRequire(import.meta.url)("ajv");
  const options = { strict: false, validateFormats: false, allErrors: true };
  const [exact, coercing] = [new Ajv(options), new Ajv({ ...options, coerceTypes: true })];
  const target = (node) =>
    node?.$ref
      ? node.$ref
          .split("/")
          .slice(1)
          .reduce((parent, key) => parent[key], api)
      : node;
  for (const [name, fields] of Object.entries(KNOWN_NULLS))
    for (const field of fields) {
      const { properties } = api.components.schemas[name];
      properties[field] = { ...target(properties[field]), nullable: true };
    }

  /** As JSON Schema, with unknown fields refused. */
  function closed(node, partial: boolean) {
    const { nullable, properties, items, required, oneOf, anyOf = oneOf, allOf, type, enum: values } = target(node);
    const schema = {
      type,
      enum: values,
      required: partial ? undefined : required,
      items: items && closed(items, partial),
      anyOf: anyOf?.map((option) => closed(option, partial)),
      allOf: allOf?.map((option) => closed(option, partial)),
      ...(properties && {
        properties: Object.fromEntries(
          Object.entries(properties).map(([name, value]) => [name, closed(value, partial)]),
        ),
        additionalProperties: false,
      }),
    };
    return nullable ? { anyOf: [{ type: "null" }, schema] } : schema;
  }

  const validators = new Map();
  function check(ajv, label: string, schema: () => object, value: unknown) {
    if (!validators.has(label)) validators.set(label, ajv.compile(JSON.parse(JSON.stringify(schema()))));
    const validate = validators.get(label);
    if (!validate(JSON.parse(JSON.stringify(value))))
      throw new Error(`${label}: ${JSON.stringify(validate.errors.slice(0, 5))}`);
  }

  return ({ route, params, url, body, reply, injected }: Exchange) => {
    const [method, path] = route.split(" ");
    const operation = api.paths[path]?.[method.toLowerCase()];
    if (!operation) throw new Error(`GitHub has no ${route}`);
    const declared = operation.parameters.map(target);
    const parameters = {
      type: "object",
      properties: Object.fromEntries(declared.map(({ name, schema }) => [name, schema])),
      required: declared.filter(({ required }) => required).map(({ name }) => name),
    };
    check(coercing, `${route} parameters`, () => closed(parameters, false), {
      ...params,
      ...Object.fromEntries(url.searchParams),
    });
    const json = (part) => target(part).content["application/json"].schema;
    if (body) check(exact, `${route} request`, () => closed(json(operation.requestBody), false), body);
    if (injected || !reply || reply.status >= 400) return;
    const response = operation.responses[reply.status];
    if (!response) throw new Error(`${route} never answers ${reply.status}`);
    if (reply.body) check(exact, `${route} reply`, () => closed(json(response), true), reply.body);
  };
}
