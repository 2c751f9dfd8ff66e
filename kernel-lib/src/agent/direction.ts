import { nameWords } from '../grounding/index.js';

const ORIGINS = ['origin', 'source', 'from', 'departure', 'sender'];
const DESTINATIONS = ['dest', 'destination', 'target', 'to', 'arrival', 'recipient'];

/** "To JFK" is never an origin, even when nothing goes there. */
export function goesAgainst(preposition: string | undefined, column: string): boolean {
  const opposite =
    preposition === 'from'
      ? DESTINATIONS
      : preposition === 'to' || preposition === 'into'
        ? ORIGINS
        : [];
  return nameWords(column).some((part) => opposite.includes(part));
}
