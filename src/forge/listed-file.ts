import { type ChangedFile, type FileStatus, type Hunk, parseHunks } from "../core/change.ts";
import { classifyFile } from "../core/file-kind.ts";

/** A listing does not tell a binary file from a patch that was kept back, so only these names count as binary. */
const BINARY_NAME = /\.(png|jpe?g|gif|webp|avif|ico|bmp|pdf|woff2?|ttf|otf|eot|mp[34]|wav|ogg|webm|mov)$/i;

interface Listing {
  path: string;
  oldPath?: string;
  status: FileStatus;
  patch?: string;
  /** The forge says that the content is the same on both sides. */
  sameContent: boolean;
}

/** A changed file as far as a forge's listing shows it. The lengths are those that the hunks reach. */
export function listedFile({ path, oldPath, status, patch, sameContent }: Listing): ChangedFile {
  const hunks = parseHunks(patch ?? "");
  const signs = hunks.flatMap((hunk) => hunk.lines.map((line) => line[0]));
  const binary = hunks.length === 0 && BINARY_NAME.test(path);
  const last: Partial<Hunk> = hunks.at(-1) ?? {};
  const end = (start = 0, lines = 0) => Math.max(0, start + lines - 1);
  return {
    path,
    oldPath,
    status,
    ...classifyFile({ path, oldPath, binary }),
    oldLength: end(last.oldStart, last.oldLines),
    newLength: end(last.newStart, last.newLines),
    added: signs.filter((sign) => sign === "+").length,
    deleted: signs.filter((sign) => sign === "-").length,
    hunks,
    withheld: hunks.length > 0 || binary || sameContent ? undefined : "the forge's API gives no patch for it",
  };
}
