import { Dialog } from "./dialog.tsx";

const SHORTCUTS = [
  ["j", "Next file, cohort or finding"],
  ["k", "Previous file, cohort or finding"],
  ["v", "Mark the file as viewed"],
  ["s", "Split or unified diff"],
  ["/", "Filter files or findings"],
  ["x", "Select the finding"],
  ["Esc", "Back to the report"],
  ["a", "Ask AI"],
  ["1–5", "Switch tabs"],
  ["?", "This help"],
];

export function HelpDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl className="shortcuts">
        {SHORTCUTS.map(([key, meaning]) => (
          <div key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
