import { useEffect, useState } from "react";

/** Just under the tabs and the toolbar, which stay at the top. */
const READING_LINE = 110;

export function sectionOf(path: string): Element | null {
  return document.querySelector(`.file[data-path="${CSS.escape(path)}"]`);
}

/** The file at the top of the viewport. */
export function usePresentFile() {
  const [present, setPresent] = useState<string>();
  useEffect(() => {
    const sections = document.getElementsByClassName("file") as HTMLCollectionOf<HTMLElement>;
    const find = () => {
      let [low, high] = [0, sections.length - 1];
      while (low < high) {
        const middle = (low + high) >> 1;
        if ((sections[middle] as Element).getBoundingClientRect().bottom < READING_LINE) low = middle + 1;
        else high = middle;
      }
      setPresent(sections[low]?.dataset.path);
    };
    addEventListener("scroll", find, { passive: true });
    return () => removeEventListener("scroll", find);
  }, []);
  return [present, setPresent] as const;
}
