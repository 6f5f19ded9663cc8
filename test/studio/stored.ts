import { PNG } from "pngjs";
import { compareRenders } from "../../src/checks/visual/compare.ts";
import { updateRecord } from "../../src/store/reviews.ts";
import { imageFolder, openWorkspace } from "../../src/store/workspace.ts";

function square(shade: number) {
  const image = new PNG({ width: 40, height: 40 });
  image.data.fill(Buffer.from([shade, shade, shade, 255]));
  return PNG.sync.write(image);
}

/** Gives a stored review a changed snapshot, which would otherwise take a Storybook build. */
export async function addSnapshot(root: string, review: string) {
  const { repo, db } = await openWorkspace(root);
  const render = (shade: number) => [{ key: "button", name: "Button/Primary", image: square(shade) }];
  const { snapshots } = await compareRenders(render(0), render(200), {
    renderer: "storybook",
    folder: ".",
    imageFolder: imageFolder(repo),
  });
  updateRecord(db, review, (record) => ({
    ...record,
    snapshots,
    axisEvidence: [...record.axisEvidence.filter(({ axis }) => axis !== "visual"), { axis: "visual", state: "pass" }],
  }));
  db.close();
  return snapshots[0];
}

/** Rewrites each finding of a stored review, for states that a scripted review cannot reach quickly. */
export async function editFindings(root: string, review: string, edit) {
  const { db } = await openWorkspace(root);
  updateRecord(db, review, (record) => ({ ...record, findings: record.findings.map(edit) }));
  db.close();
}
