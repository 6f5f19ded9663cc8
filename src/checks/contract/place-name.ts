import { posix } from "node:path";
import type { Place } from "./spec/places.ts";

/** How a key reads, with `$` for the name that follows it. Keys that are not here are passed over. */
const STEPS = new Map([
  ["paths", "$$"],
  ["webhooks", "$$"],
  ["x-webhooks", "$$"],
  ["pathItems", "$$"],
  ["callbacks", "$$"],
  ["content", "$$ body"],
  ["schemas", " $"],
  ["definitions", " $"],
  ["$defs", " $"],
  ["requestBodies", " $"],
  ["requestBody", " request"],
  ["responses", " response $"],
  ["parameters", " parameter $"],
  ["headers", " header $"],
  ["properties", ".$"],
  ["patternProperties", "./$/"],
  ["additionalProperties", ".*"],
  ["items", "[]"],
  ["prefixItems", "[$]"],
]);
const SILENT = /^(components|info|schema|allOf|anyOf|oneOf|get|put|post|delete|options|head|patch|trace|query)$/;

/** A short name for a place, such as `Pet.tags[]` or `response 200 body.owner`. The operation is left out. */
export function placeName({ file, trail }: Place, inMainFile: boolean): string {
  const [top = ""] = trail;
  // Another file holds either one schema, or a map of named things.
  const named = top !== "" && !STEPS.has(top) && !SILENT.test(top);
  let name = named ? top : inMainFile || top === "components" ? "" : posix.parse(file).name;
  for (let index = Number(named); index < trail.length; index++) {
    const step = STEPS.get(trail[index] as string) ?? "";
    const argument = step.includes("$") ? trail[++index] : "";
    if (argument !== undefined) name += step.replace("$$", "").replace("$", () => argument);
  }
  return name.replace(/parameter (query|header|path|cookie|formData|body) /, "$1 parameter ").replace(/^[ .]/, "");
}
