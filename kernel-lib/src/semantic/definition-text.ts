import { definitionSql } from './definition-sql.js';
import type { AnyMember } from './lookup.js';
import type { Cube } from './model.js';
import type { Schema } from './sql/expression.js';
import { inTableTerms } from './table-terms.js';

/** What the project says of one cube or member; nothing when the schema already says it all. */
export function definitionText(target: Cube | AnyMember, schema: Schema): string | undefined {
  const notes = [target.description ?? [], target.traps.map((trap) => `Careful: ${trap}`)]
    .flat()
    .join(' ');
  if (target.kind === 'cube')
    return notes ? inTableTerms(`${target.name}: ${notes}`, schema) : undefined;
  const sql = inTableTerms(definitionSql(target, schema), schema);
  if (target.kind === 'dimension' && target.column) {
    const unit = target.unit ? ` In ${target.unit}.` : '';
    return notes || unit ? `${sql}: ${notes}${unit}` : undefined;
  }
  return target.inferred ? undefined : `${target.title} = ${sql}${notes && ` -- ${notes}`}`;
}
