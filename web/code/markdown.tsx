import { lazy, Suspense } from "react";

const Rendered = lazy(() => import("./rendered-markdown.tsx"));

export function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown">
      <Suspense fallback={<p className="prose">{text}</p>}>
        <Rendered text={text} />
      </Suspense>
    </div>
  );
}
