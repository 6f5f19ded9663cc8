import { createContext, use } from "react";
import type { Review } from "../../src/core/review.ts";
import type { ChangeView } from "../../src/studio/views.ts";
import type { NamedChange } from "../ui/route.tsx";

export interface OpenChange {
  named: NamedChange;
  change: ChangeView;
  /** The named review, or the change's latest. It may be of an earlier head. */
  review: Review | null;
}

export const ChangeContext = createContext<OpenChange | undefined>(undefined);

export function useChange(): OpenChange {
  return use(ChangeContext) as OpenChange;
}
