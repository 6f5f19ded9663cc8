import { expect, test } from "vitest";
import { openApiDocument } from "../../src/studio/openapi.ts";
import { onus } from "../support/cli.ts";
import { makeRepository } from "../support/repository.ts";

const PATH = "schemas/studio.openapi.json";

test("the published document is current (npx vitest run test/studio/openapi -u renews it)", async () => {
  await expect(`${JSON.stringify(await openApiDocument(), null, 2)}\n`).toMatchFileSnapshot(`../../${PATH}`);
});

test("our own contract axis blocks a change that breaks it", async () => {
  const document = await openApiDocument();
  const repository = makeRepository({ [PATH]: JSON.stringify(document, null, 2) });
  delete document.paths["/rpc/review_studio.cohorts"];
  repository.write({ [PATH]: JSON.stringify(document, null, 2) });
  const { verdict, contract } = (await onus(repository.root, ["review", "--json", "--no-run"])).json;
  expect(verdict).toBe("block");
  expect(contract).toMatchObject([{ severity: "breaking", path: "/rpc/review_studio.cohorts" }]);
});
