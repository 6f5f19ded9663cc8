const OTHER_LANGUAGE =
  /\.(py|pyi|go|rs|java|kts?|scala|rb|php|cs|swift|c|cc|cpp|h|hpp|m|mm|sh|sql|tf|proto|gradle|plist)$/i;
const OTHER_PROJECT_FILE =
  /(^|\/)(go\.(mod|sum|work)|Cargo\.(toml|lock)|pyproject\.toml|(uv|poetry|composer)\.lock|requirements[\w-]*\.txt|pom\.xml|Gemfile(\.lock)?|Dockerfile[\w.-]*|(docker-)?compose\.ya?ml|Makefile|CODEOWNERS|[^/]*(openapi|swagger)[^/]*\.(ya?ml|json))$/i;
const TOOLING =
  /(^|\/)\.(github|gitlab|circleci|ci|onus|vscode|idea|husky|changeset|devcontainer)\/|(^|\/)(\.(git|docker|prettier|eslint|editorconfig)[\w.-]*|(eslint|prettier)\.config\.\w+|(biome|renovate)\.json\w?)$/i;

/** Files that no UI is built from, whatever the renderer. */
export function isBystander(path: string): boolean {
  return [OTHER_LANGUAGE, OTHER_PROJECT_FILE, TOOLING].some((pattern) => pattern.test(path));
}
