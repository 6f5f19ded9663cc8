import { CircleCheck, CircleX } from "lucide-react";
import type { Evidence } from "../../src/core/finding.ts";
import type { Proof, ProofRun } from "../../src/core/proof.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { PlainText } from "../code/plain-text.tsx";

export function EvidenceView({ evidence }: { evidence: Evidence }) {
  switch (evidence.kind) {
    case "proven":
      return (
        <>
          <h3>Proof</h3>
          <ProofView proof={evidence.proof} />
          <h3>Trace</h3>
          <PlainText text={evidence.trace} />
        </>
      );
    case "measured":
      return (
        <>
          <h3>Measurement</h3>
          <PlainText text={evidence.detail} />
          {evidence.output && <CodeBlock code={evidence.output} />}
        </>
      );
    case "traced":
      return (
        <>
          <h3>Trace</h3>
          <PlainText text={evidence.trace} />
          {evidence.note && <p className="muted">Not proven: {evidence.note}</p>}
        </>
      );
    case "unverified":
      return <p className="muted">Not verified. {evidence.note}</p>;
  }
}

function ProofView({ proof: { reproduction, head, base, fixed } }: { proof: Proof }) {
  return (
    <>
      <div className="proof-runs">
        <RunOutput where="at the head" run={head} symptom={reproduction.symptom} />
        {base && <RunOutput where="at the base" run={base} />}
        {fixed && <RunOutput where="with the fix" run={fixed} />}
      </div>
      <CodeBlock title="Command" language="sh" code={reproduction.command} />
      {reproduction.files.map(({ path, content }) => (
        <CodeBlock
          key={path}
          title={<span className="path">{path}</span>}
          language={path}
          code={content}
          firstLine={1}
        />
      ))}
    </>
  );
}

function RunOutput({ where, run, symptom }: { where: string; run: ProofRun; symptom?: string }) {
  const { exitCode, output, neverLoaded } = run;
  const passed = exitCode === 0 && !neverLoaded;
  const line = symptom ? output.split("\n").findIndex((text) => text.includes(symptom)) + 1 : 0;
  const title = (
    <>
      <strong className={`row ${passed ? "good" : "bad"}`}>
        {passed ? <CircleCheck /> : <CircleX />} {passed ? "Passes" : "Fails"} {where}
      </strong>
      <span className="muted">{exitCode === null ? "timed out" : `exit ${exitCode}`}</span>
    </>
  );
  return <CodeBlock title={title} code={output || "(no output)"} marked={[line, line]} />;
}
