export interface TreeEntry {
  blob: string;
  size: number;
  /** A symbolic link's blob is its target's name. It is never followed. */
  link: boolean;
}

/** The files of one commit. Read from git's objects, so no path can lead out of it. */
export interface Tree {
  commit: string;
  /** By path; submodules are left out. */
  entries(): Promise<ReadonlyMap<string, TreeEntry>>;
  /** Undefined when there is no such file, or it is a link. */
  bytes(path: string): Promise<Buffer | undefined>;
  text(path: string): Promise<string | undefined>;
}
