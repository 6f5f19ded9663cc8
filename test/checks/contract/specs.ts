import { diffSpecs } from "../../../src/checks/contract/diff-specs.ts";
import { parseDocument } from "../../../src/checks/contract/spec/document.ts";
import { loadSpec } from "../../../src/checks/contract/spec/load.ts";

export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const json = (schema) => ({ content: { "application/json": { schema } } });

export function spec(operation, schemas = {}, rest = {}) {
  return { openapi: "3.1.0", paths: { "/pets": { post: operation } }, components: { schemas }, ...rest };
}

export const sending = (schema, schemas?) => spec({ requestBody: json(schema) }, schemas);
export const returning = (schema, schemas?) => spec({ responses: { 200: json(schema) } }, schemas);

export async function diff(before, after) {
  const load = (root) => loadSpec(parseDocument("openapi.json", JSON.stringify(root, null, 1)), async () => undefined);
  return diffSpecs({ old: await load(before), new: await load(after) });
}

export async function breaking(before, after) {
  return (await diff(before, after)).filter(({ severity }) => severity === "breaking").map(({ rule }) => rule);
}

export const PETS = `openapi: 3.0.3
info: { title: Pets, version: "1" }
paths:
  /pets:
    get:
      responses:
        "200":
          description: All pets
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Pet" }
    post:
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Pet" }
      responses:
        "201": { description: Created }
components:
  schemas:
    Pet:
      type: object
      required: [name]
      properties:
        name:
          type: string
        age:
          type: integer
`;
