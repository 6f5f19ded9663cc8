import { createHash, randomUUID } from "node:crypto";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import pixelmatch from "pixelmatch";
import { PNG } from "pngjs";

/** 160 MB when decoded: a page 1,280 pixels wide and 31,000 high. */
const MOST_PIXELS = 40_000_000;

function digest(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex").slice(0, 32);
}

/** Returns the file's name. */
export async function storeImage(folder: string, png: Buffer): Promise<string> {
  const name = `${digest(png)}.png`;
  const draft = join(folder, `${randomUUID()}.tmp`);
  await mkdir(folder, { recursive: true });
  await writeFile(draft, png);
  await rename(draft, join(folder, name));
  return name;
}

/** Throws on anything but a PNG of a sane size. */
export function decodeImage(png: Buffer): PNG {
  if (png.length < 24 || png.toString("latin1", 1, 4) !== "PNG") throw new Error("its image is not a PNG");
  requireSaneSize(png.readUInt32BE(16), png.readUInt32BE(20));
  return PNG.sync.read(png);
}

function requireSaneSize(width: number, height: number): void {
  if (width * height > MOST_PIXELS) throw new Error(`its image is too large (${width} × ${height})`);
}

/** Names the pixels, however the file was compressed. */
export function pixelDigest({ width, height, data }: PNG): string {
  return `${width}x${height}:${digest(data)}`;
}

/** Every pixel counts: both sides come from one machine, so there is no noise to forgive. */
export function differenceOf(before: PNG, after: PNG): { changedPixels: number; png: Buffer } {
  const [width, height] = [Math.max(before.width, after.width), Math.max(before.height, after.height)];
  requireSaneSize(width, height);
  const padded = (image: PNG) => {
    const canvas = new PNG({ width, height });
    PNG.bitblt(image, canvas, 0, 0, image.width, image.height, 0, 0);
    return canvas.data;
  };
  const difference = new PNG({ width, height });
  const changedPixels = pixelmatch(padded(before), padded(after), difference.data, width, height, {
    threshold: 0,
    includeAA: true,
  });
  return { changedPixels, png: PNG.sync.write(difference, { filterType: 0 }) };
}
