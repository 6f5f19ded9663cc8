export function Figures({ figures, small }: { figures: Record<string, string>; small?: boolean }) {
  return (
    <dl className={small ? "figures card small" : "figures card"}>
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
