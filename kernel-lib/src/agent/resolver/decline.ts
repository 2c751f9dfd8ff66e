import { createAnswer, problemAnswer, type Answer } from '../../protocol/index.js';
import { findMember, flattened, type SemanticModel } from '../../semantic/index.js';
import type { Resolution } from './resolve.js';

/** The answer to words that the rules read in two ways, or that name a value which is not there. */
export function declineReading(
  resolution: Resolution,
  model: SemanticModel,
  asQuestion: (choice: string) => string,
): Answer | undefined {
  if (resolution.kind === 'unresolved') return undefined;
  if (resolution.kind === 'ambiguous') {
    const text = `“${resolution.about}” can mean more than one thing here. Which do you mean?`;
    return createAnswer({ status: 'clarify', text, choices: resolution.choices.map(asQuestion) });
  }
  const empty = flattened(resolution.reading.query).filters?.find(
    ({ operator, values, query }) => operator.endsWith('in') && !query && values.length === 0,
  );
  if (!empty) return undefined;
  const cause = `That ${findMember(model, empty.member)?.title.toLowerCase() ?? 'value'} is not in this data.`;
  return problemAnswer({ code: 'not-in-data', cause, remedy: 'Ask for the list of what it has.' });
}
