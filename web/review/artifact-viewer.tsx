import { FileText } from "lucide-react";
import { useState } from "react";
import type { ArtifactBlock } from "../../src/core/artifact.ts";
import type { Status } from "../../src/studio/views.ts";
import { useChange } from "../change/change-context.ts";
import { FileLink } from "../change/file-link.tsx";
import { CodeBlock } from "../code/code-block.tsx";
import { Markdown } from "../code/markdown.tsx";
import { DiagramFigure } from "../drawings/drawings.tsx";
import { useQuery } from "../rpc/use-query.ts";
import { DiffStat } from "../ui/badges.tsx";
import { Prose } from "../ui/prose.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

/** The one viewer for every artifact, the review's own report among them. */
export function ArtifactViewer({ review, artifacts }: { review: string; artifacts: Status["artifacts"] }) {
  const [chosen, setChosen] = useState<{ id: string; revision?: number }>();
  const latest = artifacts.find(({ id }) => id === chosen?.id) ?? artifacts[0];
  if (!latest) return <Empty icon={FileText} title="This review published no report" />;
  const { id } = latest;
  const revision = chosen?.revision ?? latest.revision;
  const revisions = Array.from({ length: latest.revision }, (_, index) => latest.revision - index);
  return (
    <article className="artifact">
      <header className="row wrap">
        <h2 className="title spacer">{latest.title}</h2>
        {artifacts.length > 1 && (
          <select aria-label="Artifact" value={id} onChange={(event) => setChosen({ id: event.target.value })}>
            {artifacts.map((artifact) => (
              <option key={artifact.id} value={artifact.id}>
                {artifact.title}
              </option>
            ))}
          </select>
        )}
        {revisions.length > 1 && (
          <select
            aria-label="Revision"
            value={revision}
            onChange={(event) => setChosen({ id, revision: Number(event.target.value) })}
          >
            {revisions.map((number) => (
              <option key={number} value={number}>
                Revision {number}
              </option>
            ))}
          </select>
        )}
      </header>
      <Blocks review={review} id={id} revision={revision} />
    </article>
  );
}

function Blocks(props: { review: string; id: string; revision: number }) {
  const query = useQuery("artifact", { repository: useChange().change.repository, ...props });
  return (
    <Loaded query={query} doing="Loading the artifact…">
      {/* biome-ignore lint/suspicious/noArrayIndexKey: a revision never changes */}
      {({ blocks }) => blocks.map((block, index) => <Block key={index} block={block} />)}
    </Loaded>
  );
}

function Block({ block }: { block: ArtifactBlock }) {
  switch (block.kind) {
    case "markdown":
      return <Markdown text={block.text} />;
    case "code":
      return <CodeBlock code={block.code} language={block.language} title={block.title} />;
    case "diagram":
      return <DiagramFigure diagram={block.diagram} />;
    case "table":
      return (
        <table>
          <thead>
            <Row cells={block.columns} as="th" />
          </thead>
          <tbody>
            {[...block.rows.entries()].map(([place, cells]) => (
              <Row key={place} cells={cells} as="td" />
            ))}
          </tbody>
        </table>
      );
  }
}

function Row({ cells, as: Cell }: { cells: string[]; as: "th" | "td" }) {
  return (
    <tr>
      {[...cells.entries()].map(([place, text]) => (
        <Cell key={place}>
          <CellText text={text} />
        </Cell>
      ))}
    </tr>
  );
}

/** A changed file's path links to its diff, and a count of lines looks as it does there. */
function CellText({ text }: { text: string }) {
  const { change, review } = useChange();
  if ((review ?? change).files.some(({ path }) => path === text)) return <FileLink path={text} />;
  const [, added, deleted] = /^\+(\d+) −(\d+)$/.exec(text) ?? [];
  return added ? <DiffStat files={[{ added: Number(added), deleted: Number(deleted) }]} /> : <Prose text={text} />;
}
