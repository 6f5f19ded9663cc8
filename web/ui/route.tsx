import type { ComponentProps, MouseEvent } from "react";
import { createStore } from "./store.ts";

/** The address's query. Every state that is worth a link is in it. */
export type Place = Partial<
  Record<
    "page" | "repository" | "review" | "pr" | "target" | "tab" | "finding" | "cohort" | "file" | "line" | "side",
    string
  >
>;

export interface NamedChange {
  repository?: string;
  review?: string;
  pr?: number;
  target?: string;
}

const readPlace = (): Place => Object.fromEntries(new URLSearchParams(location.search));

export const route = createStore(readPlace());
addEventListener("popstate", () => route.set(readPlace()));

export function changeOf({ repository, review, pr, target }: Place): NamedChange | undefined {
  return repository || review || pr || target
    ? { repository, review, pr: pr ? Number(pr) : undefined, target }
    : undefined;
}

/** Another place in the change that is open. */
export function within(place: Place): Place {
  const { repository, review, pr, target } = route.get();
  return { repository, review, pr, target, ...place };
}

function addressOf(place: Place): string {
  const query = new URLSearchParams(Object.entries(place).filter(([, value]) => value)).toString();
  return query ? `/?${query}` : "/";
}

export function navigate(place: Place, { replace = false } = {}): void {
  const before = route.get();
  history[replace ? "replaceState" : "pushState"](null, "", addressOf(place));
  if (!replace && !place.file && before.tab !== place.tab) scrollTo(0, 0);
  route.set(place);
}

export function Link({ to, ...props }: { to: Place } & ComponentProps<"a">) {
  const follow = (event: MouseEvent) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    navigate({ ...to });
  };
  return <a href={addressOf(to)} onClick={follow} {...props} />;
}

/** An address from a forge or a model. Anything but http(s) stays text. */
export function ExternalLink({ href, children }: Pick<ComponentProps<"a">, "href" | "children">) {
  if (!/^https?:\/\//i.test(href ?? "")) return children;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
