import type { Grounding, Mention } from '../../grounding/index.js';
import { evidenceOf, type Evidence } from './evidence.js';
import type { Frame } from './frames.js';

export type Destination =
  | { readonly to: 'data' | 'web' }
  /** An order to search for the user's own figure, which the web cannot have. */
  | { readonly to: 'neither' }
  | { readonly to: 'definition'; readonly terms: readonly Mention<'member' | 'value'>[] };

/** Where a framed question goes. In doubt it stays with the data, which sends nothing. */
export function destinationOf(frame: Frame, grounding: Grounding): Destination {
  const seen = evidenceOf(frame, grounding);
  if (frame.kind === 'order') return { to: seen.asksOwnFigure ? 'neither' : 'web' };
  const { terms } = seen;
  const definable =
    frame.kind === 'meaning' ||
    frame.kind === 'term' ||
    (frame.kind === 'advice' && /\ban?\s+$/i.test(grounding.question.slice(0, frame.start))) ||
    (frame.kind === 'bare' && terms.every(({ kind }) => kind === 'value'));
  if (definable && terms.length > 0) return { to: 'definition', terms };
  return { to: isForTheWeb(frame, seen) ? 'web' : 'data' };
}

function isForTheWeb({ kind }: Frame, seen: Evidence): boolean {
  const { hasCode, isTechnical, namesData, namesMeasure } = seen;
  if (seen.hasPeriod || seen.pointsBack || seen.namesRate || (seen.isOurs && !hasCode))
    return false;
  const isOwnMatter = seen.calculates || seen.namesOwnValue;
  switch (kind) {
    case 'lookup':
    case 'repair':
      return isTechnical || !(namesMeasure || seen.namesOwnValue || seen.namesOnlyData);
    case 'meaning':
      return hasCode || (!isOwnMatter && (!namesData || (isTechnical && !namesMeasure)));
    case 'advice':
      return !isOwnMatter && (!namesData || (isTechnical && !namesMeasure));
    case 'term':
      return isTechnical && !isOwnMatter && !namesData;
    case 'topic':
      return isTechnical && !isOwnMatter && !seen.hasFigureWord && (hasCode || !namesMeasure);
    default:
      return (
        isTechnical &&
        seen.isShort &&
        !isOwnMatter &&
        !seen.hasFigureWord &&
        (!namesData || seen.isOnlyCode)
      );
  }
}
