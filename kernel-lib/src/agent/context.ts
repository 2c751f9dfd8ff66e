import type { Clock, DateRange, Grounder } from '../grounding/index.js';
import type { Admission, ScopeRule } from '../guard/index.js';
import type { OpenedModel } from '../models/index.js';
import type { Catalog, RunOptions, Table } from '../protocol/index.js';
import type { Dimension, MetricQuery, SemanticModel } from '../semantic/index.js';
import type { Warehouse } from '../warehouse/index.js';
import type { Request } from './resolver/request.js';

/** A warehouse behind the guard. */
export interface Database {
  readonly warehouse: Warehouse;
  admit(sql: string, options?: { readonly rowCap?: number }): Promise<Admission>;
  query(sql: string, options?: { readonly signal?: AbortSignal }): Promise<Table>;
}

/** What is known about the connected data. */
export interface Knowledge {
  readonly catalog: Catalog;
  readonly model: SemanticModel;
  readonly grounder: Grounder;
  readonly scope: readonly ScopeRule[];
  /** The first and last day on which a date has rows, if that can be learnt quickly. */
  coverage(
    time: Dimension,
    signal?: AbortSignal,
  ): Promise<{ first: string; last: string } | undefined>;
}

/** An answered question, as a follow-up needs it. It holds no rows. */
export interface Turn {
  readonly question: string;
  /** As written, before the guard's rewrites. */
  readonly sql: string;
  readonly plan?: MetricQuery;
  readonly request?: Request;
  readonly period?: DateRange;
}

export interface AskOptions extends RunOptions {
  readonly rowCap?: number;
  /** Goes straight to the last rung, where a model writes the SQL. */
  readonly generate?: boolean;
}

export interface AgentContext extends AskOptions {
  readonly database: Database;
  readonly knowledge: Knowledge;
  readonly clock: Clock;
  /** The conversation so far, oldest first. */
  readonly turns: readonly Turn[];
  readonly prose: 'auto' | 'template' | 'model';
  /** Called only when no rule will do. */
  openModel(): Promise<OpenedModel>;
}
