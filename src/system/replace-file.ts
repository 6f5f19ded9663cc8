import { randomUUID } from "node:crypto";
import { rename, writeFile } from "node:fs/promises";

/** The file is either old or new, whenever the process dies. A link in its place is replaced, not followed. */
export async function replaceFile(path: string, content: string): Promise<void> {
  const draft = `${path}.${randomUUID()}.tmp`;
  await writeFile(draft, content, { flag: "wx" });
  await rename(draft, path);
}
