// Control characters move a terminal's cursor; direction overrides make text read as other text.
const CONTROLS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const NAMED: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Writes out control characters as escapes. With `keepLines`, line breaks and tabs stay. */
export function showControls(text: string, keepLines = false): string {
  return (keepLines ? text.replaceAll('\r\n', '\n') : text).replace(CONTROLS, (control) => {
    if (keepLines && (control === '\n' || control === '\t')) return control;
    return NAMED[control] ?? `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
