import { lstat, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../core/errors.ts";

/** Makes a folder in the working tree. A link is refused: a repository could aim it anywhere. */
export async function ownFolder(root: string, ...segments: string[]): Promise<string> {
  let folder = root;
  for (const segment of segments) {
    folder = join(folder, segment);
    const stats = await lstat(folder).catch(() => undefined);
    if (!stats) await mkdir(folder, { recursive: true });
    else if (!stats.isDirectory()) throw new UserError(`${folder} is not a plain folder. Move it away.`);
  }
  return folder;
}
