const HIDDEN = '***';

// A malformed URL may hold anything in its password, so these take too much rather than too little.
const SECRETS = [
  // user:password@, up to the word's last @, with or without a scheme
  /(\b[a-z][\w+.-]{0,30}:\/+[^\s:/]{0,200}:)\S{0,2000}(?=@)/gi,
  /((?<![^\s"'`(=])(?!mailto:)[\w.-]{1,200}:)(?![/\\])\S{1,2000}(?=@[\w[])/gi,
  // a password with spaces in it, or in a URL that was cut off before its @; digits alone are a port
  /(\bpostgres\w{0,3}:\/+[^\s:/[]{0,200}:)(?!\*{3}@|\d+(?:[/?,)"'.:]|\s|$))(?:.{0,2000}(?=@)|\S+)/gi,
  // password=… in a URL, where an unescaped & may be part of it
  /([?&](?:ssl)?password=)\S+/gi,
  // password=… in libpq's keyword form, or as a variable
  /(\b(?:pg|ssl)?password\s{0,9}=\s{0,9})(?:'(?:[^'\\]|\\.)*'|"[^"]*"|\S+)/gi,
];

/** The text without any database password that it holds. */
export function redactSecrets(text: string): string {
  return SECRETS.reduce((rest, secret) => rest.replace(secret, `$1${HIDDEN}`), text);
}
