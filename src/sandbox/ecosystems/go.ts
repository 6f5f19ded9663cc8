import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { type Ecosystem, foldersWith, type Site } from "./ecosystem.ts";

function grantsFor(site: Site, modules: string) {
  const builds = join(site.cache, "go-build");
  return { env: { GOMODCACHE: modules, GOCACHE: builds, GOPROXY: "off" }, readable: [modules], writable: [builds] };
}

export const go: Ecosystem = {
  name: "go",
  program: "go",
  sharedCache: true,
  manifests: /(^|\/)go\.(mod|sum|work)$/,

  projectOf: (path, files) => foldersWith(["go.mod"], path, files)[0],

  async borrow(site) {
    const goPath = process.env.GOPATH?.split(delimiter)[0] || join(homedir(), "go");
    const modules = process.env.GOMODCACHE || join(goPath, "pkg/mod");
    const { exitCode } = await site.run("go list -deps -test ./... >/dev/null", grantsFor(site, modules));
    return exitCode === 0 ? modules : undefined;
  },

  async install(site, custom) {
    const source = join(site.cache, "go-modules");
    return {
      attempts: [custom ?? "go mod download"],
      source,
      grants: { env: { GOMODCACHE: source }, writable: [source] },
    };
  },

  attach: async (site, source = join(site.cache, "go-modules")) => grantsFor(site, source),

  describe: async () =>
    "Add a _test.go file to the package, and run it with `go test -vet=off -run '^TestName$' ./PACKAGE`.",
};
