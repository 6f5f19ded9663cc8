/**
 * Variables that let git answer one site's request for a password with the token, without writing it to a file or a
 * command line. Unlike an extra header, a credential does not follow a redirect to another host.
 */
export function gitCredentials(webUrl: string, user: string, token: string | undefined): Record<string, string> {
  if (!token) return {};
  const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
  // The empty value drops the user's own helpers, which would store the token.
  const helpers = ["", `!f() { printf 'username=${user}\\npassword=%s\\n' "$ONUS_GIT_TOKEN"; }; f`];
  return Object.fromEntries([
    ["ONUS_GIT_TOKEN", token],
    ["GIT_CONFIG_COUNT", String(first + helpers.length)],
    ...helpers.flatMap((helper, index) => [
      [`GIT_CONFIG_KEY_${first + index}`, `credential.${webUrl}.helper`],
      [`GIT_CONFIG_VALUE_${first + index}`, helper],
    ]),
  ]);
}
