import { compareAnnotations } from "../annotations.ts";
import type { Comparison } from "../comparison.ts";
import { inNew, inOld, mapPair, type Pair } from "../difference.ts";
import { type Json, resolved } from "../spec/json.ts";
import { compareContent, type Media, mediaOf, swaggerMedia } from "./content.ts";
import { declaredParameters, isSwagger, type Operation } from "./operations.ts";

interface Body {
  required: boolean;
  content: Media[];
  node: Json;
}

function bodyOf(operation: Operation): Body | undefined {
  if (isSwagger(operation)) return swaggerBody(operation);
  if (!operation.node.requestBody) return undefined;
  const node = resolved(operation.node.requestBody);
  return { required: node.required === true, content: mediaOf(node.content), node };
}

function swaggerBody(operation: Operation): Body | undefined {
  const types = operation.node.consumes ?? operation.root.consumes;
  const parameters = declaredParameters(operation);
  const node = parameters.findLast((parameter) => parameter.in === "body");
  if (node)
    return {
      required: node.required === true,
      content: swaggerMedia(types, "application/json", node.schema, node),
      node,
    };

  const fields = new Map(
    parameters.filter((parameter) => parameter.in === "formData").map((field) => [String(field.name), field]),
  );
  if (fields.size === 0) return undefined;
  const required = [...fields].flatMap(([name, field]) => (field.required === true ? [name] : []));
  const schema = { type: "object", properties: Object.fromEntries(fields), required };
  const content = swaggerMedia(types, "application/x-www-form-urlencoded", schema, operation.node);
  return { required: required.length > 0, content, node: {} };
}

export function compareRequestBodies(comparison: Comparison, operations: Pair<Operation>): void {
  const { old: before, new: after } = mapPair(operations, bodyOf);
  if (before && after) {
    const at = inNew(after.node, "required");
    if (after.required && !before.required)
      comparison.note({
        rule: "request-body-became-required",
        effect: "narrows",
        at,
        text: "the request body is now required",
      });
    if (before.required && !after.required)
      comparison.note({
        rule: "request-body-became-optional",
        effect: "widens",
        at,
        text: "the request body is no longer required",
      });
    compareAnnotations(comparison, { old: [before.node], new: [after.node] });
    compareContent(comparison, { old: before.content, new: after.content });
  } else if (before)
    comparison.note({
      rule: "request-body-removed",
      effect: "shifts",
      at: inOld(before.node),
      text: "the request body was removed",
    });
  else if (after?.required)
    comparison.note({
      rule: "required-request-body-added",
      effect: "narrows",
      at: inNew(after.node),
      text: "a request body was added, and is required",
    });
  else if (after)
    comparison.note({
      rule: "request-body-added",
      effect: "harmless",
      at: inNew(after.node),
      text: "a request body was added",
    });
}
