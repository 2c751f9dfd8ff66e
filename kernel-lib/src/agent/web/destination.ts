import type { Grounding, Mention } from '../../grounding/index.js';
import { evidenceOf, type Evidence } from './evidence.js';
import type { Frame } from './frames.js';

type Destination =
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
    (frame.kind === 'term' && terms.some(({ kind }) => kind === 'member')) ||
    frame.kind === 'noun' ||
    (frame.kind === 'bare' && terms.every(({ kind }) => kind === 'value') && !seen.hasTrouble);
  if (definable && terms.length > 0) return { to: 'definition', terms };
  return { to: isForTheWeb(frame, seen) ? 'web' : 'data' };
}

function isForTheWeb({ kind }: Frame, seen: Evidence): boolean {
  const { hasCode, isTechnical, namesData, namesMeasure, namesMember } = seen;
  if (seen.hasPeriod || seen.pointsBack || seen.namesRate || seen.looksAtData) return false;
  if (seen.isOurs && !(hasCode && kind === 'repair')) return false;
  if (kind === 'repair') return isTechnical || !(namesData || seen.calculates);
  if (kind === 'meaning' && hasCode) return true;
  if (seen.calculates || seen.namesOwnValue) return false;
  const isTechnicalTopic = isTechnical && !seen.hasFigureWord && (hasCode || !namesMember);
  switch (kind) {
    case 'meaning':
    case 'advice':
      return !namesData || (isTechnical && !namesMeasure);
    case 'noun':
      return seen.isNoun && !namesData;
    case 'term':
      return isTechnical && !namesData;
    case 'cause':
      return isTechnicalTopic && (hasCode || seen.hasTrouble);
    case 'bare':
      return isTechnical && seen.isTechnicalTerm && (hasCode || !namesData);
    default:
      return isTechnicalTopic;
  }
}
