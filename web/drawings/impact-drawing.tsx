import { useMemo } from "react";
import type { Impact } from "../../src/core/impact.ts";
import { FileLink } from "../change/file-link.tsx";
import { plural, splitPath } from "../ui/format.ts";
import type { Box } from "./canvas.tsx";
import { LayeredGraph } from "./layered-graph.tsx";

/** More than this cannot be read as a picture. The list under it is whole up to `MOST_LISTED`. */
const MOST_PER_DEPTH = 10;
const MOST_LISTED = 500;

export default function ImpactDrawing({ impact }: { impact: Impact }) {
  const { boxes, connections } = useMemo(() => nearest(impact), [impact]);
  const dependents = impact.nodes.filter(({ depth }) => depth > 0);
  const definitions = dependents.filter(({ kind }) => kind !== "file").length;
  return (
    <>
      <LayeredGraph name="What depends on the changed code" boxes={boxes} connections={connections} direction="RL" />
      <details className="legend">
        <summary>
          Reaches {plural(definitions, "definition")}, and the top level of{" "}
          {plural(dependents.length - definitions, "file")}. Tinted code changed; an arrow points at what is used, and a
          dashed one is a guess by name.
          {boxes.length < impact.nodes.length && ` ${boxes.length} of ${impact.nodes.length} are drawn.`}
        </summary>
        {dependents.slice(0, MOST_LISTED).map(({ id, name, path, line, depth }) => (
          <p key={id} className="row">
            <span className="spacer mono">{name}</span>
            <FileLink path={path} line={line} />
            <span className="muted">depth {depth}</span>
          </p>
        ))}
      </details>
    </>
  );
}

/** At each depth, the nodes that most others lean on, among those that are tied to a drawn one. */
function nearest(impact: Impact) {
  // Every importer of a package's entry file depends on all of it, which says little. So files are a last resort.
  const telling = impact.nodes.filter(({ kind, depth }) => depth === 0 || kind !== "file");
  const nodes = telling.some(({ depth }) => depth === 1) ? telling : impact.nodes;
  const { edges } = impact;
  const uses = new Map<string, number>();
  for (const { target } of edges) uses.set(target, (uses.get(target) ?? 0) + 1);
  const drawn = new Map<string, Impact["nodes"][number]>();
  for (const depth of new Set(nodes.map((node) => node.depth).sort())) {
    const users = new Set(edges.filter(({ target }) => drawn.has(target)).map(({ source }) => source));
    const candidates = nodes.filter((node) => node.depth === depth && (depth === 0 || users.has(node.id)));
    candidates.sort((a, b) => (uses.get(b.id) ?? 0) - (uses.get(a.id) ?? 0));
    for (const node of candidates.slice(0, MOST_PER_DEPTH)) drawn.set(node.id, node);
  }
  const shown = edges.filter(({ source, target }) => source !== target && drawn.has(source) && drawn.has(target));
  const connections = new Map(
    shown
      .toSorted((a, b) => a.certainty.localeCompare(b.certainty))
      .map(({ source, target, certainty }) => [
        `${source} ${target}`,
        { from: source, to: target, dashed: certainty === "guessed" },
      ]),
  );
  const tied = new Set(shown.flatMap(({ source, target }) => [source, target]));
  const boxes = [...drawn.values()]
    .filter(({ id }) => tied.size === 0 || tied.has(id))
    .map(({ id, name, kind, path, line, depth }): Box => {
      const [folder, file] = splitPath(path);
      const text =
        kind === "file" ? { title: file, lines: folder ? [folder] : [] } : { title: name, lines: [`${file}:${line}`] };
      return { id, ...text, hint: id, look: depth === 0 ? "changed" : undefined };
    });
  return { boxes, connections: [...connections.values()] };
}
