import { lazy, Suspense } from "react";
import type { Diagram } from "../../src/core/diagram.ts";
import type { Impact } from "../../src/core/impact.ts";
import { Loading } from "../ui/states.tsx";

// The layout engine is loaded with the first drawing.
const DiagramDrawing = lazy(() => import("./diagram-drawing.tsx"));
const ImpactDrawing = lazy(() => import("./impact-drawing.tsx"));
const drawing = <Loading>Drawing…</Loading>;

export function DiagramFigure({ diagram }: { diagram: Diagram }) {
  return (
    <figure className="card">
      <figcaption>{diagram.title}</figcaption>
      <Suspense fallback={drawing}>
        <DiagramDrawing diagram={diagram} />
      </Suspense>
    </figure>
  );
}

export function ImpactFigure({ impact }: { impact: Impact }) {
  return (
    <Suspense fallback={drawing}>
      <ImpactDrawing impact={impact} />
    </Suspense>
  );
}
