import { label } from "./format.ts";

interface Props<Option extends string> {
  name: string;
  options: readonly Option[];
  value: Option;
  onChange(value: NoInfer<Option>): void;
}

export function Segmented<Option extends string>({ name, options, value, onChange }: Props<Option>) {
  return (
    <fieldset className="segmented" aria-label={name}>
      {options.map((option) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {label(option)}
        </button>
      ))}
    </fieldset>
  );
}
