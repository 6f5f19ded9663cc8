import { Arrow, type Box, BoxShape, boxSize, Canvas, type Connection, textWidth } from "./canvas.tsx";

const TOP = 76;
const ROW = 38;
const LOOP = 28;

export function SequenceDrawing({
  name,
  boxes,
  connections,
}: {
  name: string;
  boxes: Box[];
  connections: Connection[];
}) {
  const columns = new Map(boxes.map(({ id }, column) => [id, column]));
  const messages = connections.map((connection, row) => ({
    connection,
    from: columns.get(connection.from) ?? 0,
    to: columns.get(connection.to) ?? 0,
    y: TOP + row * ROW,
  }));
  // Each column stands as far right as its box and the labels that end at it need; one more marks the right edge.
  const halves = boxes.map((box) => boxSize(box).width / 2 + 10);
  const xs: number[] = [];
  const xOf = (column: number) => xs[column] ?? 0;
  for (let column = 0; column <= boxes.length; column++) {
    const needs = messages
      .filter(({ from, to }) => (from === to ? from + 1 : Math.max(from, to)) === column)
      .map(
        ({ from, to, connection }) =>
          xOf(Math.min(from, to)) + textWidth(connection.label) + LOOP * (from === to ? 2 : 1),
      );
    xs.push(Math.max(xOf(column - 1) + (halves[column - 1] ?? 0) + (halves[column] ?? 0), ...needs));
  }
  const height = TOP + messages.length * ROW - 10;
  return (
    <Canvas name={name} width={xOf(boxes.length)} height={height}>
      {boxes.map((box, column) => (
        <g key={box.id}>
          <line className="lifeline" x1={xOf(column)} x2={xOf(column)} y1={20} y2={height} />
          <BoxShape box={box} x={xOf(column)} y={20} />
        </g>
      ))}
      {messages.map(({ connection, from, to, y }) => {
        const [start, end] = [xOf(from), xOf(to)];
        const shape =
          from === to
            ? {
                path: `M${start} ${y - 14}h${LOOP}v16h${-LOOP}`,
                labelAt: { x: start + LOOP + 8 + textWidth(connection.label) / 2, y: y - 2 },
              }
            : { path: `M${start} ${y}H${end}`, labelAt: { x: (start + end) / 2, y: y - 8 } };
        return <Arrow key={y} connection={connection} {...shape} />;
      })}
    </Canvas>
  );
}
