import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { basename, extname, join } from "node:path";
import { messageOf, UserError } from "../../../core/errors.ts";
import type { Review } from "../../../core/review.ts";
import type { Snapshot } from "../../../core/snapshot.ts";
import type { Forge } from "../../../forge/forge.ts";

const MAX_IMAGE_BYTES = 10 * 1024 * 1024;
/** Each image is one request, and GitHub takes 80 that create content in a minute. */
const MAX_SNAPSHOTS = 12;

/** How each raster format begins. SVG can hold scripts, so it is not here. */
const SIGNATURES: Record<string, RegExp> = {
  ".png": /^\x89PNG\r\n/,
  ".jpg": /^\xff\xd8\xff/,
  ".jpeg": /^\xff\xd8\xff/,
  ".gif": /^GIF8[79]a/,
  ".webp": /^RIFF.{4}WEBP/s,
};

export interface PublishedImages {
  /** By the file's name in the store. */
  urls: Record<string, string>;
  notes: string[];
}

export function picturedSnapshots({ snapshots }: Pick<Review, "snapshots">): Snapshot[] {
  return snapshots.filter(({ status }) => status !== "unchanged").slice(0, MAX_SNAPSHOTS);
}

/** Puts the snapshots' images in the assets repository, if one is named. What cannot go is noted, and the post is text. */
export async function publishImages(
  forge: Forge,
  review: Pick<Review, "id" | "head" | "snapshots">,
  { number, folder }: { number: number; folder: string },
): Promise<PublishedImages> {
  const repository = (process.env.ONUS_ASSETS_REPO || process.env.QWEN_REVIEW_ASSETS_REPO)?.trim();
  const names = new Set(picturedSnapshots(review).flatMap(({ images }) => Object.values(images)));
  if (!repository || names.size === 0) return { urls: {}, notes: [] };
  if (!forge.publishFiles) return { urls: {}, notes: [`${forge.traits.name} takes no images, so the post is text.`] };

  const notes: string[] = [];
  const images: { name: string; path: string; bytes: Buffer }[] = [];
  for (const name of names) {
    await readImage(join(folder, basename(name))).then(
      (image) => images.push({ name, ...image }),
      (error: unknown) => notes.push(`Image ${name} is not published: ${messageOf(error)}.`),
    );
  }
  if (images.length === 0) return { urls: {}, notes };
  const files = [...new Map(images.map(({ path, bytes }) => [path, { path, bytes }])).values()];
  const listed = files.map(({ path, bytes }) => ({ path, bytes: bytes.length }));
  const manifest = { repository: forge.address.repository, pull: number, commit: review.head, files: listed };
  try {
    const urls = await forge.publishFiles(
      { repository, branch: `pr-assets/${number}-review`, message: `Add evidence for ${review.head.slice(0, 7)}` },
      [...files, { path: `${review.id}/manifest.json`, bytes: Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`) }],
    );
    return { urls: Object.fromEntries(images.map(({ name, path }) => [name, urls[path] as string])), notes };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { urls: {}, notes: [...notes, `No image is published to ${repository}: ${error.message}`] };
  }
}

async function readImage(file: string): Promise<{ path: string; bytes: Buffer }> {
  const extension = extname(file).toLowerCase();
  const signature = SIGNATURES[extension];
  if (!signature) throw new Error("it is not a PNG, JPEG, GIF or WebP file");
  if ((await stat(file)).size > MAX_IMAGE_BYTES) throw new Error(`it is over ${MAX_IMAGE_BYTES / 1024 / 1024} MiB`);
  const bytes = await readFile(file);
  if (!signature.test(bytes.toString("latin1", 0, 12)))
    throw new Error(`its bytes are not those of a ${extension} file`);
  return { path: `${createHash("sha256").update(bytes).digest("hex").slice(0, 32)}${extension}`, bytes };
}
