import dagre from "@dagrejs/dagre";
import { useMemo } from "react";
import { Arrow, type Box, BoxShape, boxSize, Canvas, type Connection, type Point, textWidth } from "./canvas.tsx";

interface Props {
  name: string;
  boxes: Box[];
  connections: Connection[];
  direction: "LR" | "RL" | "TB";
}

export function LayeredGraph({ name, boxes, connections, direction }: Props) {
  const graph = useMemo(() => {
    const graph = new dagre.graphlib.Graph({ multigraph: true });
    const labelled = connections.some(({ label }) => label);
    graph.setGraph({
      rankdir: direction,
      nodesep: labelled ? 36 : 12,
      edgesep: labelled ? 20 : 4,
      ranksep: labelled ? 40 : 64,
      marginx: 8,
      marginy: 8,
    });
    // Names come from a model or a repository; numbers are safe as keys.
    const keys = new Map(boxes.map(({ id }, place) => [id, String(place)]));
    for (const [place, box] of boxes.entries()) graph.setNode(String(place), { ...boxSize(box), box });
    for (const [place, connection] of connections.entries()) {
      const [from, to] = [keys.get(connection.from), keys.get(connection.to)];
      const label = connection.label ? { width: textWidth(connection.label), height: 16, labelpos: "c" } : {};
      if (from && to) graph.setEdge(from, to, { ...label, connection }, String(place));
    }
    dagre.layout(graph);
    return graph;
  }, [boxes, connections, direction]);
  const { width, height } = graph.graph();
  return (
    <Canvas name={name} width={width} height={height}>
      {graph.edges().map((edge) => {
        const { connection, points, x, y } = graph.edge(edge);
        const labelAt = { x, y: y + 4 };
        const path = edge.v === edge.w ? loop(graph.node(edge.v), labelAt, direction) : curve(points);
        return <Arrow key={edge.name} connection={connection} path={path} labelAt={labelAt} />;
      })}
      {graph.nodes().map((key) => {
        const { box, x, y } = graph.node(key);
        return <BoxShape key={key} box={box} x={x} y={y} />;
      })}
    </Canvas>
  );
}

/** The engine leaves room for an edge from a box to itself, beside it or under it, but gives it no usable points. */
function loop(
  { x, y, width, height }: Point & { width: number; height: number },
  label: Point,
  direction: Props["direction"],
): string {
  if (direction === "TB")
    return `M${x + width / 2 - 3} ${y - 9}C${label.x} ${y - 26} ${label.x} ${y + 26} ${x + width / 2 - 3} ${y + 9}`;
  return `M${x - 12} ${y + height / 2}C${x - 30} ${label.y} ${x + 30} ${label.y} ${x + 12} ${y + height / 2}`;
}

/** Bends at each inner point, through the middles of the segments. */
function curve(points: Point[]): string {
  return points
    .map((point, index) => {
      const next = points[index + 1];
      if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${point.x} ${point.y}`;
      return `Q${point.x} ${point.y} ${(point.x + next.x) / 2} ${(point.y + next.y) / 2}`;
    })
    .join("");
}
