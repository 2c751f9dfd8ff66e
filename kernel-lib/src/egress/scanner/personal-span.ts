export type PersonalKind =
  'email' | 'phone' | 'card' | 'iban' | 'id' | 'ip' | 'host' | 'key' | 'name';

export interface TextSpan {
  readonly start: number;
  readonly end: number;
}

export interface PersonalSpan extends TextSpan {
  readonly kind: PersonalKind;
}

/** In the text's order, without those that another covers. Of equal spans, the first is kept. */
export function outermost<Span extends TextSpan>(spans: readonly Span[]): Span[] {
  let reached = 0;
  return spans
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ end }) => end > reached && (reached = end) > 0);
}

/** The text with each span replaced. Spans come from `outermost`, and may overlap in part. */
export function replaceSpans<Span extends TextSpan>(
  text: string,
  spans: readonly Span[],
  replacement: (span: Span) => string,
): string {
  const pieces = spans.map((span, at) => {
    const from = spans[at - 1]?.end ?? 0;
    return (from > span.start ? ' ' : text.slice(from, span.start)) + replacement(span);
  });
  return pieces.join('') + text.slice(spans.at(-1)?.end ?? 0);
}
