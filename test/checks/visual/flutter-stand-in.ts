import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { PNG } from "pngjs";
import { scratchFolder } from "../../support/scratch.ts";

function square(colour: number[]) {
  const image = new PNG({ width: 4, height: 4 });
  for (let offset = 0; offset < image.data.length; offset += 4) image.data.set([...colour, 255], offset);
  return PNG.sync.write(image);
}

export const SQUARES = { red: square([255, 0, 0]), green: square([0, 255, 0]), blue: square([0, 0, 255]) };

/**
 * A PATH with a `flutter` that follows the generated test's imports to each use-case, and paints it in the last
 * `Colors.NAME` that it leads to. Comments in the Dart sources tell it to fail.
 */
export function pathWithFlutter() {
  const bin = join(scratchFolder("flutter"), "bin");
  mkdirSync(bin);
  for (const [name, png] of Object.entries(SQUARES)) writeFileSync(join(bin, `${name}.png`), png);
  writeFileSync(join(bin, "flutter"), readFileSync(new URL("flutter-stand-in.cjs", import.meta.url)), { mode: 0o755 });
  return `${bin}${delimiter}${process.env.PATH}`;
}
