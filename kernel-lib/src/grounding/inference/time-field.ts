import type { Field, Link, Relation } from './relation.js';

/** Times that record upkeep, or describe the row without saying when it happened. */
const INCIDENTAL =
  /updat|modif|delet|load|sync|ingest|etl|birth|^dob$|death|expir|^due|^end|deadline|until|^last|^valid/;

export function isTime({ column }: Field): boolean {
  return column.type === 'date' || column.type === 'timestamp';
}

/** The column that "last month" means, where only one can be meant. */
export function timeField(relation: Relation): Field | undefined {
  const times = relation.fields.filter(
    (field) => isTime(field) && !field.words.some((word) => INCIDENTAL.test(word)),
  );
  if (times.length === 1) return times[0];
  const own = times.filter(({ joined }) => {
    const subject = joined.replace(/^dateof|(datetime|timestamp|date|time|dt|ts|at|on)$/g, '');
    const { noun } = relation;
    return ['', noun, `${noun}d`, `${noun}ed`].includes(subject);
  });
  return own.length === 1 ? own[0] : undefined;
}

/** The table of which this one holds the parts, as `order_lines` does of `orders`. */
export function wholeOf(relation: Relation, links: readonly Link[]): Relation | undefined {
  const wholes = links.filter(({ parent }) => {
    const part = relation.noun.startsWith(parent.noun) && relation.noun.slice(parent.noun.length);
    return /^(line|item|detail|lineitem)$/.test(part || relation.noun) && timeField(parent);
  });
  const named = wholes.filter(({ parent }) => relation.noun.startsWith(parent.noun));
  const orders = wholes.filter(({ parent }) => /^(order|invoice)$/.test(parent.noun));
  const found = named.length > 0 ? named : orders;
  return found.length === 1 ? found[0]?.parent : undefined;
}
