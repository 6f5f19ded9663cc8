import {
  type Chain,
  FOREIGN,
  GLOBAL,
  positionOf,
  rootIndex,
  SIGNATURE,
  STEP,
  UNKNOWN,
  WHOLE_MODULE,
} from "../index/chain.ts";
import { isCallable, isType } from "../index/facts.ts";
import { absorb, Entities, type Entity, type Site } from "./entities.ts";
import { firstOf, memoize } from "./lookups.ts";
import type { Project } from "./project.ts";
import { Scopes } from "./scopes.ts";
import type { SourceFile } from "./source-file.ts";
import { asEntity, collectionMember, type Value } from "./value.ts";

const MAX_DEPTH = 200;

/** Follows chains through scopes, imports, declared types and inheritance. It never goes by a name alone. */
export class Resolver {
  readonly entities: Entities;
  readonly scopes: Scopes;
  private depth = 0;

  /** What a variable holds, a function returns, or an alias or an extension stands for. */
  readonly typeOf = memoize(({ file, index, definition }: Site): Value => {
    const { type, kind, parent } = definition;
    return type === undefined ? undefined : this.evaluate(file, kind === "extension" ? parent : index, type);
  });

  private readonly basesOf = memoize((entity: Entity): Value[] | undefined =>
    [entity, ...(this.extensionsOf(entity) ?? [])].flatMap(({ sites }) =>
      sites.flatMap(({ file, definition }) =>
        (definition.bases ?? []).map((base) => this.evaluate(file, definition.parent, base)),
      ),
    ),
  );

  private readonly extensionsOf = memoize((entity: Entity): Entity[] | undefined => {
    const site = entity.sites.find(({ definition }) => isType(definition) || definition.kind === "namespace");
    if (!site?.file.language.grammar) return [];
    const extensions = (this.entities.sitesByName(site.file.language.family).get(entity.name) ?? [])
      .filter(({ definition }) => definition.kind === "extension")
      .map(({ file, index }) => this.entities.at(file, index))
      .filter((extension) => this.typeOf(extension.sites[0] as Site) === entity);
    for (const extension of extensions) absorb(entity, extension);
    return extensions;
  });

  /** Where else its members come from: its bases, and the type of what it holds. */
  private readonly sourcesOf = memoize((entity: Entity): Value[] | undefined => {
    const held = entity.sites.filter(
      ({ definition }) =>
        definition.name &&
        definition.kind !== "namespace" &&
        !isCallable(definition) &&
        (definition.type || !isType(definition)),
    );
    return [...(this.basesOf(entity) ?? []), ...held.map(this.typeOf)];
  });

  private readonly alternativesOf = memoize(({ sites: [site] }: Entity): Value[] | undefined =>
    site?.definition.either?.map((chain) => this.evaluate(site.file, site.index, chain)),
  );

  /** A union has a member only when all its alternatives have the same one. */
  private readonly commonMember = memoize((union: Entity) =>
    memoize((name: string): Value => {
      const [first, ...others] = (this.alternativesOf(union) ?? []).map((alternative) =>
        this.member(alternative, name),
      );
      return others.every((other) => other === first) ? first : undefined;
    }),
  );

  constructor(project: Project) {
    this.entities = new Entities(project);
    this.scopes = new Scopes(project, this);
  }

  evaluate(file: SourceFile, scope: number, chain: Chain): Value {
    if (this.depth > MAX_DEPTH) return undefined;
    this.depth++;
    const [root = UNKNOWN, ...steps] = chain.split(" ");
    const value = this.follow(this.root(file, scope, root), steps);
    this.depth--;
    return value;
  }

  follow(start: Value, steps: string[]): Value {
    return steps.reduce((value, step) => this.step(value, step), start);
  }

  /** A definition's entity. An extension gives the type that it extends, when that is the repository's. */
  entityAt(file: SourceFile, scope: number): Entity {
    const entity = this.entities.at(file, scope);
    const site = entity.sites[0];
    return (site?.definition.kind === "extension" && asEntity(this.typeOf(site))) || entity;
  }

  /** Foreign when the owner is known and lacks it; undefined when too little is known to say. */
  member(owner: Value, name: string, seen = new Set<Entity>()): Value {
    if (typeof owner !== "object") return owner;
    if (!("sites" in owner)) return "element" in owner ? collectionMember(owner, name) : FOREIGN;
    if (seen.has(owner) || this.depth > MAX_DEPTH) return FOREIGN;
    this.depth++;
    const value = this.memberOfEntity(owner, name, seen.add(owner));
    this.depth--;
    return value;
  }

