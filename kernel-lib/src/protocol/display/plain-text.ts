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

/** Shortens a chart's label to about this many letters' width; East Asian characters take two. */
export function fitLabel(text: string, width: number): string {
  const label = showControls(text);
  const wide = label.slice(0, width).match(/[\u2e80-\ud7ff\uff00-\uff60]/g)?.length ?? 0;
  return shorten(label, Math.max(2, Math.ceil(width / 2), width - wide));
}
