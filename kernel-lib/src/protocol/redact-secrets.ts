// A malformed URL may hold anything in its password, so these take too much rather than too little.
// Each keeps its first group. Lengths are bounded, because all printed text passes through them.
const SERVER_USER = String.raw`(\b(?:postgres|trino)[\w+]{0,20}:/+[^\s:/[]{0,200}:)`;
const NOT_A_PORT = String.raw`(?!(?:\d{1,5}|PORT)\b)`;

const SECRETS = [
  // Up to the last @, over any spaces, but not into the next URL.
  String.raw`${SERVER_USER}${NOT_A_PORT}(?:(?!://).){0,300}(?=@)`,
  // A password that starts with digits or holds ://, or that is too long for the first rule.
  String.raw`${SERVER_USER}\S{0,5000}(?=@)`,
  // A URL that ends before its @.
  String.raw`${SERVER_USER}${NOT_A_PORT}(?!\*{3})[^\s"'\`]+`,
  // Any other URL, or one that has lost its scheme.
  String.raw`(://[^\s:/[]{0,200}:)(?!\d{1,5}/)\S{0,2000}(?=@)`,
  String.raw`((?<![^\s"'\`(=])[\w.-]{1,200}:)(?![/\\])\S{1,2000}(?=@[a-z\d][\w.-]{0,200}(?::\d|/\w))`,
  // A parameter of a URL, where an unescaped & may be part of the password.
  String.raw`([?&](?:(?:ssl)?password|access_?token)=)[^\s"'\`]+`,
  // libpq's keyword form, or a variable.
  String.raw`((?<![?&\w])(?:(?:pg|ssl|trino_)?password|trino_token)=)(?:'(?:[^'\\]|\\.){0,2000}'|"[^"]{0,2000}"|[^\s=]\S*)`,
].map((pattern) => new RegExp(pattern, 'gi'));

/** The text without any database password that it holds. */
export function redactSecrets(text: string): string {
  if (!/@|password=|token=|postgres|trino/i.test(text)) return text;
  return SECRETS.reduce((rest, secret) => rest.replace(secret, '$1***'), text);
}
