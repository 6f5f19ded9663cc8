import { memo, type ReactElement } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { ExternalLink } from "../ui/route.tsx";
import { CodeBlock } from "./code-block.tsx";

const COMPONENTS: Components = {
  a: ExternalLink,
  // An image would be fetched from wherever its author chose.
  img: ({ alt, src }) => <ExternalLink href={src as string}>{alt || "image"}</ExternalLink>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  pre({ children }) {
    const { className, children: code = "" } = (children as ReactElement<{ className?: string; children?: string }>)
      .props;
    return <CodeBlock code={code} language={className?.replace("language-", "")} />;
  },
};

/** HTML in the text is shown as text. */
export default memo(function RenderedMarkdown({ text }: { text: string }) {
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  );
});
