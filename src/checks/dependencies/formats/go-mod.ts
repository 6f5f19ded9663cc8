import { splitLines } from "../../../core/text.ts";
import type { LockfileFormat } from "../lockfile.ts";

interface Directive {
  verb: string;
  words: string[];
  indirect: boolean;
}

export const goMod: LockfileFormat = {
  ecosystem: "go",
  name: /^go\.mod$/i,
  companion: { name: "go.sum", of: "go.mod" },
  async read(text, { sibling }) {
    const directives = readDirectives(text);
    const sums = new Map(
      splitLines((await sibling("go.sum")) ?? "").map((line) => {
        const [path, version, hash] = line.trim().split(/\s+/);
        return [`${path} ${version}`, hash];
      }),
    );
    const replacements = new Map(
      directives
        .filter(({ verb }) => verb === "replace")
        .map(({ words }) => [words.slice(0, words.indexOf("=>")).join(" "), words.slice(words.indexOf("=>") + 1)]),
    );
    return directives
      .filter(({ verb }) => verb === "require")
      .map(({ words: [required = "", wanted = ""], indirect }) => {
        const [path = required, version = wanted] =
          replacements.get(`${required} ${wanted}`) ?? replacements.get(required) ?? [];
        return {
          // A new major version has a new path, and is still the same dependency.
          name: required.replace(/[/.]v\d+$/, ""),
          version,
          direct: !indirect,
          source: path === required ? undefined : path,
          checksums: { module: sums.get(`${path} ${version}`), "go.mod": sums.get(`${path} ${version}/go.mod`) },
        };
      });
  },
};

function readDirectives(text: string): Directive[] {
  const directives: Directive[] = [];
  let block: string | undefined;
  for (const [index, line] of splitLines(text).entries()) {
    const [code = "", comment = ""] = line.split("//");
    const words: string[] = code.match(/[()]|[^\s()"`]+/g) ?? [];
    if (words.length === 0 || words.at(-2) === "(") continue;
    if (words[0] === ")") block = undefined;
    else if (words[1] === "(") block = words[0];
    else {
      const verb = block ?? words.shift() ?? "";
      if (!/^[a-z]+$/.test(verb) || (verb === "require" && !(words.length === 2 && words[1]?.startsWith("v"))))
        throw new Error(`line ${index + 1} is not a go.mod directive`);
      directives.push({ verb, words, indirect: /^\s*indirect\b/.test(comment) });
    }
  }
  if (block) throw new Error(`its ${block} block is not closed`);
  if (!directives.some(({ verb, words }) => verb === "module" && words.length === 1))
    throw new Error("it has no module directive");
  return directives;
}
