import { Link, within } from "../ui/route.tsx";
import { useChange } from "./change-context.ts";

interface Props {
  path: string;
  line?: number;
  endLine?: number;
  side?: "old" | "new";
}

/** Links to the place in the diff that the review saw. A file outside the change is only named. */
export function FileLink({ path, line, endLine, side }: Props) {
  const { change, review } = useChange();
  const text = `${path}${line ? `:${line}` : ""}${endLine && endLine !== line ? `–${endLine}` : ""}`;
  const file = (review ?? change).files.find((file) => file.path === path || file.oldPath === path);
  if (!file) return <span className="path">{text}</span>;
  const earlier = review && review.head !== change.head ? { review: review.id } : {};
  const place = { tab: "diff", file: file.path, line: line?.toString(), side: side === "old" ? side : undefined };
  return (
    <Link className="path" to={within({ ...place, ...earlier })}>
      {text}
    </Link>
  );
}
