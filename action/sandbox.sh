#!/usr/bin/env bash
# Installs bubblewrap on a GitHub-hosted runner. With no sandbox Onus runs none of the pull request's code.
set -euo pipefail

works() { bwrap --unshare-all --ro-bind / / true 2>/dev/null; }

works && exit 0
# A self-hosted runner outlives the job, so its packages and kernel settings are left to its owner.
if [[ ${RUNNER_ENVIRONMENT:-} == github-hosted ]]; then
  sudo apt-get update -qq
  sudo apt-get install -y -qq bubblewrap
  # Ubuntu 24.04 keeps user namespaces from programs that have no AppArmor profile.
  works || sudo sysctl -qw kernel.apparmor_restrict_unprivileged_userns=0
fi
works || echo "::warning::bubblewrap does not work on this runner, so Onus will not build or test the pull request."
