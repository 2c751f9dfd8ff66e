import type { DateRange, Grounding } from '../grounding/index.js';
import type { GuardedQuery } from '../guard/index.js';
import type { LanguageModel, OpenedModel } from '../models/index.js';
import {
  createAnswer,
  type Answer,
  type Problem,
  type Table,
  type Trust,
} from '../protocol/index.js';
import type { CompiledColumn, Filter, MetricQuery } from '../semantic/index.js';
import { CloudTier } from './cloud/cloud-tier.js';
import type { AgentContext, Turn } from './context.js';
import type { Itinerary, Narrowing } from './multi-step/itinerary.js';
import { definitionsFor } from './prose-definitions.js';
import type { NamedAnalysis, Recalled } from './recall/saved-query.js';
import type { Mismatch } from './reconcile/facts.js';
import type { Request } from './resolver/request.js';
import type { Crew } from './supervisor/team.js';

/** SQL that may answer the question. */
export interface Candidate {
  readonly sql: string;
  readonly trust: Trust;
  readonly plan?: MetricQuery;
  readonly request?: Request;
  /** Set when an analysis works on the plan. It writes its own SQL, so `sql` is empty. */
  readonly analysis?: NamedAnalysis;
  readonly wording?: string;
  readonly ranges?: readonly DateRange[];
  readonly columns?: readonly CompiledColumn[];
  readonly period?: DateRange;
  /** Which prompt a model wrote it from. Absent when no model did. */
  readonly prompt?: 'plan' | 'first' | 'repair' | 'afresh';
  /** How many faults of the model's were put right by rule. */
  readonly mends?: number;
  readonly notices?: readonly string[];
  readonly approval?: Turn['approval'];
  /** Set for a pinned or verified query, which is run as it is or not at all. */
  readonly recalled?: Recalled;
  /** True for a plan that a person wrote, whose values no index has vouched for. */
  readonly isTyped?: boolean;
}

/** A candidate that was not accepted, and why. */
export interface Attempt {
  readonly candidate: Candidate;
  /** What the guard or the database said of it. */
  readonly error?: string;
  readonly refusal?: Problem;
  readonly mismatches: readonly Mismatch[];
}

/**
 * One question under way. It holds what is too large or too private for the graph's state, which
 * may be saved: rows, and links into the catalog.
 */
export class Inquiry {
  readonly notices: string[] = [];
  readonly routineNotices: string[] = [];
  /** Notices that stay true of the query, and so go into its pin. */
  readonly caveats: string[] = [];
  readonly timings: Record<string, number> = {};
  readonly queries = new Map<string, GuardedQuery>();
  readonly results = new Map<string, Table>();
  grounding: Grounding;
  /** The turn that this question follows up, if it does. */
  earlier: Turn | undefined;
  /** True for words such as "in the West", which follow up only if they name no figure. */
  mayFollowUp = false;
  /** True if the words lean on an earlier question, whether or not there was one. */
  isFollowUp = false;
  /** True once its day has been changed from the session's. */
  isBackdated = false;
  /** Why the words alone rule an answer out. Only a verified query overrides it. */
  objection: Problem | undefined;
  /** Why the compiler would not write SQL for a question that was understood. */
  obstacle: Problem | undefined;
  /** The model that had a hand in the answer. */
  usedModel: Pick<LanguageModel, 'identity' | 'isSmall'> | undefined;
  readonly tier = new CloudTier(this);
  /** The specialists who answer. Empty once it is known that none does. */
  crew: Crew | undefined;
  /** True once the supervisor has had its say, and once a model has been asked for steps. */
  isSupervised = false;
  isPlanned = false;
  /** Set if the question takes several steps, which then answer it. */
  itinerary: Itinerary | undefined;
  /** The findings that the query runs within, and the query without them. */
  narrowed: { narrowing: Narrowing; plain: Partial<Candidate> } | undefined;
  /** The segment that an analysis singled out. */
  focus: readonly Filter[] | undefined;
  outcome: { answer: Answer; turn?: Turn } | undefined;
  #opened: OpenedModel | undefined;
  #proseDefinitions: string[] | undefined;

  constructor(
    readonly question: string,
    /** Its day changes when a question is replayed as of its pin. */
    public context: AgentContext,
  ) {
    this.grounding = { question, words: [], mentions: [], corrections: [] };
  }

  /** The definitions in prose that bear on the question, once it is grounded. */
  get proseDefinitions(): string[] {
    return (this.#proseDefinitions ??= definitionsFor(this.grounding, this.context.definitions));
  }

  step(label: string, detail?: string): void {
    this.context.onEvent?.({ kind: 'step', label, detail });
  }

  notice(text: string): void {
    if (!this.notices.includes(text)) this.notices.push(text);
  }

  /** A notice that warns of nothing. */
  mention(text: string): void {
    this.notice(text);
    this.routineNotices.push(text);
  }

  /** The SQL is a person's now, and no longer the model's. */
  disown(): void {
    this.usedModel = undefined;
    this.notice('A person edited this SQL before it ran. It was not checked against the question.');
  }

  queryOf({ sql }: Candidate): GuardedQuery {
    const query = this.queries.get(sql);
    if (!query) throw new Error('The candidate has not passed the guard');
    return query;
  }

  resultOf({ sql }: Candidate): Table {
    const table = this.results.get(sql);
    if (!table) throw new Error('The candidate has not been run');
    return table;
  }

  async openModel(): Promise<OpenedModel> {
    this.#opened ??= await this.context.openModel();
    if (this.#opened.model) for (const notice of this.#opened.notices) this.notice(notice);
    return this.#opened;
  }

  /** Fills in what every answer to this question carries. */
  complete(answer: Answer): Answer {
    const specialists = answer.sql === null ? [] : (this.crew ?? []).map(({ name }) => name);
    return {
      ...answer,
      ...(specialists.length > 0 && { specialists }),
      question: this.question,
      model: this.usedModel?.identity ?? null,
      sent: [...this.context.boundary.receipt.sent],
      notices: [...new Set([...answer.notices, ...this.notices])],
      routineNotices: [...(answer.routineNotices ?? []), ...this.routineNotices],
      timings: { ...answer.timings, ...this.timings },
    };
  }

  follow(itinerary: Itinerary): { next: 'end' } {
    this.itinerary = itinerary;
    return this.finish(createAnswer({}));
  }

  finish(answer: Answer, turn?: Turn): { next: 'end' } {
    this.outcome = { answer, turn };
    return { next: 'end' };
  }
}
