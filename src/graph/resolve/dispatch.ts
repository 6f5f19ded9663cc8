import type { GraphEdge } from "../graph.ts";
import { FILE_SCOPE } from "../index/facts.ts";
import { isConstructor } from "../symbols.ts";
import type { Entity, Site } from "./entities.ts";
import type { Resolver } from "./resolver.ts";

/**
 * A call of an interface's or a base class's method may land on any override. Which one is known only at run time, so
 * each gets a guessed call from the method that it overrides.
 */
export function dispatchEdges(resolver: Resolver, family: string, name: string): GraphEdge[] {
  const methods = (resolver.entities.sitesByName(family).get(name) ?? []).filter(
    ({ definition }) => definition.kind === "method" && definition.parent !== FILE_SCOPE,
  );
  if (methods.length < 2 || methods.some(({ file }) => isConstructor({ name, path: file.path }))) return [];
  const ownerOf = ({ file, definition }: Site) => resolver.entityAt(file, definition.parent);
  const isInterface = (site: Site) => site.file.definition(site.definition.parent).kind === "interface";
  const structural = methods.filter((site) => site.file.language.structural && isInterface(site));
  const satisfies = (type: Entity, contract: Entity) =>
    [...(contract.members?.keys() ?? [])].every((key) => resolver.ownMember(type, key));
  return methods.flatMap((override) => {
    const owner = ownerOf(override);
    const implied = isInterface(override) ? [] : structural.filter((site) => satisfies(owner, ownerOf(site)));
    const target = override.file.idOf(override.index) as string;
    return [...resolver.overridden(owner, name), ...implied].flatMap(({ file, index, definition }): GraphEdge | [] => {
      const source = file.idOf(index);
      if (!source || source === target || definition.kind !== "method") return [];
      return { source, target, kind: "call", certainty: "guessed", path: file.path, line: definition.line };
    });
  });
}
