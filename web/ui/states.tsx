import { CircleAlert, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Query } from "../rpc/use-query.ts";
import type { Tone } from "./badges.tsx";
import { Prose } from "./prose.tsx";

export function Spinner() {
  return <LoaderCircle className="spin" />;
}

export function Loading({ children }: { children: ReactNode }) {
  return (
    <p className="state" role="status">
      <Spinner /> {children}
    </p>
  );
}

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="state empty">
      <Icon />
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  );
}

export function Failure({ message, retry }: { message: string; retry?(): void }) {
  const action = retry && (
    <button type="button" onClick={retry}>
      Try again
    </button>
  );
  return (
    <Banner tone="bad" icon={CircleAlert} action={action}>
      <Prose text={message} />
    </Banner>
  );
}

export function Banner(props: { tone: Tone; icon: LucideIcon; action?: ReactNode; children: ReactNode }) {
  return (
    <div className={`banner ${props.tone}`} role={props.tone === "bad" ? "alert" : "status"}>
      <props.icon />
      <span className="banner-text">{props.children}</span>
      {props.action}
    </div>
  );
}

/** The loading and error states of a query, then its result. */
export function Loaded<T>({
  query,
  doing,
  children,
}: {
  query: Query<T>;
  doing: string;
  children(data: T): ReactNode;
}) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failure message={query.error} retry={query.reload} /> : <Loading>{doing}</Loading>;
}
