const SECRET_NAME = /TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIAL|(API|ACCESS|PRIVATE)_?KEY|_KEY$|_PAT$/i;
const SHORTEST_SECRET = 8;
const REDACTED = "[redacted]";
/** A password may be a common word, such as `postgres`, which these fields must be free to hold. */
const STRUCTURE = new Set(["path", "oldPath", "file", "url", "repository", "status", "severity", "axis", "kind"]);

const SECRET_SHAPES = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[\w+/=\s\\:,]*(-----END [A-Z ]*PRIVATE KEY-----)?/g,
  /\b(gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,})/g,
  /\bgl(pat|dt|rt|cbt|ptt)-[\w.-]{20,}/g,
  /\bsk-(?=[\w-]{0,200}\d)[\w-]{20,}/g,
  /\b[sr]k_live_\w{16,}/g,
  /\b(AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /\bAIza[\w-]{35}/g,
  /\bxox[abprs]-[\w-]{10,}/g,
  /\b(npm|hf)_[A-Za-z0-9]{30,}/g,
  /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]+/g,
  /(?<=:\/\/[^\s:/@]{1,100}:)[^\s/@]{6,200}(?=@)/g,
];

/** Every string in `value`, without the keys in our own environment and without anything shaped like a key. */
export function withoutSecrets<T>(value: T, env: NodeJS.ProcessEnv = process.env): T {
  const known = Object.entries(env)
    .flatMap(([name, secret = ""]) => (SECRET_NAME.test(name) ? secret.trim() : []))
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
  const redact = (text: string, name: string) =>
    [...(STRUCTURE.has(name) ? [] : known), ...SECRET_SHAPES].reduce<string>(
      (rest, secret) => rest.replaceAll(secret, REDACTED),
      text,
    );
  return JSON.parse(JSON.stringify(value), (name, field) =>
    typeof field === "string" ? redact(field, name) : field,
  ) as T;
}

export function wasRedacted(text: string): boolean {
  return text.includes(REDACTED);
}
