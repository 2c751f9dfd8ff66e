import type { SearchQuery } from '../../egress/index.js';
import { isKind, type Grounding, type Mention } from '../../grounding/index.js';

const wordsOf = (text: string) => ` ${text.match(/[\p{L}\p{N}]+/gu)?.join(' ') ?? ''} `;

/** True when a person wrote the value into the column's definition: it is then the project's word. */
function isDocumented({ dimension, stored }: Mention<'value'>): boolean {
  const { inferred, aliases, description = '' } = dimension;
  return (
    !inferred &&
    stored.every(
      (value) => Object.hasOwn(aliases, value) || wordsOf(description).includes(wordsOf(value)),
    )
  );
}

/** Where the question holds values that are known only from the rows, or that are personal. */
export function storedValues({ words, mentions }: Grounding): SearchQuery['values'] {
  const values = mentions
    .filter((mention) => isKind(mention, 'value'))
    .filter(({ stored }) => stored.length > 0);
  return values.flatMap(({ from, to, dimension: { personal } }) => {
    const isKnown = values.some((each) => each.from <= from && each.to >= to && isDocumented(each));
    if (isKnown && !personal) return [];
    return { start: words[from]?.start ?? 0, end: words[to - 1]?.end ?? 0, personal };
  });
}
