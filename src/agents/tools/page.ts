const MAX_CHARACTERS = 12_000;
const MAX_LINE_CHARACTERS = 500;

/** As many lines as fit one tool result. Every cut is announced, so that it is not taken for a fault in the code. */
export function page(lines: readonly string[], readOn: (shown: number) => string): string {
  const shown: string[] = [];
  let size = 0;
  for (const line of lines) {
    const text =
      line.length > MAX_LINE_CHARACTERS ? `${line.slice(0, MAX_LINE_CHARACTERS)} [Onus shortened this line]` : line;
    size += text.length + 1;
    if (size > MAX_CHARACTERS) return `${shown.join("\n")}\n[Onus shortened this result. ${readOn(shown.length)}]`;
    shown.push(text);
  }
  return shown.join("\n");
}
