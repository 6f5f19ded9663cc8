import { quotes } from "../../core/anchors.ts";
import type { ChangedFile, Hunk } from "../../core/change.ts";
import { groupBy } from "../../core/collections.ts";
import { listSome } from "../../core/text.ts";
import type { Receipt } from "./answer.ts";
import { fileHeading } from "./diff-text.ts";

/** A quote may run over a hunk as it is shown, or as either side of it reads. */
function isQuoted(hunk: Hunk, quote: string): boolean {
  return ["", "-", "+"].some((without) => {
    const lines = hunk.lines.filter((line) => line[0] !== without).map((line) => line.slice(1));
    return (!without || lines.some((line) => line.trim())) && quotes(lines, quote);
  });
}

/** What is missing or false among an answer's receipts. */
export function receiptProblems(files: ChangedFile[], receipts: Receipt[], everyHunk: boolean): string[] {
  const label = ({ at }: Receipt) => at.trim().toUpperCase();
  const byFile = groupBy(receipts, (receipt) => label(receipt).split(".")[0]);
  const missing: string[] = [];
  const untrue: string[] = [];
  const settle = (at: string, given: Receipt[], isTrue: (quote: string) => boolean) => {
    if (given.length === 0) missing.push(at);
    else if (!given.some(({ quote }) => isTrue(quote))) untrue.push(at);
  };
  files.forEach((file, index) => {
    const at = `F${index + 1}`;
    const given = byFile.get(at) ?? [];
    if (file.hunks.length === 0) {
      settle(at, given, (quote) => quote.includes(file.path) || quotes([fileHeading(file, index)], quote));
    } else if (!everyHunk || file.hunks.length === 1) {
      settle(at, given, (quote) => file.hunks.some((hunk) => isQuoted(hunk, quote)));
    } else {
      const byHunk = groupBy(given, label);
      file.hunks.forEach((hunk, number) => {
        settle(`${at}.${number + 1}`, byHunk.get(`${at}.${number + 1}`) ?? [], (quote) => isQuoted(hunk, quote));
      });
    }
  });
  return [
    ...(missing.length > 0 ? [`No receipt for ${listSome(missing, 60)}. Read each, and add its receipt.`] : []),
    ...(untrue.length > 0
      ? [
          `The quote is not from ${listSome(untrue, 60)}. Copy one whole line of it exactly, not a very short one (its heading, if it has no lines).`,
        ]
      : []),
  ];
}
