import { groupBy } from "../../core/collections.ts";
import type { GraphEdge } from "../graph.ts";
import { endsInName, WHOLE_MODULE } from "../index/chain.ts";
import { type Definition, FILE_SCOPE, isCallable, isType, type Use, wantedName } from "../index/facts.ts";
import { dispatchEdges } from "./dispatch.ts";
import type { Site } from "./entities.ts";
import { memoize } from "./lookups.ts";
import { nearest, type Project } from "./project.ts";
import { Resolver } from "./resolver.ts";
import type { SourceFile } from "./source-file.ts";
import { asEntity, type Value } from "./value.ts";

const MAX_GUESSES = 3;
// On an unknown receiver these are far more often the standard library's than the repository's.
const COMMONPLACE = new Set(
  `add all any append apply at bind call catch clear clone close collect concat contains copy count delete each emit end
  entries equals error every exec extend filter find first flush fmt foreach format from get has hash includes index
  indexof insert into is_empty isempty items iter join keys last len length lock log map match name new next on once open
  parse pop push put read reduce remove replace reset resolve send set size slice some sort split start startswith string
  strip test then to_s to_string tostring trim unlock unwrap update value values write`.split(/\s+/),
);

function narrowed(sites: Site[], keep: (site: Site) => boolean): Site[] {
  const kept = sites.length > 1 ? sites.filter(keep) : sites;
  return kept.length > 0 ? kept : sites;
}

function accepts({ parameters }: Definition, [, , , , positional, spread, keywords = []]: Use): boolean {
  if (!parameters || positional === undefined) return true;
  const { list, variadic } = parameters;
  const given = positional + keywords.length;
  if (!keywords.every((keyword) => list.some(({ name }) => name === keyword))) return false;
  return (
    (variadic || given <= list.length) && (spread === 1 || given >= list.filter(({ required }) => required).length)
  );
}

const idsOf = (sites: Site[]) => [...new Set(sites.flatMap(({ file, index }) => file.idOf(index) ?? []))];

/** Turns a file's uses and imports into edges. */
export class Linker {
  private readonly resolver: Resolver;

  /** For the methods of one name in a family of languages. */
  readonly dispatchEdges = memoize((family: string) =>
    memoize((name: string) => {
      const edges = dispatchEdges(this.resolver, family, name);
      return { from: groupBy(edges, (edge) => edge.source), to: groupBy(edges, (edge) => edge.target) };
    }),
  );

  constructor(private readonly project: Project) {
    this.resolver = new Resolver(project);
  }

  importEdges(file: SourceFile): GraphEdge[] {
    const { path } = file;
    return file.outline.imports.flatMap((entry, index) => {
      const member = entry.path === undefined ? undefined : asEntity(this.resolver.scopes.imported(file, index));
      const reached = member?.module
        ? [member.module.path]
        : entry.module === undefined && member
          ? this.definingFiles(member.sites)
          : [];
      return [...new Set([...this.resolver.scopes.located(file, entry), ...reached])]
        .filter((target) => target !== path && this.project.files.has(target))
        .map(
          (target): GraphEdge => ({
            source: path,
            target,
            kind: "import",
            certainty: "resolved",
            path,
            line: entry.line,
          }),
        );
    });
  }

  useEdges(file: SourceFile, use: Use): GraphEdge[] {
    const [chain, kind, line, scope, positional, spread, keywords = []] = use;
    const from = kind === "inherit" ? file.definition(scope).parent : scope;
    const value = this.throughAliases(this.resolver.evaluate(file, from, chain));
    const sites = value === undefined ? this.guess(file, use) : (asEntity(value)?.sites ?? []);
    if (sites.length === 0) return [];
    const targets = idsOf(this.choose(sites, file, use));
    if (targets.length > MAX_GUESSES) return [];
    const certainty = value !== undefined && targets.length === 1 ? "resolved" : "guessed";
    const source = kind === "inherit" ? this.heirId(file, scope) : file.idAround(scope);
    return targets.flatMap((target) => {
      if (target === source && kind !== "call") return [];
      const edge: GraphEdge = { source, target, kind, certainty, path: file.path, line };
      if (positional !== undefined) edge.arguments = { positional, keywords, spread: spread === 1 };
      return edge;
    });
  }

