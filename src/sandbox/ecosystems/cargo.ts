import { existsSync, lstatSync } from "node:fs";
import { symlink } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { cargoSources } from "../registries/settings.ts";
import { removeFolder, writeInside } from "../tree-files.ts";
import { type Ecosystem, foldersWith, type Site } from "./ecosystem.ts";

/** Cargo gets a home of its own, for its locks, in which only the downloads of `source` appear. */
async function grantsFor(site: Site, source: string) {
  const [home, target] = [join(site.buildCache, "cargo-home"), join(site.buildCache, "cargo-target")];
  await removeFolder(home);
  await writeInside(site.buildCache, [{ path: "cargo-home/config.toml", content: cargoSources() }]);
  const downloads = ["registry", "git"].filter((name) => existsSync(join(source, name)));
  for (const name of downloads) await symlink(join(source, name), join(home, name));
  return {
    env: { CARGO_HOME: home, CARGO_TARGET_DIR: target, CARGO_NET_OFFLINE: "true" },
    readable: downloads.map((name) => join(source, name)),
    writable: [home, target],
  };
}

export const cargo: Ecosystem = {
  name: "cargo",
  program: "cargo",
  sharedCache: true,
  manifests: /(^|\/)Cargo\.(toml|lock)$/,

  projectOf: (path, files) =>
    foldersWith(["Cargo.lock"], path, files)[0] ?? foldersWith(["Cargo.toml"], path, files).at(-1),

  async borrow(site) {
    const source = process.env.CARGO_HOME || join(homedir(), ".cargo");
    const { exitCode } = await site.run("cargo tree --workspace >/dev/null", await grantsFor(site, source));
    return exitCode === 0 ? source : undefined;
  },

  async install(site, custom) {
    const source = join(site.cache, "cargo");
    const configure = 'rm -f "$CARGO_HOME/config.toml"; cp ~/.cargo/config.toml "$CARGO_HOME"';
    return {
      attempts: [`${configure}; ${custom ?? "cargo fetch"}`],
      source,
      grants: { env: { CARGO_HOME: source }, writable: [source] },
    };
  },

  async attach(site, source = join(site.cache, "cargo")) {
    const grants = await grantsFor(site, source);
    const usual = join(site.folder, "target");
    if (!lstatSync(usual, { throwIfNoEntry: false })) await symlink(grants.env.CARGO_TARGET_DIR, usual);
    return grants;
  },

  describe: async () =>
    "Add tests/NAME.rs to a crate and run `cargo test -q -p CRATE --test NAME` (unless it sets autotests = false), or drive a binary with `cargo run -q -- ARGS`.",
};
