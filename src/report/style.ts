import { styleText } from "node:util";

type Format = Parameters<typeof styleText>[0];

/** Colours text for a stream that shows colour, honouring NO_COLOR and FORCE_COLOR. */
export function paint(format: Format, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const { FORCE_COLOR } = process.env;
  const coloured = FORCE_COLOR === undefined ? stream.isTTY && stream.hasColors() : FORCE_COLOR !== "0";
  return coloured ? styleText(format, text, { validateStream: false }) : text;
}
