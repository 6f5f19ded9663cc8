import { messageOf } from "../../core/errors.ts";
import type { Snapshot } from "../../core/snapshot.ts";
import { fingerprint } from "../../core/text.ts";
import { decodeImage, differenceOf, pixelDigest, storeImage } from "./images.ts";
import type { Render } from "./renderer.ts";

export interface FailedRender {
  name: string;
  error: string;
  /** It fails on the base in the same way. */
  old: boolean;
}

export interface Comparison {
  snapshots: Snapshot[];
  failures: FailedRender[];
}

interface Origin {
  renderer: string;
  /** Tells apart the stories of two catalogues. */
  folder: string;
  imageFolder: string;
}

export async function compareRenders(base: Render[], head: Render[], origin: Origin): Promise<Comparison> {
  const [before, after] = [base, head].map((renders) => new Map(renders.map((render) => [render.key, render])));
  const comparison: Comparison = { snapshots: [], failures: [] };
  for (const [key, story] of new Map([...(before ?? []), ...(after ?? [])])) {
    const [old, current] = [before?.get(key), after?.get(key)];
    const name = origin.folder === "." ? story.name : `${origin.folder}: ${story.name}`;
    try {
      if (current?.error) comparison.failures.push({ name, error: current.error, old: old?.error === current.error });
      else {
        const { pixels, ...outcome } = await comparePair(old, current, origin.imageFolder);
        const id = `s-${fingerprint([origin.renderer, origin.folder, key, pixels])}`;
        comparison.snapshots.push({ id, name, renderer: origin.renderer, path: story.path, ...outcome });
      }
    } catch (error) {
      comparison.failures.push({ name, error: messageOf(error), old: false });
    }
  }
  return comparison;
}

/** A story that failed on the base only has nothing to be compared with, so it counts as changed. */
async function comparePair(old: Render | undefined, current: Render | undefined, folder: string) {
  const sameFile = old?.image && current?.image?.equals(old.image);
  const after = current?.image && decodeImage(current.image);
  const before = sameFile ? after : old?.image && decodeImage(old.image);
  const pixels = [before && pixelDigest(before), after && pixelDigest(after)];
  const differs = pixels[0] !== pixels[1];
  const difference = before && after && differs ? differenceOf(before, after) : undefined;
  const store = (png: Buffer | undefined) => png && storeImage(folder, png);
  const images = {
    before: await store(old?.image),
    after: await store(current?.image),
    difference: await store(difference?.png),
  };
  const status: Snapshot["status"] = !old ? "added" : !current ? "removed" : differs ? "changed" : "unchanged";
  return { pixels, status, changedPixels: difference?.changedPixels, images };
}
