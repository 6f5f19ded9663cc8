const PLAIN =
  /^(LANG|LANGUAGE|LC_[A-Z]+|TZ|USER|LOGNAME|PYENV_VERSION|RBENV_VERSION|RUSTUP_TOOLCHAIN|RUSTUP_AUTO_INSTALL|RUSTFLAGS|CC|CXX|CGO_ENABLED|GOFLAGS|GOEXPERIMENT|GOTOOLCHAIN|SDKROOT|DEVELOPER_DIR|LD_LIBRARY_PATH|PKG_CONFIG_PATH|LOCALE_ARCHIVE|PIP_DEFAULT_TIMEOUT)$/;

const CERTIFICATES =
  /^(SSL_CERT_FILE|SSL_CERT_DIR|NODE_EXTRA_CA_CERTS|REQUESTS_CA_BUNDLE|CURL_CA_BUNDLE|PIP_CERT|CARGO_HTTP_CAINFO|NIX_SSL_CERT_FILE)$/;

const UNATTENDED = {
  CI: "true",
  NO_COLOR: "1",
  TERM: "dumb",
  npm_config_update_notifier: "false",
  npm_config_fund: "false",
  npm_config_audit: "false",
  PIP_DISABLE_PIP_VERSION_CHECK: "1",
  PIP_ROOT_USER_ACTION: "ignore",
};

function variablesLike(pattern: RegExp): Record<string, string> {
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) => (value && pattern.test(name) ? [[name, value]] : [])),
  );
}

/** An allow-list: no variable that can hold a token or a key is on it. */
export function allowedEnvironment(): Record<string, string> {
  return { ...variablesLike(PLAIN), ...variablesLike(CERTIFICATES), ...UNATTENDED };
}

export function certificatePaths(): string[] {
  return Object.values(variablesLike(CERTIFICATES));
}
