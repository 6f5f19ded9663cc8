import type { ChangedFile } from "../../core/change.ts";
import type { Cohort } from "../../core/cohort.ts";
import { groupBy } from "../../core/collections.ts";
import { compareText } from "../../core/text.ts";
import { changedSymbols, type Graphs } from "../changed-symbols.ts";
import { describeGroup } from "./describe.ts";
import { groupFiles } from "./group.ts";
import { assignKeys } from "./keys.ts";
import { linksBetween } from "./links.ts";
import { KIND_ORDER, readingOrder } from "./reading-order.ts";

/** Shared among the cohorts of one change. */
const IMPACT_EDGES = 2_000_000;

/** Every file is in exactly one cohort; riskiest first. `previous` are those of the series' last review. */
export function computeCohorts(change: { files: ChangedFile[]; graphs: Graphs; previous: Cohort[] }): Cohort[] {
  const graphs = change.graphs.head ? change.graphs : {};
  const files = change.files.toSorted((a, b) => compareText(a.path, b.path));
  const symbols = new Map(files.map((file) => [file, changedSymbols(file, graphs)]));
  const links = linksBetween(files, graphs, symbols);
  const linksFrom = groupBy(links, ({ user }) => user);
  const groups = groupFiles(files, links, graphs);

  const ranked = groups
    .map((group) => {
      const ordered = readingOrder(group.files, linksFrom);
      const seeds = ordered.flatMap((file) => symbols.get(file) ?? []);
      return {
        files: ordered,
        description: describeGroup(group, seeds, graphs, IMPACT_EDGES / groups.length),
        kind: KIND_ORDER.indexOf(ordered[0]?.kind ?? "binary"),
        changesCode: Number(seeds.length > 0),
        lines: ordered.reduce((sum, file) => sum + (file.exempt ? 0 : file.added + file.deleted), 0),
      };
    })
    .sort(
      (a, b) =>
        b.description.impact - a.description.impact ||
        a.kind - b.kind ||
        b.changesCode - a.changesCode ||
        b.lines - a.lines,
    );
  const keys = assignKeys(
    ranked.map((cohort) => cohort.files),
    change.previous,
  );
  return ranked.map(({ files, description }, index) => ({
    key: keys[index] as string,
    ...description,
    files: files.map(({ path }) => path),
  }));
}
