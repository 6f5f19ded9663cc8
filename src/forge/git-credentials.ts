/** Variables that make git send a token to one site, without writing it to a file or a command line. */
export function gitCredentials(webUrl: string, user: string, token: string | undefined): Record<string, string> {
  if (!token) return {};
  const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const header = `http.${webUrl}/.extraHeader`;
  const settings = [
    // The empty value drops the header that actions/checkout leaves behind: GitHub refuses two.
    [header, ""],
    [header, `Authorization: Basic ${Buffer.from(`${user}:${token}`).toString("base64")}`],
    // Git would carry the header along to wherever a redirect leads.
    [`http.${webUrl}/.followRedirects`, "false"],
  ];
  return Object.fromEntries([
    ["GIT_CONFIG_COUNT", String(first + settings.length)],
    ...settings.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${first + index}`, key],
      [`GIT_CONFIG_VALUE_${first + index}`, value],
    ]),
  ]);
}