  private definingFiles(sites: Site[]): string[] {
    return sites.flatMap(({ file, definition }) => (definition.kind === "namespace" ? [] : file.path));
  }

  /** An extension's bases belong to the type that it extends. */
  private heirId(file: SourceFile, scope: number): string {
    const own = this.resolver.entityAt(file, scope).sites.filter((site) => site.file === file);
    return idsOf(own)[0] ?? file.idAround(scope);
  }

  /** `{ run }` and `module.exports = run` only pass a definition on. */
  private throughAliases(start: Value): Value {
    let value = start;
    for (let hops = 0; hops < 8; hops++) {
      const entity = asEntity(value);
      const site = entity?.sites[0];
      const isAlias = site?.definition.kind === "field" && endsInName(site.definition.type ?? "?");
      if (entity?.module) value = this.resolver.member(entity, WHOLE_MODULE);
      else if (isAlias && entity?.sites.length === 1) value = this.resolver.typeOf(site) ?? entity;
      else break;
    }
    return value;
  }

  /** Among several definitions of one name, those that the use most likely means. */
  private choose(all: Site[], from: SourceFile, use: Use): Site[] {
    const kind = use[1];
    // Where a field and a method share a name, a mention that is no call means the field.
    if (kind === "reference" && all.some(({ definition }) => definition.kind === "field")) return [];
    let sites = narrowed(
      this.declaredFor(from, all),
      ({ definition }) => !definition.prototype && definition.kind !== "namespace",
    );
    if (from.language.overloads && sites.every(({ definition }) => isCallable(definition)))
      sites = narrowed(sites, ({ definition }) => accepts(definition, use));
    else sites = narrowed(sites, ({ file }) => file === from);
    if (sites.length > 1 && sites.every(({ definition }) => isType(definition)))
      sites = narrowed(sites, ({ file, definition }) => namesFile(definition.name, file.path));
    return sites.length > MAX_GUESSES ? nearest(sites, from.path, ({ file }) => file.path) : sites;
  }

  /** Two programs in one repository may each have a `printf`. The header that a file includes says which it means. */
  private declaredFor(from: SourceFile, sites: Site[]): Site[] {
    if (sites.length < 3) return sites;
    const sees = (file: SourceFile, header: SourceFile) =>
      file === header ||
      file.outline.imports.some((entry) => this.resolver.scopes.located(file, entry).includes(header.path));
    const prototypes = sites.filter(({ definition }) => definition.prototype);
    const seen = prototypes.filter(({ file }) => sees(from, file));
    if (seen.length === 0 || seen.length === prototypes.length) return sites;
    return sites.filter(({ file }) => seen.some((prototype) => sees(file, prototype.file)));
  }

  private guess(file: SourceFile, [chain, kind]: Use): Site[] {
    const name = wantedName(chain, file.outline);
    if (kind !== "call" || COMMONPLACE.has(name.toLowerCase())) return [];
    const bare = name === chain;
    const sites = (this.resolver.entities.sitesByName(file.language.family).get(name) ?? []).filter(
      ({ definition }) =>
        isCallable(definition) &&
        (bare ? definition.exported : definition.parent !== FILE_SCOPE && definition.kind === "method"),
    );
    return sites.length > MAX_GUESSES ? [] : sites;
  }
}

/** A class that several files add to is at home in the one that is named after it. */
function namesFile(name: string, path: string): boolean {
  const stem = path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf("."));
  return stem.replaceAll("_", "").toLowerCase() === name.toLowerCase();
}
