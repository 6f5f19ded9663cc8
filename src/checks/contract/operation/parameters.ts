import { compareAnnotations } from "../annotations.ts";
import type { Comparison } from "../comparison.ts";
import { inNew, inOld, mapPair, type Pair, valueChange, zipMaps } from "../difference.ts";
import { isPlainString } from "../schema/constraints.ts";
import { propertiesOf, requiredOf } from "../schema/properties.ts";
import { type Shape, shapesOf, valuesOf } from "../schema/shape.ts";
import { asJson, type Json } from "../spec/json.ts";
import { declaredParameters, isSwagger, type Operation } from "./operations.ts";

interface Parameter {
  name: string;
  location: string;
  required: boolean;
  schemas: unknown[];
  /** How a list or an object is written; a media type when it has `content`. */
  style: string;
  node: Json;
}

const EXPLODED = "form, exploded";
const SWAGGER_STYLES: Record<string, string> = {
  multi: EXPLODED,
  ssv: "spaceDelimited",
  pipes: "pipeDelimited",
  tsv: "tabDelimited",
};

/** A header's or a parameter's schema. In Swagger 2 the object is its own schema. */
export function valueSchema(node: Json): { schemas: unknown[]; mediaType?: string } {
  const [mediaType, media] = Object.entries(asJson(node.content))[0] ?? [];
  const schema = mediaType ? asJson(media).schema : (node.schema ?? (node.type === undefined ? undefined : node));
  return { schemas: schema === undefined ? [] : [schema], mediaType };
}

function parametersOf(operation: Operation): Map<string, Parameter> {
  const variables: string[] = operation.path.match(/(?<=\{)[^{}]*(?=\})/g) ?? [];
  const parameters = new Map<string, Parameter>();
  for (const node of declaredParameters(operation)) {
    const [name, location] = [String(node.name), String(node.in)];
    if (location === "body" || location === "formData") continue;
    const { schemas, mediaType } = valueSchema(node);
    const position = location === "path" ? variables.indexOf(name) : -1;

    const key =
      position >= 0 ? `path #${position}` : `${location} ${location === "header" ? name.toLowerCase() : name}`;
    const required = node.required === true || location === "path";
    parameters.set(key, {
      name,
      location,
      required,
      schemas,
      style: mediaType ?? styleOf(node, isSwagger(operation)),
      node,
    });
  }
  // A path variable is sent, as some text, whether or not it is declared.
  variables.forEach((name, position) => {
    const undeclared = {
      name,
      location: "path",
      required: true,
      schemas: [{ type: "string" }],
      style: "simple",
      node: {},
    };
    if (!parameters.has(`path #${position}`)) parameters.set(`path #${position}`, undeclared);
  });
  return parameters;
}

function styleOf(node: Json, swagger: boolean): string {
  const usual = node.in === "query" || node.in === "cookie" ? "form" : "simple";
  if (swagger) return SWAGGER_STYLES[String(node.collectionFormat)] ?? usual;
  const style = String(node.style || usual);
  return (node.explode ?? style === "form") && style !== "deepObject" ? `${style}, exploded` : style;
}

/** An exploded object is the same on the wire as one parameter for each of its properties. */
function spreadObjects(parameters: Map<string, Parameter>, other: ReadonlyMap<string, Parameter>): void {
  for (const [key, parameter] of [...parameters]) {
    const shape = other.has(key) || parameter.style !== EXPLODED ? undefined : soleShape(parameter, "object");
    if (!shape || propertiesOf(shape).size === 0) continue;
    parameters.delete(key);
    for (const [name, schemas] of propertiesOf(shape)) {
      const required = parameter.required && requiredOf(shape).has(name);
      parameters.set(`${parameter.location} ${name}`, { ...parameter, name, schemas, required });
    }
  }
}

function soleShape({ schemas }: Parameter, type: string): Shape | undefined {
  const [shape, another] = shapesOf(schemas).filter(({ types }) => types.join() !== "null");
  return !another && shape?.types.filter((other) => other !== "null").join() === type ? shape : undefined;
}

export function compareParameters(comparison: Comparison, operations: Pair<Operation>): void {
  const parameters = mapPair(operations, parametersOf);
  spreadObjects(parameters.old, parameters.new);
  spreadObjects(parameters.new, parameters.old);
  for (const [, before, after] of zipMaps(parameters)) {
    if (before && after) compareParameter(comparison, { old: before, new: after });
    else if (before)
      comparison.note({
        rule: "parameter-removed",
        // One that the path did not mention was never sent.
        effect: before.location === "path" ? "harmless" : "shifts",
        at: inOld(before.node),
        text: `${label(before)} was removed`,
      });
    else if (after?.required)
      comparison.note({
        rule: "required-parameter-added",
        effect: "narrows",
        at: inNew(after.node),
        text: `${label(after)} was added, and is required`,
      });
    else if (after)
      comparison.note({
        rule: "parameter-added",
        effect: "harmless",
        at: inNew(after.node),
        text: `${label(after)} was added`,
      });
  }
}

function label({ location, name }: Parameter): string {
  return `${location} parameter ${name}`;
}

function compareParameter(comparison: Comparison, parameters: Pair<Parameter>): void {
  const { old: before, new: after } = parameters;
  const at = inNew(after.node, "required");
  if (after.required && !before.required)
    comparison.note({
      rule: "parameter-became-required",
      effect: "narrows",
      at,
      text: `${label(after)} is now required`,
    });
  if (before.required && !after.required)
    comparison.note({
      rule: "parameter-became-optional",
      effect: "widens",
      at,
      text: `${label(after)} is no longer required`,
    });
  if (before.node.allowEmptyValue === true && after.node.allowEmptyValue !== true)
    comparison.note({
      rule: "empty-value-forbidden",
      effect: "narrows",
      at: inOld(before.node, "allowEmptyValue"),
      text: `${label(after)} may no longer be empty`,
    });
  if (before.node.name === after.node.name)
    compareAnnotations(
      comparison,
      mapPair(parameters, ({ node }) => [node]),
    );

  const isCompound = ({ schemas }: Parameter) =>
    shapesOf(schemas).some(
      ({ parts, types }) => parts.length > 0 && (types.includes("array") || types.includes("object")),
    );
  if (before.style !== after.style && (isCompound(before) || /label|matrix|\//.test(before.style + after.style)))
    comparison.note({
      ...valueChange("style", before.style, after.style),
      effect: "shifts",
      at: inNew(after.node, "style"),
    });

  const text = !after.style.includes("/");
  const mode = { text, alwaysSent: before.required && !soleShape(before, "object") };
  // One value is written as a list of one is.
  const list = text && !isCompound(before) ? soleShape(after, "array") : undefined;
  if (list && valuesOf(list, "minItems").every((least) => Number(least) <= 1)) {
    comparison.note({
      rule: "parameter-became-list",
      effect: "widens",
      at: inNew(after.node),
      text: `${label(after)} now takes a list`,
    });
    const items = valuesOf(list, "items");
    if (!shapesOf(items).some(isPlainString)) comparison.descend({ old: before.schemas, new: items }, mode);
  } else comparison.descend({ old: before.schemas, new: after.schemas }, mode);
}
