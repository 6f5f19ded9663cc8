import type { ChangedFile, FileKind } from "../../core/change.ts";
import { compareText } from "../../core/text.ts";
import type { Link } from "./links.ts";

export const KIND_ORDER: FileKind[] = ["source", "test", "docs", "generated", "binary"];

/** Foundations, then their consumers, then tests. A cycle is entered at its first path. */
export function readingOrder(files: ChangedFile[], linksFrom: Map<ChangedFile, Link[]>): ChangedFile[] {
  const unseen = new Set(files);
  const order: ChangedFile[] = [];
  const enter = (file: ChangedFile) => ({ file, links: (linksFrom.get(file) ?? []).values() });
  for (const start of files.toSorted((a, b) => compareText(a.path, b.path))) {
    const trail = unseen.delete(start) ? [enter(start)] : [];
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const used = top.links.next().value?.used;
      if (!used) {
        order.push(top.file);
        trail.pop();
      } else if (unseen.delete(used)) trail.push(enter(used));
    }
  }
  return order.sort((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind));
}
