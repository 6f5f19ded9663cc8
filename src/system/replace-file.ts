import { randomUUID } from "node:crypto";
import { chmod, lstat, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/**
 * The file is either old or new, whenever the process dies, and keeps its mode. A link in its place is replaced,
 * not followed.
 */
export async function replaceFile(path: string, content: string | Uint8Array): Promise<void> {
  const old = await lstat(path).catch(() => undefined);
  const mode = old?.isFile() ? old.mode : undefined;
  const draft = join(dirname(path), `.onus-${randomUUID()}.tmp`);
  try {
    await writeFile(draft, content, { flag: "wx", mode, flush: true });
    // The umask has narrowed the mode that the draft was made with.
    if (mode !== undefined) await chmod(draft, mode);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
