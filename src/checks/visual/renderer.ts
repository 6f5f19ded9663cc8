import type { ChangedFile } from "../../core/change.ts";
import type { Tree } from "../../core/tree.ts";
import type { Refusal } from "../../sandbox/permission.ts";
import type { PreparedTree } from "../../sandbox/prepared-tree.ts";

export interface Problem extends Refusal {
  /** Reported, but it holds nothing up. */
  advisory?: boolean;
}

/** One story or use-case on one side. It has an image or an error. */
export interface Render {
  /** The same on both sides. */
  key: string;
  name: string;
  path?: string;
  image?: Buffer;
  error?: string;
}

export interface RenderRequest {
  tree: PreparedTree;
  /** Files whose stories the change cannot reach. */
  skip: ReadonlySet<string>;
  /** A folder of the tree that no commit holds, so whatever lies in it was made by this render. */
  output: string;
  deadline: number;
}

/** A Storybook or a Widgetbook, as it is on one side. */
export interface Catalogue {
  folder: string;
  /** The files known to define stories. When there are none, the graph cannot narrow the render. */
  storyFiles: string[];
  /** Files that wrap or configure every story. */
  isSetup(path: string): boolean;
  /** Says that code imports files in ways that the graph does not see. */
  hidesImports: boolean;
  render(request: RenderRequest): Promise<Render[] | Problem>;
}

export interface Renderer {
  name: string;
  /** False only for a file that cannot alter a pixel. */
  mayAffect(path: string): boolean;
  /** Files that only list the stories. Every story leads to them, which says nothing about the others. */
  isListing?(path: string): boolean;
  find(tree: Tree): Promise<Catalogue[]>;
  /** What this machine lacks. */
  missingTool(): Problem | undefined;
  /** Why a catalogue that holds nothing to render gives no evidence. */
  empty: Problem;
  /** What to say when no story shows the change; nothing, if it has no UI. */
  unshown?(files: ChangedFile[], trees: Tree[], hasCatalogue: boolean): Promise<Problem | undefined>;
}
