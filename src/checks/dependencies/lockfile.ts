import type { Tree } from "../../core/tree.ts";

export interface LockedPackage {
  name: string;
  version: string;
  direct: boolean;
  /** Where it comes from, with no version or commit in it. Absent for the ecosystem's public registry. */
  source?: string;
  /** By what each one covers: an algorithm, a file's name or `commit`. Only those under one key are compared. */
  checksums?: Record<string, string | undefined>;
  /** Absent where the format does not record it. */
  installScript?: boolean;
}

/** The files around a lockfile, on its side of the change. */
export interface Surroundings {
  tree: Tree;
  folder: string;
  sibling(name: string): Promise<string | undefined>;
}

export interface LockfileFormat {
  ecosystem: string;
  /** Matches the file's name, without its folder. */
  name: RegExp;
  /** A second file of the lock, whose change alone is a change to the first. */
  companion?: { name: string; of: string };
  /** The project's own packages are left out. Throws when the text is not such a lockfile. */
  read(text: string, around: Surroundings): LockedPackage[] | Promise<LockedPackage[]>;
}
