import type { Facts } from "../index/facts.ts";
import type { Project } from "../resolve/project.ts";
import type { Grammar } from "../syntax/grammar.ts";

/** Finds the paths that a name leads to from a file. The first one's unit holds the module's members. */
type Locator = (name: string, from: string) => string | string[] | undefined;

export interface Modules {
  /** For an import's `module`. */
  locate?: Locator;
  /** For a member that a module does not define, and a file beside it does. */
  submodule?: Locator;
  /** For a name that needs no import. */
  ambient?: Locator;
}

export interface Language {
  name: string;
  /** In lower case. */
  extensions: string[];
  /** Languages of one family can name each other's definitions. */
  family: string;
  /** A language has a tree-sitter grammar, or a reader of its own. */
  grammar?: Grammar;
  read?(source: string, extension: string): Facts | Promise<Facts>;
  /** Files of one unit share their top-level names. By default each file is its own. */
  unit?(path: string): string;
  /** The namespaces that a file is in by its place alone. */
  namespaces?(path: string): string[];
  /** A top-level name that is not exported is hidden from the rest of the unit. */
  privateToFile?: boolean;
  /** Inside a type, its members need no receiver. */
  implicitSelf?: boolean;
  /** Functions may share a name, and the arguments choose among them. */
  overloads?: boolean;
  /** A type implements every interface whose methods it has. */
  structural?: boolean;
  /** A name that scope does not explain may still be the repository's, so a call of it is guessed. */
  openScope?: boolean;
  /** The files that `modules` reads from `project.manifests`. */
  manifests?: RegExp;
  modules?(project: Project): Modules;
}

/** The `unit` of a language in which every file sees every other's names. */
export const wholeRepository = () => "";
