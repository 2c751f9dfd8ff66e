import { abbreviates, isTextual, type Field, type Relation } from './relation.js';

/** The column that names a row to a person. `customer_name` names a customer, not an order. */
export function labelField(relation: Relation): Field | undefined {
  const texts = relation.fields.filter(isTextual);
  const ending = (word: string) =>
    texts.find(({ joined }) => joined === word) ??
    texts.find(({ joined }) => {
      const owner = joined.endsWith(word) ? joined.slice(0, -word.length) : '';
      return owner.length > 2 && abbreviates(owner, relation);
    });
  const isPerson = texts.some(({ joined }) => /^(last|first|sur)name$/.test(joined));
  const isLookup = relation.fields.length === 2;
  return (
    ending('name') ??
    ending('fullname') ??
    ending('displayname') ??
    texts.find(({ joined }) => joined === relation.noun) ??
    // A person's title is their job, or Dr.
    (isPerson ? undefined : (ending('title') ?? ending('label'))) ??
    (isLookup ? ending('description') : undefined)
  );
}
