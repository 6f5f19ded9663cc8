import { compareAnnotations } from "../annotations.ts";
import type { Comparison } from "../comparison.ts";
import { inNew, inOld, mapPair, type Pair, zipMaps } from "../difference.ts";
import { asJson, entriesWithoutExtensions, type Json, resolved } from "../spec/json.ts";
import { compareContent, type Media, mediaOf, swaggerMedia } from "./content.ts";
import { isSwagger, type Operation } from "./operations.ts";
import { valueSchema } from "./parameters.ts";

interface Response {
  node: Json;
  content: Media[];
  /** The map and the key that it is listed under. */
  list: Json;
  key: string;
}

function responsesOf(operation: Operation): Map<string, Response> {
  const list = resolved(operation.node.responses);
  const produces = operation.node.produces ?? operation.root.produces;
  return new Map(
    entriesWithoutExtensions(list).map(([key, value]) => {
      const node = resolved(value);
      const content =
        isSwagger(operation) && node.schema
          ? swaggerMedia(produces, "application/json", node.schema, node)
          : mediaOf(node.content);
      return [key.toUpperCase(), { node, content, list, key }];
    }),
  );
}

export function compareResponses(comparison: Comparison, operations: Pair<Operation>): void {
  const responses = mapPair(operations, responsesOf);
  const range = (status: string) => `${status[0]}XX`;
  for (const [status, before, after] of zipMaps(responses)) {
    if (after) {
      // A client reads a new status by the range that it knew.
      const known = before ?? responses.old.get(range(status));
      if (!before)
        comparison.note({
          rule: "response-added",
          effect: "harmless",
          at: inNew(after.list, after.key),
          text: `response ${after.key} was added`,
        });
      if (known) compareResponse(comparison, { old: known, new: after });
    } else if (before) {
      const replaced = status === "2XX" && [...responses.new.keys()].some((other) => range(other) === status);
      const effect = status.startsWith("2") && !replaced ? "shifts" : "harmless";
      comparison.note({
        rule: "response-removed",
        effect,
        at: inOld(before.list, before.key),
        text: `response ${before.key} was removed`,
      });
    }
  }
}

function compareResponse(comparison: Comparison, responses: Pair<Response>): void {
  compareAnnotations(
    comparison,
    mapPair(responses, ({ node }) => [node]),
  );
  compareContent(
    comparison,
    mapPair(responses, ({ content }) => content),
  );
  const headers = mapPair(responses, ({ node }) => {
    const list = asJson(node.headers);
    return new Map(
      Object.entries(list).map(([name, value]) => [name.toLowerCase(), { name, list, node: resolved(value) }]),
    );
  });
  if (headers.old.size + headers.new.size === 0) return;
  const part = comparison.include(comparison.branch({ subject: "header", text: true }));
  for (const [, before, after] of zipMaps(headers)) {
    if (before && after) {
      const at = inNew(after.node, "required");
      if (before.node.required === true && after.node.required !== true)
        part.note({
          rule: "header-became-optional",
          effect: "widens",
          at,
          text: `header ${after.name} is no longer always sent`,
        });
      if (after.node.required === true && before.node.required !== true)
        part.note({
          rule: "header-became-required",
          effect: "narrows",
          at,
          text: `header ${after.name} is now always sent`,
        });
      compareAnnotations(part, { old: [before.node], new: [after.node] });
      part.descend({ old: valueSchema(before.node).schemas, new: valueSchema(after.node).schemas });
    } else if (before)
      part.note({
        rule: "header-removed",
        effect: "shifts",
        at: inOld(before.list, before.name),
        text: `header ${before.name} was removed`,
      });
    else if (after) {
      const effect = after.node.required === true ? "narrows" : "harmless";
      part.note({
        rule: "header-added",
        effect,
        at: inNew(after.list, after.name),
        text: `header ${after.name} was added`,
      });
    }
  }
}
