import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { beforeAll, describe, expect, test } from "vitest";
import { onus } from "../../support/cli.ts";
import { HEAD, lacksStorybook, storybookRepository } from "./storybook-fixture.ts";

const visual = (review) => review.axes.find(({ axis }) => axis === "visual");

describe.skipIf(lacksStorybook())("Storybook in Chromium", () => {
  let root: string;
  let review: { snapshots: { name: string; status: string; images: Record<string, string> }[] };
  beforeAll(async () => {
    root = storybookRepository().write(HEAD).root;
    review = (await onus(root, ["review", "--json"])).json;
  }, 400_000);
  const restless = ({ name }) => name.startsWith("Restless");

  test("compares the stories that the change reaches, and no others", () => {
    expect(
      review.snapshots
        .filter((each) => !restless(each))
        .map(({ name, status }) => `${name} ${status}`)
        .sort(),
    ).toEqual(["Button/New added", "Button/Old removed", "Card/Plain changed"]);
  });

  test("keeps before, after and difference images", () => {
    const { images } = review.snapshots.find(({ name }) => name === "Card/Plain");
    const has = (side, colour) =>
      PNG.sync
        .read(readFileSync(join(root, ".git/onus/images", images[side])))
        .data.includes(Buffer.from(colour, "hex"));
    expect([
      has("before", "2060c0ff"),
      has("before", "2060c1ff"),
      has("after", "2060c1ff"),
      has("difference", "ff0000ff"),
    ]).toEqual([true, false, true, true]);
  });

  test("twenty renders of an unchanged story give one image", () => {
    const images = review.snapshots.filter(restless).flatMap(({ images }) => [images.before, images.after]);
    expect(images).toHaveLength(20);
    expect([...new Set(images)]).toEqual([expect.stringMatching(/^\w+\.png$/)]);
  });

  test("a story that throws holds the review, with its error", () => {
    expect(visual(review)).toMatchObject({
      state: "partial",
      gated: true,
      note: expect.stringContaining("Button/Breaks (no price)"),
    });
  });

  test("a build that fails is unavailable, and leaves the checkout alone", async () => {
    const broken = storybookRepository().write({ "src/card.js": 'import "./gone.js";\n' });
    const { json } = await onus(broken.root, ["review", "--json"]);
    expect(json.snapshots).toEqual([]);
    expect(visual(json)).toMatchObject({
      state: "unavailable",
      gated: true,
      note: expect.stringMatching(/did not build.*gone\.js/),
    });
    expect(broken.git("status", "--short")).toBe("M src/card.js");
  });

  test("says so when there is no browser", async () => {
    const { json } = await onus(root, ["review", "--json"], { env: { ONUS_CHROMIUM: join(root, "missing") } });
    expect(visual(json)).toMatchObject({ state: "unavailable", note: "no Chromium on host" });
  });
});
