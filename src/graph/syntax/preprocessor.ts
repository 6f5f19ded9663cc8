export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/** Keeps the first branch of each `#if`, since a branch may hold half a declaration. */
export function firstBranches(source: string): string {
  const skipping: boolean[] = [];
  return source.replace(/^.*$/gm, (line) => {
    const directive = /^\s*#\s*(if|el(?:se|if)|endif)\b/.exec(line)?.[1];
    if (directive === "if") skipping.push(false);
    else if (directive === "endif") skipping.pop();
    else if (directive) skipping.splice(-1, 1, true);
    return directive || skipping.includes(true) ? blank(line) : line;
  });
}
