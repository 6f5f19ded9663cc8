import type { Input } from "../../src/studio/operations.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { call } from "../rpc/client.ts";
import { useQuery } from "../rpc/use-query.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/states.tsx";
import { announce } from "../ui/toasts.tsx";

/** Shows what would be posted, and posts it only when told to. */
export function PostDialog({ onClose, ...input }: Input<"post"> & { onClose(): void }) {
  const preview = useQuery("post", { ...input, dryRun: true });
  const post = async () => announce((await call("post", input)).summary);
  return (
    <Dialog
      title="Post to the pull request"
      onClose={onClose}
      submit={{ label: "Post", disabled: !preview.data, run: post }}
    >
      <Loaded query={preview} doing="Preparing the comments…">
        {({ summary, body, comments }) => (
          <>
            <p>{summary}</p>
            <details open={comments.length === 0}>
              <summary>Summary</summary>
              <CodeBlock code={body} language="md" />
            </details>
            {comments.map(({ path, line, body }) => (
              <details key={`${path}:${line} ${body}`} open>
                <summary className="path">
                  {path}:{line}
                </summary>
                <CodeBlock code={body} language="md" />
              </details>
            ))}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
