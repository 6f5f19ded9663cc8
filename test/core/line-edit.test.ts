import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits, narrowedEdit } from "../../src/core/line-edit.ts";

test("an edit changes its lines and no other byte, narrowed or not", () => {
  const lines = fc.array(fc.constantFrom("a", "b", "é"), { maxLength: 3 });
  const style = [fc.constantFrom("", "\ufeff"), fc.constantFrom("\n", "\r\n"), fc.boolean()] as const;
  fc.assert(
    fc.property(lines, lines, lines, ...style, (above, old, fresh, mark, ending, terminated) => {
      const file = (middle) =>
        Buffer.from(mark + [...above, ...middle, "y", "z"].join(ending) + (terminated ? ending : ""));
      const edit = { path: "file", line: above.length + 1, endLine: above.length + old.length, lines: fresh };
      expect(applyEdits(file(old), [edit])).toEqual(file(fresh));
      expect(applyEdits(file(old), [narrowedEdit(edit, old)])).toEqual(file(fresh));
    }),
    { seed: 4 },
  );
});
