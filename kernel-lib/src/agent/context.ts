import type { Found, SearchQuery } from '../egress/index.js';
import type { Boundary } from '../egress/index.js';
import type { Clock, DateRange, Grounder } from '../grounding/index.js';
import type { Admission, ScopeRule } from '../guard/index.js';
import type { CloudModel, OpenedModel } from '../models/index.js';
import type {
  Catalog,
  ConnectionIdentity,
  Problem,
  RunOptions,
  Table,
  Trust,
} from '../protocol/index.js';
import type { Dimension, MetricQuery, PlanLimits, SemanticModel } from '../semantic/index.js';
import type { Warehouse } from '../warehouse/index.js';
import type { Journey, Narrowing } from './multi-step/itinerary.js';
import type { NamedAnalysis, Pin } from './recall/saved-query.js';
import type { VerifiedIndex } from './recall/verified-index.js';
import type { Request } from './resolver/request.js';
import type { RoleRules } from './role-rules.js';
import type { Team } from './supervisor/team.js';

/** A warehouse behind the guard. */
export interface Database {
  readonly warehouse: Warehouse;
  readonly identity: ConnectionIdentity;
  /** For checking a value that a permitted plan names. */
  readonly probes?: Database;
  admit(sql: string, options?: { readonly rowCap?: number }): Promise<Admission>;
  query(sql: string, options?: { readonly signal?: AbortSignal }): Promise<Table>;
}

/** What is known about the connected data. */
export interface Knowledge {
  readonly catalog: Catalog;
  readonly model: SemanticModel;
  readonly grounder: Grounder;
  readonly scope: readonly ScopeRule[];
  readonly team?: Team;
  /** Both are absent for the owner. */
  readonly role?: RoleRules;
  readonly limits?: PlanLimits;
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
  readonly analysis?: NamedAnalysis;
  /** For an analysis: the whole question that it read. */
  readonly wording?: string;
  readonly period?: DateRange;
  /** The questions that it follows up, and then its own. */
  readonly thread: readonly string[];
  /** The day from which its dates count. */
  readonly day: string;
  /** True when that was not the session's day, as with --as-pinned. */
  readonly isBackdated: boolean;
  /** Every period that the query rests on. */
  readonly ranges: readonly DateRange[];
  readonly trust: Trust;
  /** Checksums of the definitions and tables behind it. */
  readonly uses: Readonly<Record<string, string>>;
  readonly caveats: readonly string[];
  /** Set when a person let the SQL run as it was, or edited it. */
  readonly approval?: 'run' | 'edit';
  /** True when it has a pin already. */
  readonly isPinned: boolean;
  /** An earlier step's findings, which it ran within. `plan` and `sql` are without them. */
  readonly narrowing?: Narrowing;
  /** Set on the last step of a question that took several. */
  readonly journey?: Journey;
}

export interface AskOptions extends RunOptions {
  readonly rowCap?: number;
  /** Goes straight to the last rung, where a model writes the SQL. */
  readonly generate?: boolean;
  /** The question began with "Using SQL". */
  readonly asksForSql?: boolean;
  /** Definitions in prose that come with the question, for a local model. */
  readonly definitions?: readonly string[];
  /** The one analysis that may answer. */
  readonly analysis?: string;
  /** The one specialist that may answer. */
  readonly specialist?: string;
  /** Runs a pinned question as of the day of its pin. */
  readonly asPinned?: boolean;
}

export interface AgentContext extends AskOptions {
  readonly database: Database;
  readonly knowledge: Knowledge;
  readonly clock: Clock;
  /** The conversation so far, oldest first. */
  readonly turns: readonly Turn[];
  /** A whole question that came after the last turn, and got no answer. */
  readonly unanswered?: string;
  /** For a step: the whole question, and what an earlier step found. */
  readonly partOf?: string;
  readonly narrowing?: Narrowing;
  readonly verified?: VerifiedIndex;
  /** The notebook's pins, and the name by which they know this data. */
  readonly pins?: { readonly data: string; readonly byKey: ReadonlyMap<string, Pin> };
  /** True when a model's SQL must wait for a person. */
  readonly requireApproval?: boolean;
  readonly prose: 'auto' | 'template' | 'model';
  /** The most of a result that a local model is shown. */
  readonly proseLimits: { readonly rows: number; readonly columns: number };
  readonly boundary: Boundary;
  /** The local model, never a cloud one. Called only when no rule will do. */
  openModel(): Promise<OpenedModel>;
  /** The cloud model that is chosen, or why it cannot be used. Nothing if none is chosen. */
  openCloud(): Promise<CloudModel | Problem | undefined>;
  search(query: SearchQuery): Promise<Found>;
  /** Throws if no data is connected, which only a question for the web can do without. */
  requireData(): Promise<unknown>;
}
