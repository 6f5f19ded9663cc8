import { useCallback, useMemo, useState } from "react";
import type { DiffFile, Status } from "../../src/studio/views.ts";
import { useChange } from "../change/change-context.ts";
import { call } from "../rpc/client.ts";
import { reportError } from "../ui/toasts.tsx";

/** The stored marks, with a click shown at once and taken back if it cannot be saved. */
export function useViewed(stored: Status["viewed"]) {
  const { repository, series, files } = useChange().change;
  const [clicks, setClicks] = useState(new Map<string, boolean>());
  const marked = useMemo(() => {
    const digests = new Map(stored.map(({ path, digest }) => [path, digest]));
    return new Set(files.filter(({ path, digest }) => digests.get(path) === digest).map(({ path }) => path));
  }, [stored, files]);

  const unsaved = [...clicks].filter(([path, viewed]) => marked.has(path) !== viewed);
  if (unsaved.length < clicks.size) setClicks(new Map(unsaved));

  const setViewed = useCallback(
    ({ path, digest }: DiffFile, viewed: boolean) => {
      const show = (value: boolean) => setClicks((last) => new Map(last).set(path, value));
      show(viewed);
      call("setViewed", { repository, series, path, digest, viewed }).catch((error: Error) => {
        show(!viewed);
        reportError(error);
      });
    },
    [repository, series],
  );
  const viewed = useMemo(
    () => new Set(files.map(({ path }) => path).filter((path) => clicks.get(path) ?? marked.has(path))),
    [files, clicks, marked],
  );
  return { viewed, setViewed };
}
