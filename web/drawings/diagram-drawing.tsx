import { useMemo } from "react";
import type { Diagram } from "../../src/core/diagram.ts";
import { FileLink } from "../change/file-link.tsx";
import type { Box, Connection } from "./canvas.tsx";
import { LayeredGraph } from "./layered-graph.tsx";
import { SequenceDrawing } from "./sequence-drawing.tsx";

type Edge = Extract<Diagram, { kind: "sequence" }>["messages"][number];

const CARDINALITIES = { "one-to-one": "1:1", "one-to-many": "1:N", "many-to-one": "N:1", "many-to-many": "N:M" };
const START: Box = { id: "", title: "", look: "start" };

export default function DiagramDrawing({ diagram }: { diagram: Diagram }) {
  const { boxes, edges, connections } = useMemo(() => {
    const { boxes, edges } = partsOf(diagram);
    const entry = diagram.kind === "stateMachine" ? [{ from: START.id, to: diagram.initial }] : [];
    return { boxes, edges, connections: [...entry, ...edges.map(connect)] };
  }, [diagram]);
  const drawn = { name: diagram.title, boxes, connections };
  const supported = edges.filter(({ support }) => support).length;
  return (
    <>
      {diagram.kind === "sequence" ? (
        <SequenceDrawing {...drawn} />
      ) : (
        <LayeredGraph {...drawn} direction={diagram.kind === "stateMachine" ? "TB" : "LR"} />
      )}
      <details className="legend">
        <summary>
          The code graph supports {supported} of {edges.length} edges.{" "}
          {supported < edges.length && "Dashed ones are unverified."}
        </summary>
        {[...edges.entries()].map(([place, { from, to, label, support }]) => (
          <p key={place} className="row">
            <span className="spacer">
              {from} → {to}: {label}
            </span>
            {support ? <FileLink {...support} /> : <span className="warn">unverified</span>}
          </p>
        ))}
      </details>
    </>
  );
}

function connect({ from, to, label, support }: Edge): Connection {
  return { from, to, label, dashed: !support, hint: support ? `${support.path}:${support.line}` : "Unverified" };
}

function partsOf(diagram: Diagram): { boxes: Box[]; edges: Edge[] } {
  const box = ({ name }: { name: string }): Box => ({ id: name, title: name });
  switch (diagram.kind) {
    case "sequence":
      return { boxes: diagram.participants.map(box), edges: diagram.messages };
    case "stateMachine":
      return {
        boxes: [START, ...diagram.states.map((state): Box => ({ ...box(state), look: "rounded" }))],
        edges: diagram.transitions,
      };
    case "entityRelation":
      return {
        boxes: diagram.entities.map((entity) => ({
          ...box(entity),
          lines: entity.fields.map(({ name, type }) => `${name}: ${type}`),
        })),
        edges: diagram.relations.map((relation) => ({
          ...relation,
          label: `${CARDINALITIES[relation.cardinality]} ${relation.label}`,
        })),
      };
  }
}
