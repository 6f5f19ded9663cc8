import { groupBy } from "../../core/collections.ts";
import { FOREIGN, WHOLE_MODULE } from "../index/chain.ts";
import { FILE_SCOPE, type Import, isType } from "../index/facts.ts";
import type { Language } from "../languages/language.ts";
import type { Entity } from "./entities.ts";
import { firstOf, memoize } from "./lookups.ts";
import type { Project } from "./project.ts";
import type { Resolver } from "./resolver.ts";
import type { SourceFile } from "./source-file.ts";
import { asEntity, type Value } from "./value.ts";

/** What a name means at a place in a file, and what a module shows to its importers. */
export class Scopes {
  private readonly tables = memoize((file: SourceFile) => ({
    bindings: groupBy(file.outline.imports, ({ scope, as }) => `${scope} ${as}`),
    exports: file.outline.exports && new Map(file.outline.exports),
    exported: new Map<string, Value>(),
    located: memoize((module: string) =>
      [this.project.modulesOf(file.language).locate?.(module, file.path) ?? []].flat(),
    ),
    value: memoize((entry: Import) => this.evaluateImport(file, entry)),
  }));

  private readonly importedEverywhere = memoize((language: Language) =>
    [...this.project.files.values()]
      .filter((file) => file.language === language && language.openScope)
      .flatMap((file) =>
        file.outline.imports.filter((entry) => entry.everywhere).map((entry) => [file, entry] as const),
      ),
  );

  constructor(
    private readonly project: Project,
    private readonly resolver: Resolver,
  ) {}

  /** The paths that an import names. */
  located(file: SourceFile, { module }: Import): string[] {
    return module === undefined ? [] : this.tables(file).located(module);
  }

  imported(file: SourceFile, index: number): Value {
    return this.tables(file).value(file.outline.imports[index] as Import);
  }

  lookUp(file: SourceFile, from: number, name: string): Value {
    const { language, path } = file;
    const { entities } = this.resolver;
    for (let scope = from; ; scope = file.definition(scope).parent) {
      const own = this.definedIn(file, scope, name, scope === from);
      if (own?.sites.some((site) => site.file === file)) return own;
      const found = this.importedByName(file, scope, name) ?? own ?? this.importedWithAll(file, scope, name);
      if (found) return found;
      if (scope === FILE_SCOPE) break;
    }
    const outermost =
      entities.rootAt(path, language).members?.get(name) ??
      firstOf(this.importedEverywhere(language), ([from, entry]) =>
        entry.as === name
          ? this.tables(from).value(entry)
          : entry.as === "*"
            ? asEntity(this.resolver.member(this.tables(from).value(entry), name))
            : undefined,
      );
    const ambient = outermost ?? this.moduleAt(this.project.modulesOf(language).ambient?.(name, path), language);
    return ambient ?? (language.openScope ? undefined : FOREIGN);
  }

  exportOf(entity: Entity, name: string, seen: Set<Entity>): Value {
    const { path, language } = entity.module as NonNullable<Entity["module"]>;
    const file = this.project.files.get(path);
    const found = file && (this.ownExport(file, entity, name) ?? this.reexported(file, FILE_SCOPE, name, seen));
    if (asEntity(found)) return found;
    const submodule = this.moduleAt(this.project.modulesOf(language).submodule?.(name, path), language);
    if (submodule || found || !file || !this.tables(file).exports || name === WHOLE_MODULE)
      return submodule ?? found ?? FOREIGN;
    const whole = this.ownExport(file, entity, WHOLE_MODULE);
    return name === "default" ? (whole ?? entity) : this.resolver.member(whole ?? FOREIGN, name, seen);
  }

  reexported(file: SourceFile, scope: number, name: string, seen: Set<Entity>): Value {
    return this.importedByName(file, scope, name, true) ?? this.importedWithAll(file, scope, name, seen);
  }

  private ownExport(file: SourceFile, module: Entity, name: string): Value {
    const { exports, exported } = this.tables(file);
    if (!exports) return module.members?.get(name);
    const chain = exports.get(name);
    if (chain !== undefined && !exported.has(name))
      exported.set(name, undefined).set(name, this.resolver.evaluate(file, FILE_SCOPE, chain));
    return exported.get(name);
  }

  private definedIn(file: SourceFile, scope: number, name: string, innermost: boolean): Entity | undefined {
    const { resolver } = this;
    if (scope === FILE_SCOPE) {
      const { hidden, top } = resolver.entities.of(file);
      return hidden.members?.get(name) ?? top.members?.get(name);
    }
    const definition = file.definition(scope);
    const isAnonymousClass = definition.kind === "field" && definition.bases;
    if (!(isType(definition) || isAnonymousClass) || definition.kind === "module")
      return resolver.ownMember(resolver.entities.at(file, scope), name);
    if (!file.language.implicitSelf && !(innermost && definition.kind !== "extension" && !file.language.unit))
      return undefined;
    return asEntity(resolver.member(resolver.entityAt(file, scope), name));
  }

  private importedByName(file: SourceFile, scope: number, name: string, exportedOnly = false): Value {
    const { bindings, value } = this.tables(file);
    const values = bindings
      .get(`${scope} ${name}`)
      ?.flatMap((entry) => (exportedOnly && !entry.exported ? [] : [value(entry)]));
    return values?.find(asEntity) ?? values?.[0];
  }

  /** With `seen`, the question comes from outside the file. */
  private importedWithAll(file: SourceFile, scope: number, name: string, seen?: Set<Entity>): Entity | undefined {
    const { bindings, value } = this.tables(file);
    return firstOf(bindings.get(`${scope} *`) ?? [], (entry) => {
      if ((seen && !entry.exported) || entry.except?.includes(name) || entry.only?.includes(name) === false)
        return undefined;
      return asEntity(this.resolver.member(value(entry), name, seen));
    });
  }

  private evaluateImport(file: SourceFile, entry: Import): Value {
    if (entry.module === undefined) return this.resolver.evaluate(file, entry.scope, entry.path ?? FOREIGN);
    const module = this.moduleAt(this.located(file, entry), file.language) ?? FOREIGN;
    return this.resolver.follow(module, entry.path?.split(" ") ?? []);
  }

  private moduleAt(paths: string | string[] | undefined, language: Language): Entity | undefined {
    const path = typeof paths === "string" ? paths : paths?.[0];
    return path === undefined ? undefined : this.resolver.entities.rootAt(path, language);
  }
}
