import { Info, Network } from "lucide-react";
import { useState } from "react";
import type { Cohort } from "../../src/core/cohort.ts";
import { useChange } from "../change/change-context.ts";
import { FileLink } from "../change/file-link.tsx";
import { Markdown } from "../code/markdown.tsx";
import { DiagramFigure, ImpactFigure } from "../drawings/drawings.tsx";
import { useQuery } from "../rpc/use-query.ts";
import { DiffStat } from "../ui/badges.tsx";
import { plural } from "../ui/format.ts";
import { step, useKeys } from "../ui/keys.ts";
import { Prose } from "../ui/prose.tsx";
import { Link, navigate, route, within } from "../ui/route.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { Banner, Empty, Loaded } from "../ui/states.tsx";

export function CohortsTab() {
  const { cohorts } = useChange().change;
  const chosen = route.use().cohort;
  const index = Math.max(
    0,
    cohorts.findIndex(({ key }) => key === chosen),
  );
  const move = (by: number) =>
    navigate(within({ tab: "cohorts", cohort: step(cohorts, index, by)?.key }), { replace: true });
  useKeys({ j: () => move(1), k: () => move(-1) });
  const cohort = cohorts[index];
  if (!cohort) return <Empty icon={Network} title="No cohorts, because nothing has changed" />;
  return (
    <div className="page full with-menu">
      <nav className="menu" aria-label="Cohorts">
        <h2 className="eyebrow">Riskiest first</h2>
        {cohorts.map(({ key, title, files }, place) => (
          <Link key={key} to={within({ tab: "cohorts", cohort: key })} aria-current={place === index} title={title}>
            <span className="rank">{place + 1}</span>
            <span className="spacer clip">{title}</span>
            <span className="muted">{files.length}</span>
          </Link>
        ))}
      </nav>
      <CohortView key={cohort.key} cohort={cohort} />
    </div>
  );
}

function CohortView({ cohort }: { cohort: Cohort }) {
  const files = new Map(useChange().change.files.map((file) => [file.path, file]));
  return (
    <div className="stack wide">
      <div>
        <h2 className="title">{cohort.title}</h2>
        <p className="muted">
          <Prose text={cohort.reason} />
        </p>
      </div>
      {cohort.derivation === "path" && (
        <Banner tone="neutral" icon={Info}>
          Grouped by path. A review groups the files that Onus parses by what calls what. So does Index code in{" "}
          <Link to={{ page: "settings" }}>Settings</Link>, for all but very large changes.
        </Banner>
      )}
      {cohort.summary && <Markdown text={cohort.summary} />}
      <section className="card">
        <h3>{plural(cohort.files.length, "file")}, in reading order</h3>
        {cohort.files.map((path) => (
          <p key={path} className="item tight">
            <span className="spacer">
              <FileLink path={path} />
            </span>
            <DiffStat files={[files.get(path) ?? []].flat()} />
          </p>
        ))}
      </section>
      {cohort.diagrams?.map((diagram) => (
        <DiagramFigure key={diagram.title} diagram={diagram} />
      ))}
      {cohort.derivation === "graph" && <Impact cohort={cohort.key} />}
    </div>
  );
}

function Impact({ cohort }: { cohort: string }) {
  const { named, change, review } = useChange();
  const [depth, setDepth] = useState("2");
  const seen = review?.head === change.head ? { review: review.id } : { ...named, current: true };
  const query = useQuery("cohortImpact", { ...seen, repository: change.repository, cohort, depth: Number(depth) });
  return (
    <section className="card">
      <header className="row">
        <h3 className="spacer">Impact</h3>
        <span className="muted">Depth</span>
        <Segmented name="Depth" options={["1", "2", "3", "4", "5", "6"]} value={depth} onChange={setDepth} />
      </header>
      <Loaded query={query} doing="Following the callers…">
        {(impact) =>
          impact.edges.length > 0 ? (
            <ImpactFigure impact={impact} />
          ) : (
            <Empty icon={Network} title="Nothing in the graph depends on this change" />
          )
        }
      </Loaded>
    </section>
  );
}
