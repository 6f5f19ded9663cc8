import type { Review } from "../core/review.ts";
import { buildInfo } from "../system/build-info.ts";
import { markdownReport } from "./markdown.ts";
import { rdjsonReport } from "./rdjson.ts";
import { sarifReport } from "./sarif.ts";
import { terminalReport } from "./terminal.ts";

const json = (value: object) => JSON.stringify(value, null, 2);

export const FORMATS = {
  terminal: terminalReport,
  markdown: (review) => markdownReport(review).trimEnd(),
  json,
  sarif: (review) => json(sarifReport(review, buildInfo().version)),
  rdjson: (review) => json(rdjsonReport(review)),
} satisfies Record<string, (review: Review) => string>;

export type FormatName = keyof typeof FORMATS;
