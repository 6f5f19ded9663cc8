/** What a command may touch. All paths are absolute and real. */
export interface Access {
  tree: string;
  /** The command's private temporary folder, and an empty file beside it. */
  temporary: string;
  emptyFile: string;
  writable: string[];
  readable: string[];
  /** Folders that stay unreadable, but for the readable and writable paths inside them. */
  hidden: string[];
  /** Files and folders that stay unreadable inside readable ones. */
  secrets: string[];
}
