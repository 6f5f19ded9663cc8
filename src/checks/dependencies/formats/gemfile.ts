import { splitLines } from "../../../core/text.ts";
import type { LockedPackage, LockfileFormat } from "../lockfile.ts";

const PUBLIC_REGISTRY = /^https:\/\/rubygems\.org\/?$/;
/** `name (version)` or `name (version-platform)`, and in CHECKSUMS the hash. */
const GEM = /^(\S+) \(([^-)]+)(?:-([^)]+))?\)(?: (\S+))?/;

export const gemfile: LockfileFormat = {
  ecosystem: "rubygems",
  name: /^(Gemfile\.lock|gems\.locked)$/i,
  read(text) {
    const sections = readSections(text);
    const under = (title: string) =>
      sections.flatMap((section) => (section.title === title ? section.lines.map((line) => line.trim()) : []));
    if (!sections.some(({ title }) => title === "DEPENDENCIES")) throw new Error("it has no DEPENDENCIES section");
    const direct = new Set(under("DEPENDENCIES").map((line) => line.split(/[ !]/)[0]));
    const hashes = new Map(under("CHECKSUMS").map((line) => [line.split(" ", 2).join(" "), GEM.exec(line)?.[4]]));
    const gems: LockedPackage[] = [];
    for (const { title, lines } of sections) {
      const field = (name: string) => lines.find((line) => line.startsWith(`  ${name}: `))?.slice(name.length + 4);
      const remote = field("remote");
      const commit = field("revision");
      if (!remote) continue;
      if (title === "PATH" && remote === ".") {
        // The project is a gem itself: what its gemspec asks for is direct too.
        for (const line of lines) if (/^ {6}\S/.test(line)) direct.add(line.trim().split(" ")[0]);
        continue;
      }
      for (const line of lines) {
        const [, name, version, platform = "ruby"] = GEM.exec(line.replace(/^ {4}/, "")) ?? [];
        if (!name || !version) continue;
        const source = PUBLIC_REGISTRY.test(remote) ? undefined : remote;
        gems.push({ name, version, direct: false, source, checksums: { [platform]: hashes.get(line.trim()), commit } });
      }
    }
    return gems.map((gem) => ({ ...gem, direct: direct.has(gem.name) }));
  },
};

function readSections(text: string): { title: string; lines: string[] }[] {
  const sections: { title: string; lines: string[] }[] = [];
  for (const line of splitLines(text).map((line) => line.trimEnd())) {
    if (/^\S/.test(line)) sections.push({ title: line, lines: [] });
    else if (line) sections.at(-1)?.lines.push(line);
  }
  return sections;
}