  private memberOfEntity(owner: Entity, name: string, seen: Set<Entity>): Value {
    if (owner.module) return this.scopes.exportOf(owner, name, seen);
    const own = this.ownMember(owner, name);
    if (own) return own;
    if (owner.sites[0]?.definition.either) return this.commonMember(owner)(name);
    const found = (this.sourcesOf(owner) ?? []).map((source) => this.member(source, name, seen));
    const [site] = owner.sites;
    return (
      found.find((value) => typeof value === "object") ??
      (site && this.scopes.reexported(site.file, site.index, name, seen)) ??
      (found.includes(undefined) ? undefined : FOREIGN)
    );
  }

  /** The definitions of a member in each of a type's bases. */
  overridden(heir: Entity, name: string): Site[] {
    return (this.basesOf(heir) ?? []).flatMap((base) => asEntity(this.member(base, name))?.sites ?? []);
  }

  ownMember(owner: Entity, name: string): Entity | undefined {
    this.extensionsOf(owner);
    return owner.members?.get(name);
  }

  private root(file: SourceFile, scope: number, root: string): Value {
    if (root === UNKNOWN) return undefined;
    if (root === FOREIGN) return FOREIGN;
    if (root === GLOBAL) return this.entities.rootAt(file.path, file.language);
    const definition = rootIndex(root, "#");
    if (definition !== undefined) return this.entityAt(file, definition);
    const imported = rootIndex(root, "%");
    return imported === undefined ? this.scopes.lookUp(file, scope, root) : this.scopes.imported(file, imported);
  }

  private step(value: Value, step: string): Value {
    switch (step) {
      case STEP.instance:
        return value;
      case STEP.listOf:
        return { element: value };
      case STEP.returning:
        return { result: value };
      case STEP.call:
        return this.unwrap(value, "result");
      case STEP.element:
        return this.unwrap(value, "element");
      case STEP.awaited:
        return this.awaited(value);
      case STEP.inherited: {
        const bases = asEntity(value) && this.basesOf(value as Entity);
        return bases?.length === 1 ? bases[0] : (bases?.find(asEntity) ?? FOREIGN);
      }
      default:
        return positionOf(step) < 0 ? this.member(value, step) : this.parameter(value, positionOf(step));
    }
  }

  /** The definitions that a value stands for, through variables, aliases, unions and bases. */
  private sitesBehind(value: Value, seen = new Set<Entity>()): Site[] {
    const entity = asEntity(value);
    if (!entity || seen.has(entity) || seen.size > MAX_DEPTH) return [];
    seen.add(entity);
    if (entity.module) return this.sitesBehind(this.member(entity, WHOLE_MODULE), seen);
    const isOpaque = entity.sites.some(({ definition }) => definition.kind === "class");
    const behind = isOpaque
      ? []
      : [entity.members?.get(SIGNATURE), ...(this.sourcesOf(entity) ?? []), ...(this.alternativesOf(entity) ?? [])];
    return [...entity.sites, ...behind.flatMap((next) => this.sitesBehind(next, seen))];
  }

  /** The result of a call, or an element of a collection. */
  private unwrap(value: Value, part: "result" | "element"): Value {
    if (typeof value !== "object") return value;
    if (!("sites" in value)) return (value as Record<string, Value>)[part];
    return firstOf(this.sitesBehind(value), (site) => {
      if (site.definition.kind === "class")
        return part === "result" ? this.entities.at(site.file, site.index) : undefined;
      const type = this.typeOf(site);
      if (isCallable(site.definition)) return part === "result" ? type : undefined;
      return asEntity(type) ? undefined : this.unwrap(type, part);
    });
  }

  /** Of several overloads, the first that takes something of the repository's there. */
  private parameter(value: Value, position: number): Value {
    return firstOf(this.sitesBehind(value), ({ file, index, definition: { takes, parameters } }) => {
      const chain = takes?.[parameters?.variadic ? Math.min(position, takes.length - 1) : position];
      return asEntity((chain && this.evaluate(file, index, chain)) || undefined);
    });
  }

  private awaited(value: Value): Value {
    const site = this.sitesBehind(value).find(({ definition }) => definition.promised);
    return site ? this.evaluate(site.file, site.index, site.definition.promised as Chain) : value;
  }
}
