import { expect, test } from "vitest";
import { z } from "zod";
import { Review } from "../../src/core/review.ts";

// `npm test -- -u` writes it again. Input mode leaves objects open, since later releases may add fields.
test("the published JSON Schema is the one that the code implies", async () => {
  await expect(`${JSON.stringify(z.toJSONSchema(Review, { io: "input" }), null, 2)}\n`).toMatchFileSnapshot(
    "../../schemas/review.schema.json",
  );
});
