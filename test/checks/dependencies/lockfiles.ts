/** The same three packages in every format: `app` is direct, `dep` is not, and only `pin`'s hash can change. */
export interface Lock {
  app: string;
  dep: string;
  hash: string;
}

const json = (value) => JSON.stringify(value, null, 2);
const each = ({ app, dep, hash }: Lock, entry, separator = "\n") =>
  [entry("app", app, "00"), entry("dep", dep, "00"), entry("pin", "1.0.0", hash)].join(separator);
const tarball = (name, version) => `https://registry.npmjs.org/${name}/-/${name}-${version}.tgz`;
const npmEntries = (lock, prefix) =>
  each(
    lock,
    (name, version, hash) =>
      `"${prefix}${name}": ${json({ version, resolved: tarball(name, version), integrity: `sha512-${hash}` })}`,
    ",",
  );
const manifest = json({ dependencies: { app: "*" } });
const pnpmPackages = (lock, key) =>
  `packages:\n${each(lock, (name, version, hash) => `  ${key(name, version)}:\n    resolution: {integrity: sha512-${hash}}`)}\n`;

export const LOCKFILES: Record<string, (lock: Lock) => Record<string, string>> = {
  "npm-1": (lock) => ({
    "package-lock.json": `{"lockfileVersion": 1, "dependencies": {${npmEntries(lock, "")}}}`,
    "package.json": manifest,
  }),
  "npm-3": (lock) => ({
    "package-lock.json": `{"lockfileVersion": 3, "packages": {"": {}, "web": ${manifest}, "node_modules/web": {"link": true}, ${npmEntries(lock, "node_modules/")}}}`,
  }),
  "pnpm-5": (lock) => ({
    "pnpm-lock.yaml": `lockfileVersion: 5.4\ndependencies:\n  app: ${lock.app}_peer@1.0.0\n${pnpmPackages(lock, (name, version) => `/${name}/${version}_peer@1.0.0`)}`,
  }),
  "pnpm-9": (lock) => ({
    "pnpm-lock.yaml": `lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      alias:\n        specifier: npm:app\n        version: app@${lock.app}(peer@1.0.0)\n${pnpmPackages(lock, (name, version) => `${name}@${version}`)}`,
  }),
  "yarn-1": (lock) => ({
    "yarn.lock": `# yarn lockfile v1\n\n${each(lock, (name, version, hash) => `"${name}@*", ${name}@^1:\n  version "${version}"\n  resolved "${tarball(name, version)}#${hash}"\n  dependencies:\n    version "^1"\n`)}`,
    "package.json": json({ workspaces: ["packages/*"] }),
    "packages/web/package.json": manifest,
  }),
  "yarn-4": (lock) => ({
    "yarn.lock": `__metadata:\n  version: 8\n"web@workspace:.":\n  version: 0.0.0-use.local\n  resolution: "web@workspace:."\n  dependencies:\n    app: "npm:*"\n${each(lock, (name, version, hash) => `"${name}@npm:*":\n  version: ${version}\n  resolution: "${name}@npm:${version}"\n  checksum: 10c0/${hash}`)}\n`,
  }),
  pub: (lock) => ({
    "pubspec.lock": `packages:\n${each(lock, (name, version, hash) => `  ${name}:\n    dependency: ${name === "app" ? '"direct main"' : "transitive"}\n    description:\n      sha256: "${hash}"\n      url: "https://pub.dev"\n    version: "${version}"`)}\n`,
  }),
  cargo: (lock) => ({
    "Cargo.lock": `[[package]]\nname = "own"\nversion = "${lock.app}"\ndependencies = ["app"]\n${each(lock, (name, version, hash) => `[[package]]\nname = "${name}"\nversion = "${version}"\nsource = "registry+https://github.com/rust-lang/crates.io-index"\nchecksum = "${hash}"`)}\n`,
  }),
  go: ({ app, dep, hash }) => ({
    "go.mod": `module own\n\nrequire ${app.startsWith("2") ? "app/v2" : "app"} v${app}\nrequire (\n\tdep v${dep} // indirect\n\tpin v1.0.0 // indirect\n)\n`,
    "go.sum": `pin v1.0.0 h1:${hash}\n`,
  }),
  uv: (lock) => ({
    "uv.lock": `version = 1\n[[package]]\nname = "own"\nsource = { editable = "." }\n[package.dev-dependencies]\ndev = [{ name = "app" }]\n${each(lock, (name, version, hash) => `[[package]]\nname = "${name}"\nversion = "${version}"\nsource = { registry = "https://pypi.org/simple" }\nwheels = [{ url = "https://files.example/${hash}/${name}.whl", hash = "sha256:${hash}" }]`)}\n`,
  }),
  poetry: (lock) => ({
    "poetry.lock": `${each(lock, (name, version, hash) => `[[package]]\nname = "${name}"\nversion = "${version}"\nfiles = [{ file = "${name}.whl", hash = "sha256:${hash}" }]`)}\n[metadata]\nlock-version = "2.1"\n`,
    "pyproject.toml": '[project]\ndependencies = ["App[extra] >=1"]\n',
  }),
  bundler: (lock) => ({
    "Gemfile.lock": `GEM\n  remote: https://rubygems.org/\n  specs:\n${each(lock, (name, version) => `    ${name} (${version}-x86_64-linux)\n      other (~> 1.0)`)}\n\nDEPENDENCIES\n  app (>= 1)\n\nCHECKSUMS\n${each(lock, (name, version, hash) => `  ${name} (${version}-x86_64-linux) sha256=${hash}`)}\n`,
  }),
  composer: (lock) => ({
    "composer.lock": `{"packages": [${each(lock, (name, version, hash) => json({ name, version, dist: { url: `https://example.com/${name}/${version}.zip`, shasum: hash } }), ",")}]}`,
    "composer.json": json({ require: { app: "*" }, "require-dev": [] }),
  }),
};

/** Every format, each in a folder of its own. */
export function allLockfiles(lock: Lock, edit = (text: string) => text) {
  return Object.fromEntries(
    Object.entries(LOCKFILES).flatMap(([folder, files]) =>
      Object.entries(files(lock)).map(([path, text]) => [`${folder}/${path}`, edit(text)]),
    ),
  );
}
