import { areAkin, nameWords, type Grounding } from '../../grounding/index.js';
import type { Schema } from '../../semantic/index.js';
import type { Attempt } from '../inquiry.js';
import type { Flaw } from '../reconcile/facts.js';
import { scopesOf, type Scope } from './scopes.js';

/** A model's SQL that was rejected, and what is known of its faults. */
export class Draft {
  readonly sql: string;
  readonly scopes: readonly Scope[];

  constructor(
    readonly attempt: Attempt,
    readonly grounding: Grounding,
    readonly schema: Schema,
  ) {
    this.sql = attempt.candidate.sql;
    this.scopes = scopesOf(this.sql, schema.catalog);
  }

  /** The query's own SELECT, unless it has several, as a UNION or a WITH does. */
  get outermost(): Scope | undefined {
    const [scope, other] = this.scopes.filter(({ outer }) => !outer);
    return other ? undefined : scope;
  }

  /** Whether a mismatch points at such a flaw, and at this table or value if one is given. */
  finds(kind: Flaw['kind'], name?: string): boolean {
    const isNamed = ({ names = [] }: Flaw) =>
      name === undefined || names.some((it) => it.toLowerCase() === name.toLowerCase());
    return this.attempt.mismatches.some(({ flaw }) => flaw?.kind === kind && isNamed(flaw));
  }

  /** Whether the question has every word of a table's or a column's name. */
  names(name: string): boolean {
    return nameWords(name).every((named) =>
      this.grounding.words.some(({ folded }) => areAkin(folded, named)),
    );
  }
}
