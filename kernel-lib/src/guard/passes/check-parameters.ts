import { AskbookError, isList, type Parameter } from '../../protocol/index.js';
import type { Statement } from '../engine.js';

/** The placeholders must be `$1` to `$n`, for exactly the n values given. */
export function checkParameters(
  { survey, tokens }: Pick<Statement, 'survey' | 'tokens'>,
  parameters: readonly Parameter[],
): void {
  const written = new Set(
    tokens.filter(({ kind }) => kind === 'parameter').map(({ text }) => Number(text.slice(1))),
  );
  for (const name of survey.parameters) {
    const position = Number(name);
    if (!written.has(position)) throw usage('The query has a placeholder that is not numbered.');
    if (position < 1 || position > parameters.length) {
      throw usage(`The query uses $${name}, but no value was given for it.`);
    }
  }
  parameters.forEach((value, index) => {
    if (!written.has(index + 1)) throw usage(`The query does not use the value for $${index + 1}.`);
    if (!isValid(value)) {
      throw new AskbookError(
        'usage',
        `The value for $${index + 1} cannot be sent to a database.`,
        'Give text, a number, a boolean, a valid Date, null or a list of these.',
      );
    }
  });
}

function isValid(value: Parameter): boolean {
  if (value instanceof Date) return !Number.isNaN(value.getTime());
  if (isList(value)) return value.every(isValid);
  return value === null || ['string', 'number', 'bigint', 'boolean'].includes(typeof value);
}

function usage(cause: string): AskbookError {
  return new AskbookError(
    'usage',
    cause,
    'Write the values into the query, or use $1, $2 and so on with one value for each.',
  );
}
