#!/usr/bin/env bash
# The action's review step. Inputs arrive in variables, so that none is ever read as shell code.
set -euo pipefail

fail() {
  echo "::error::$1"
  exit 1
}
onus() { node "$GITHUB_ACTION_PATH/dist/cli.js" "$@"; }

[[ ${INPUT_PULL_REQUEST:-} =~ ^[0-9]+$ ]] || fail "This event has no pull request. Set the pull-request input to its number."
[[ ${INPUT_COMMENT:-} =~ ^(true|false)$ ]] || fail "The comment input must be true or false."
[[ ${INPUT_RUN:-} =~ ^(true|false)$ ]] || fail "The run input must be true or false."
[[ -e .git ]] || fail "The repository is not checked out. Add actions/checkout before this step."

flags=()
for name in MODEL BASE_URL EFFORT FAIL_ON GATE LANGUAGE TIMEOUT_MINUTES MAX_TOKENS; do
  input="INPUT_$name"
  if [[ -n ${!input:-} ]]; then flags+=("--$(tr 'A-Z_' 'a-z-' <<<"$name")=${!input}"); fi
done
if [[ $INPUT_COMMENT == true ]]; then flags+=(--comment); fi
if [[ $INPUT_RUN == false ]]; then flags+=(--no-run); fi
if [[ -n ${INPUT_ASSETS_REPOSITORY:-} ]]; then export ONUS_ASSETS_REPO=$INPUT_ASSETS_REPOSITORY; fi

# The log quotes the pull request, which must not be able to give the runner commands.
pause=$(node -p 'crypto.randomUUID()')
echo "::stop-commands::$pause"
result="$RUNNER_TEMP/onus-review.json"
status=0
{ onus review "$INPUT_PULL_REQUEST" --json "${flags[@]}" >"$result"; } 2>&1 || status=$?
echo "::$pause::"

if [[ -s $result ]]; then
  field() { node -p 'JSON.parse(fs.readFileSync(process.argv[1], "utf8"))[process.argv[2]] ?? ""' "$result" "$1"; }
  printf 'verdict=%s\nresult=%s\n' "$(field verdict)" "$result" >>"$GITHUB_OUTPUT"
  onus show "$(field id)" --format markdown >>"$GITHUB_STEP_SUMMARY"
fi
exit "$status"
