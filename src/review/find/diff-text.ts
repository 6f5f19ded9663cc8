import type { ChangedFile } from "../../core/change.ts";

/** Quoted if it could be mistaken for anything but a path. */
export function promptPath(path: string): string {
  return /^[^\s"\\\p{Cc}]+$/u.test(path) ? path : JSON.stringify(path);
}

export function fileHeading({ path, oldPath, status, kind, note }: ChangedFile, index: number): string {
  const facts = [oldPath ? `renamed from ${promptPath(oldPath)}` : status, kind, note].filter(Boolean);
  return `## F${index + 1} ${promptPath(path)} (${facts.join(", ")})`;
}

/** Every line of code begins with its sign, so none can pass for one of our headings. */
export function diffText(files: ChangedFile[]): string {
  return files
    .flatMap((file, index) => [
      fileHeading(file, index),
      ...file.hunks.map(
        ({ oldStart, newStart, lines }, hunk) =>
          `@@ F${index + 1}.${hunk + 1} -${oldStart} +${newStart}\n${lines.join("\n")}`,
      ),
    ])
    .join("\n");
}
