import { groupBy } from "../../core/collections.ts";
import { type Definition, FILE_SCOPE } from "../index/facts.ts";
import type { Language } from "../languages/language.ts";
import { append, memoize, once } from "./lookups.ts";
import type { Project } from "./project.ts";
import type { SourceFile } from "./source-file.ts";

export interface Site {
  file: SourceFile;
  index: number;
  definition: Definition;
}

/** One name in one scope, with every place that defines it: overloads, a reopened class, a header and its body. */
export interface Entity {
  name: string;
  sites: Site[];
  members?: Map<string, Entity>;
  /** Set on a file's top level. No file need exist: a Python folder is a module too. */
  module?: { path: string; language: Language };
}

interface Placement {
  top: Entity;
  /** Top-level names that the rest of the unit cannot see. */
  hidden: Entity;
  /** By the definition's index. */
  entities: Entity[];
}

function memberFor(owner: Entity, name: string): Entity {
  owner.members ??= new Map();
  const member = owner.members.get(name) ?? { name, sites: [] };
  owner.members.set(name, member);
  return member;
}

export function absorb(owner: Entity, extension: Entity): void {
  for (const [name, added] of extension.members ?? []) {
    const present = owner.members?.get(name);
    owner.members ??= new Map();
    if (!present) owner.members.set(name, added);
    else {
      present.sites.push(...added.sites);
      absorb(present, added);
    }
  }
}

const unitKey = (language: Language, path: string) => `${language.family}:${language.unit?.(path) ?? path}`;

/** Arranges definitions into scopes, a unit at a time, as they are asked for. */
export class Entities {
  private readonly placements = new Map<SourceFile, Placement>();
  private readonly roots = new Map<string, Entity>();
  private readonly units = once(() =>
    groupBy(this.project.files.values(), (file) => unitKey(file.language, file.path)),
  );

  /** Every definition in a family of languages, by name. */
  readonly sitesByName = memoize((family: string) => {
    const sites = new Map<string, Site[]>();
    for (const file of this.project.files.values()) {
      if (file.language.family !== family) continue;
      for (const [index, definition] of file.outline.definitions.entries())
        append(sites, definition.name, { file, index, definition });
    }
    return sites;
  });

  constructor(private readonly project: Project) {}

  /** The outermost scope of the unit that a path is in. */
  rootAt(path: string, language: Language): Entity {
    const key = unitKey(language, path);
    let root = this.roots.get(key);
    if (!root) {
      root = { name: "", sites: [], module: language.unit ? undefined : { path, language } };
      this.roots.set(key, root);
      for (const file of this.units().get(key) ?? []) this.place(file, root);
    }
    return root;
  }

  of(file: SourceFile): Placement {
    if (!this.placements.has(file)) this.rootAt(file.path, file.language);
    return this.placements.get(file) as Placement;
  }

  at(file: SourceFile, scope: number): Entity {
    const { top, entities } = this.of(file);
    return entities[scope] ?? top;
  }

  private place(file: SourceFile, root: Entity): void {
    const top = (file.language.namespaces?.(file.path) ?? []).reduce(memberFor, root);
    const hidden: Entity = { name: "", sites: [] };
    const entities: Entity[] = [];
    for (const [index, definition] of file.outline.definitions.entries()) {
      const { name, kind, parent, exported } = definition;
      const isHidden = file.language.privateToFile && parent === FILE_SCOPE && !exported && kind !== "namespace";
      const owner = isHidden ? hidden : (entities[parent] ?? top);
      const entity: Entity = name && kind !== "extension" ? memberFor(owner, name) : { name, sites: [] };
      // Thousands of files may open one namespace, and one of them says all there is to say.
      if (kind !== "namespace" || entity.sites.length === 0) entity.sites.push({ file, index, definition });
      entities.push(entity);
    }
    this.placements.set(file, { top, hidden, entities });
  }
}
