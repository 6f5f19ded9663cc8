import { existsSync, lstatSync, readlinkSync, statSync } from "node:fs";
import type { Access } from "./access.ts";
import { isInside } from "./tree-files.ts";

/** Every tree appears at one path, so that compilers' caches hit and two sides' outputs compare. */
export const TREE_MOUNT = "/onus/tree";

export const NAMESPACES = "--unshare-all --die-with-parent --new-session --cap-drop ALL --proc /proc --dev /dev".split(
  " ",
);

// Not `/` as a whole: a socket under /run or /var answers even through a read-only mount.
const SYSTEM = "/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /sys /nix/store /snap /var/cache/fontconfig".split(" ");

export function bubblewrapArguments(access: Access): string[] {
  const system = SYSTEM.filter((path) => existsSync(path));
  const readable = access.readable.filter(
    (path) => !system.some((root) => isInside(root, path)) || access.hidden.some((root) => isInside(root, path)),
  );
  const shown = [...system, ...readable];
  const isShown = (path: string) => shown.some((root) => isInside(root, path));
  const mounts = [
    ...system.map((path) =>
      lstatSync(path).isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path],
    ),
    ["--bind", access.temporary, "/tmp"],
    ...access.hidden.filter(isShown).map((path) => ["--tmpfs", path]),
    ...readable.filter((path) => !isCovered(path, readable, access.hidden)).map((path) => ["--ro-bind", path, path]),
    ...[access.tree, ...access.writable].map((path) => ["--bind", path, path]),
    ["--bind", access.tree, TREE_MOUNT],
    ...access.secrets
      .filter(isShown)
      .map((path) => (statSync(path).isDirectory() ? ["--tmpfs", path] : ["--ro-bind", access.emptyFile, path])),
  ];
  // A folder is mounted before what lies inside it.
  mounts.sort((a, b) => (a.at(-1) as string).length - (b.at(-1) as string).length);
  return [...mounts.flat(), ...NAMESPACES, "--remount-ro", "/", "--chdir", TREE_MOUNT];
}

function isCovered(path: string, readable: string[], hidden: string[]): boolean {
  return readable.some(
    (outer) =>
      outer !== path &&
      isInside(outer, path) &&
      !hidden.some((between) => isInside(outer, between) && isInside(between, path)),
  );
}
