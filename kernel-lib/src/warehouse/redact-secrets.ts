// A malformed URL may hold anything in its password, so these take too much rather than too little.
// Each keeps its first group. Their lengths are bounded, as all printed text passes through them.
const SECRETS = [
  // ://user:password@, up to the word's last @
  /(:\/\/[^\s:/[]{0,200}:)(?!\d{1,5}\/[^\s@]{0,2000}[/=]@?)\S{0,2000}(?=@)/g,
  // the same in any PostgreSQL URL, even with spaces, or cut off before its @; digits alone are a port
  /(\bpostgres[\w+]{0,20}:\/+[^\s:/[]{0,200}:)(?!\d{1,5}(?![^\s"'`]{0,2000}@)(?!\w)|\*{3}@[^\s@]*(?:\s|$))(?:[^\s]{0,2000}(?=@)|.{0,200}?(?=@[^\s@]*(?:\s|$))|\S+)/gi,
  // user:password@host/database, with no scheme
  /((?<![^\s"'`(=])[\w.-]{1,200}:)(?![/\\])\S{1,2000}(?=@[a-z\d][\w.-]{0,200}(?::\d|\/\w))/gi,
  // password=… in a URL, where an unescaped & may be part of it
  /([?&](?:ssl)?password=)[^\s"'`]+/gi,
  // password=… in libpq's keyword form, or as a variable
  /((?<![?&\w])(?:pg|ssl)?password=)(?:'(?:[^'\\]|\\.){0,2000}'|"[^"]{0,2000}"|[^\s=]\S*)/gi,
];

/** The text without any database password that it holds. */
export function redactSecrets(text: string): string {
  if (!/@|password=|postgres/i.test(text)) return text;
  return SECRETS.reduce((rest, secret) => rest.replace(secret, '$1***'), text);
}
