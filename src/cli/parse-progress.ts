import { count } from "../core/text.ts";
import { printNote } from "./output.ts";

const PROGRESS_EVERY_MS = process.stderr.isTTY ? 100 : 5000;

export function parseProgress() {
  let last = Date.now();
  return (done: number, total: number) => {
    const { stderr } = process;
    if (stderr.isTTY && done === total) stderr.write("\r\x1b[K");
    if (done === total || Date.now() - last < PROGRESS_EVERY_MS) return;
    last = Date.now();
    const text = `Parsed ${done.toLocaleString("en-US")} of ${count(total, "file")}`;
    if (stderr.isTTY) stderr.write(`\r${text}`);
    else printNote(text);
  };
}
