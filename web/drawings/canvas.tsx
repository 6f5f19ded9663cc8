import type { ReactNode } from "react";

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  id: string;
  title: string;
  lines?: string[];
  look?: "changed" | "rounded" | "start";
  hint?: string;
}

export interface Connection {
  from: string;
  to: string;
  label?: string;
  dashed?: boolean;
  hint?: string;
}

/** Of the monospace font at the size that drawings use. */
const CHARACTER_WIDTH = 7.25;
const LINE_HEIGHT = 16;
const LONGEST_TEXT = 44;
/** A wide drawing shrinks to this share of its size, and scrolls beyond. */
const SMALLEST_SCALE = 0.8;

export function fit(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text;
}

export function textWidth(text = ""): number {
  return fit(text).length * CHARACTER_WIDTH;
}

export function boxSize({ title, lines = [], look }: Box) {
  if (look === "start") return { width: 14, height: 14 };
  return { width: Math.max(...[title, ...lines].map(textWidth)) + 28, height: 32 + lines.length * LINE_HEIGHT };
}

export function Canvas({
  name,
  width,
  height,
  children,
}: {
  name: string;
  width: number;
  height: number;
  children: ReactNode;
}) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide drawing scrolls, so the keyboard must reach it
    <div className="canvas" tabIndex={0}>
      <svg
        role="img"
        aria-label={name}
        viewBox={`0 0 ${width} ${height}`}
        style={{ maxWidth: width, minWidth: width * SMALLEST_SCALE }}
      >
        <marker id="arrow" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0 10 5 0 10z" />
        </marker>
        {children}
      </svg>
    </div>
  );
}

export function BoxShape({ box, x, y }: { box: Box } & Point) {
  const { width, height } = boxSize(box);
  const round = box.look === "rounded" || box.look === "start";
  return (
    <g className={`box ${box.look ?? ""}`} transform={`translate(${x - width / 2} ${y - height / 2})`}>
      <title>{box.hint ?? box.title}</title>
      <rect width={width} height={height} rx={round ? height / 2 : 7} />
      {[...[box.title, ...(box.lines ?? [])].entries()].map(([place, text]) => (
        <text key={place} x={14} y={20 + place * LINE_HEIGHT} className={place > 0 ? "detail" : undefined}>
          {fit(text)}
        </text>
      ))}
    </g>
  );
}

export function Arrow({ connection, path, labelAt }: { connection: Connection; path: string; labelAt?: Point }) {
  const { from, to, label, dashed, hint } = connection;
  return (
    <g className={dashed ? "arrow dashed" : "arrow"}>
      <title>{[`${from} → ${to}`, label, hint].filter(Boolean).join("\n")}</title>
      <path d={path} markerEnd="url(#arrow)" />
      {label && labelAt && <text {...labelAt}>{fit(label)}</text>}
    </g>
  );
}
