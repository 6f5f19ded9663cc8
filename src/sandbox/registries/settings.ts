import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { decodeText, splitLines } from "../../core/text.ts";
import { originOf } from "./proxy.ts";

const PUBLIC_REGISTRIES = [
  "registry.npmjs.org",
  "registry.yarnpkg.com",
  "repo.yarnpkg.com",
  "npm.jsr.io",
  "pypi.org",
  "files.pythonhosted.org",
  "proxy.golang.org",
  "sum.golang.org",
  "index.crates.io",
  "static.crates.io",
  "repo.maven.apache.org",
  "repo1.maven.org",
  "pub.dev",
  "rubygems.org",
  "index.rubygems.org",
];

const VARIABLES =
  /^(npm_config_registry|NPM_CONFIG_REGISTRY|YARN_REGISTRY|YARN_NPM_REGISTRY_SERVER|COREPACK_NPM_REGISTRY|PIP_(EXTRA_)?INDEX_URL|PIP_FIND_LINKS|PIP_TRUSTED_HOST|UV_(DEFAULT_)?INDEX(_URL)?|GOPROXY|GOSUMDB|GONOSUMDB|CARGO_REGISTRIES_\w+_INDEX|PUB_HOSTED_URL)$/;

/** The user's own files, of which the sandbox gets only the lines that say where packages come from. */
function configFiles() {
  const { env } = process;
  const inHome = (...paths: string[]) => paths.map((path) => join(homedir(), path));
  return [
    {
      path: ".npmrc",
      sources: [env.npm_config_userconfig ?? join(homedir(), ".npmrc")],
      keep: /^\s*((@[\w.-]+:)?registry|cafile|nodedir)\s*=/,
    },
    {
      path: ".pip/pip.conf",
      sources: [env.PIP_CONFIG_FILE ?? "", ...inHome(".config/pip/pip.conf", ".pip/pip.conf"), "/etc/pip.conf"],
      keep: /^(\[|((extra-)?index-url|trusted-host|cert)\s*[=:])/,
    },
    {
      path: process.platform === "darwin" ? "Library/Application Support/go/env" : ".config/go/env",
      sources: inHome(".config/go/env", "Library/Application Support/go/env"),
      keep: /^(GOPROXY|GOSUMDB|GONOSUMDB|GOTOOLCHAIN)=/,
    },
    {
      path: ".cargo/config.toml",
      sources: [join(env.CARGO_HOME ?? join(homedir(), ".cargo"), "config.toml")],
      keep: /^\s*(\[|(replace-with|registry|index|cainfo)\s*=)/,
    },
  ];
}

function firstText(files: string[]): string {
  const file = files.find((path) => existsSync(path));
  return file ? decodeText(readFileSync(file)) : "";
}

function withoutLogins(text: string): string {
  return text.replace(/:\/\/[^/\s]*@/g, "://");
}

/** What says where Cargo's crates come from. Cargo needs it offline too, to find what it fetched. */
export function cargoSources(): string {
  return keptFiles().find(({ path }) => path.startsWith(".cargo"))?.content ?? "";
}

function keptFiles() {
  return configFiles().map(({ path, sources, keep }) => {
    const lines = splitLines(firstText(sources)).filter((line) => keep.test(line));
    return { path, content: `${withoutLogins(lines.join("\n"))}\n` };
  });
}

/** Maven ignores the proxy variables, and needs the mirrors offline too. */
export function mavenSettings(proxyPort?: number): string {
  const users = firstText([join(homedir(), ".m2/settings.xml")]).replace(/<!--.*?-->/gs, "");
  const mirrors = withoutLogins(/<mirrors>.*<\/mirrors>/s.exec(users)?.[0] ?? "");
  const proxies = (proxyPort ? ["http", "https"] : []).map(
    (scheme) =>
      `<proxy><id>${scheme}</id><protocol>${scheme}</protocol><host>127.0.0.1</host><port>${proxyPort}</port></proxy>`,
  );
  return `<settings>${mirrors}<proxies>${proxies.join("")}</proxies></settings>\n`;
}

/** The public registries and the user's own, with no credential. The reviewed repository adds none. */
export function registrySettings(proxyPort: number) {
  const variables = Object.entries(process.env).flatMap(([name, value]) =>
    value && VARIABLES.test(name) ? [[name, withoutLogins(value)] as const] : [],
  );
  const homeFiles = [...keptFiles(), { path: ".m2/settings.xml", content: mavenSettings(proxyPort) }];
  const text = [
    ...variables.map(([name, value]) => `${name}=${value}`),
    ...homeFiles.map(({ content }) => content),
  ].join("\n");
  const configured = (text.match(/https?:\/\/[^\s"'<,|]+/g) ?? []).filter((url) => URL.canParse(url));
  const urls = [...PUBLIC_REGISTRIES.map((host) => `https://${host}`), ...configured];
  return {
    env: Object.fromEntries(variables),
    homeFiles,
    origins: new Set(urls.map((url) => originOf(new URL(url)))),
    readable: [...text.matchAll(/^\s*(?:cafile|cert|cainfo|PIP_FIND_LINKS)\s*=\s*"?(\/[^"\n]+)/gm)].map(
      (match) => match[1] as string,
    ),
  };
}
