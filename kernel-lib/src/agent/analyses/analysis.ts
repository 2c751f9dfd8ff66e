import type { z } from 'zod';
import type { DateRange, Grounding } from '../../grounding/index.js';
import type { Answer, Table } from '../../protocol/index.js';
import type {
  CompiledQuery,
  Filter,
  Grain,
  MetricQuery,
  SemanticModel,
} from '../../semantic/index.js';
import type { AgentContext, Turn } from '../context.js';
import type { Request } from '../resolver/request.js';

/** What an analysis is to work on. A pin stores the plan and the settings. */
export interface Brief<Settings> {
  /** Holds every stored value and period, so that a pin can hide the one and move the other. */
  readonly plan: MetricQuery;
  /** Names, numbers and flags alone. */
  readonly settings: Settings;
  /** The periods in the plan that words named, the main one first. */
  readonly ranges: readonly DateRange[];
}

export interface PlainReading {
  readonly plan: MetricQuery;
  readonly request: Request;
  readonly ranges: readonly DateRange[];
}

/** A question, for an analysis to read. */
export interface Wording {
  readonly question: string;
  readonly grounding: Grounding;
  readonly context: AgentContext;
  /** The answer before it, if there is one: a bare "why?" is about that. */
  readonly latest: Turn | undefined;
  /** Reads the words that are left by the rules of any question. Throws `Declined` on a tie. */
  resolve(words: string): Promise<PlainReading | undefined>;
  /** Says that the brief rests on `latest`, so that its pin belongs to that conversation. */
  followUp(): void;
}

/** The only way from an analysis to the data. Each query passes the guard, and is shown as a step. */
export interface Desk {
  readonly context: AgentContext;
  /** Throws `Declined` if the compiler will not vouch for the plan. */
  compile(plan: MetricQuery): CompiledQuery;
  /** Throws `Declined` if the query is refused, or has more rows than `rowCap` and must be whole. */
  query(label: string, query: MetricQuery | string, options?: QueryOptions): Promise<Table>;
  notice(text: string): void;
}

export interface QueryOptions {
  /** Default: 100,000, or the session's row cap with `mayBeCut`. */
  readonly rowCap?: number;
  /** True for rows that are only shown, and that nothing is worked out from. */
  readonly mayBeCut?: boolean;
  /** The answer's own SQL. Default: the last query. */
  readonly isMain?: boolean;
  /** For a metric query with members that the project's model lacks. */
  readonly model?: SemanticModel;
}

export type Findings = Table &
  Pick<Answer, 'text' | 'chart' | 'reading' | 'choices' | 'figures'> & {
    /** The segment that it singles out, if any, which a later step of the question may be about. */
    readonly focus?: readonly Filter[];
  };

/** A typed analysis: it reads its own wording by rule, and works out its figures by SQL and code. */
export interface Analysis<Settings = unknown> {
  /** Must also take the text that a YAML file gives for a number or a flag. */
  readonly settings: z.ZodType<Settings>;
  /** Nothing if the words ask for something else. It must account for every word. */
  read(wording: Wording): Promise<Brief<Settings> | undefined>;
  run(brief: Brief<Settings>, desk: Desk): Promise<Findings>;
  /** Words that ask it of the answer before. A follow-up adds to them where it has no others. */
  readonly again?: string;
  /** For "and the month before?", where the periods need not be in the plan. */
  stepBack?(settings: Settings, step: Grain): Settings;
}
