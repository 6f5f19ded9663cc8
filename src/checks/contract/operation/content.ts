import type { Comparison } from "../comparison.ts";
import { inNew, inOld, mapPair, type Pair } from "../difference.ts";
import { isPlainString } from "../schema/constraints.ts";
import { shapesOf } from "../schema/shape.ts";
import { asJson, asList, type Json } from "../spec/json.ts";

export interface Media {
  /** In lower case, with no spaces or charset. */
  type: string;
  schema: unknown;
  node: Json;
}

export function mediaOf(content: unknown): Media[] {
  return Object.entries(asJson(content)).map(([type, node]) => ({
    type: plainType(type),
    schema: asJson(node).schema,
    node: asJson(node),
  }));
}

/** Swagger 2 has one schema for all the types that an operation consumes or produces. */
export function swaggerMedia(types: unknown, fallback: string, schema: unknown, node: Json): Media[] {
  const listed = asList(types);
  return (listed.length > 0 ? listed : [fallback]).map((type) => ({ type: plainType(String(type)), schema, node }));
}

function compareMedia(comparison: Comparison, media: Pair<Media>): void {
  const given = (schema: unknown) => (schema === undefined ? [] : [schema]);
  const schemas = mapPair(media, ({ schema }) => given(schema));
  const text = !/json|yaml|\*/.test(media.new.type);
  // In a format other than JSON, a plain string stands for the raw body, whatever its structure.
  const reader = comparison.mode.flow === "request" ? "new" : "old";
  const raw = mapPair(
    schemas,
    (one) => text && shapesOf(one).every((shape) => isPlainString(shape) && shape.types.length === 1),
  );
  if (raw[reader] && raw.old !== raw.new) {
    const words = `${media.new.type} ${raw.new ? "is now" : "is no longer"} described as raw text`;
    comparison.note({ rule: "media-type-changed", effect: "harmless", at: inNew(media.new.node), text: words });
  } else comparison.descend(schemas, { subject: "schema", text, xml: media.new.type.includes("xml") });
  comparison.descend(
    mapPair(media, ({ node }) => given(node.itemSchema)),
    { subject: "schema" },
  );
}

function plainType(type: string): string {
  const [name, ...parameters] = type.toLowerCase().replace(/[\s"]/g, "").split(";");
  return [name, ...parameters.filter((parameter) => parameter && !parameter.startsWith("charset=")).sort()].join(";");
}

/** Whether every message of type `narrow` is also of type `wide`. */
function covers(wide: string, narrow: string): boolean {
  const [[wideName = "", ...wanted], [name = "", ...given]] = [wide.split(";"), narrow.split(";")];
  const [kind] = name.split("/");
  const names = [name, "*/*", `${kind}/*`, name.replace(/\/.*\+/, "/*+"), name.replace(/\/.*\+/, "/")];
  return names.includes(wideName) && wanted.every((parameter) => given.includes(parameter));
}

/**
 * The client picks the type in both directions, by `Content-Type` and by `Accept`, so each old type must stay. A request's
 * may give way to a wider one, and a response's to a narrower one.
 */
export function compareContent(comparison: Comparison, content: Pair<Media[]>): void {
  const isRequest = comparison.mode.flow === "request";
  const added = new Set(content.new);
  for (const before of content.old) {
    const after =
      content.new.find(({ type }) => type === before.type) ??
      content.new.find(({ type }) => (isRequest ? covers(type, before.type) : covers(before.type, type)));
    if (!after) {
      comparison.note({
        rule: "media-type-removed",
        effect: "shifts",
        at: inOld(before.node),
        text: `media type ${before.type} was removed`,
      });
      continue;
    }
    if (after.type === before.type) added.delete(after);
    compareMedia(comparison, { old: before, new: after });
  }
  for (const { node, type } of added)
    comparison.note({
      rule: "media-type-added",
      effect: "harmless",
      at: inNew(node),
      text: `media type ${type} was added`,
    });
}
