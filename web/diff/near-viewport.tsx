import { createContext, type ReactNode, use, useEffect, useRef, useState } from "react";

/** True for a diff that is small enough to draw whole, so that the browser's own search finds every line. */
export const DrawAll = createContext(false);

const listeners = new WeakMap<Element, (entry: IntersectionObserverEntry) => void>();
const observer = new IntersectionObserver(
  (entries) => {
    for (const entry of entries) listeners.get(entry.target)?.(entry);
  },
  { rootMargin: "800px 0px" },
);

interface Props {
  /** In pixels; stands in until the content has been drawn once. */
  estimate: number;
  force?: boolean;
  children: ReactNode;
}

/** Draws its content only near the viewport, and keeps its room elsewhere. */
export function NearViewport({ estimate, force, children }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const all = use(DrawAll);
  const [seen, setSeen] = useState<{ near: boolean; height?: number; estimate?: number }>({ near: false });
  useEffect(() => {
    const target = element.current as HTMLDivElement;
    listeners.set(target, ({ isIntersecting: near, boundingClientRect: { height } }) =>
      setSeen((last) => (last.near === near ? last : { near, height, estimate })),
    );
    observer.observe(target);
    return () => observer.unobserve(target);
  }, [estimate]);
  const drawn = seen.near || force || all;
  return (
    <div ref={element} style={drawn ? undefined : { height: seen.estimate === estimate ? seen.height : estimate }}>
      {drawn && children}
    </div>
  );
}
