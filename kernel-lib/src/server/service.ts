import type { HttpBindings } from '@hono/node-server';
import type { Context, Hono } from 'hono';
import type { Principal } from '../identity/index.js';
import type { Answer, ProblemCode, RunOptions, Status } from '../protocol/index.js';
import type { Host, OperationName } from '../session/index.js';
import type { Authority } from './auth/authority.js';
import type { Throttle } from './auth/throttle.js';
import type { Runs } from './runs/runs.js';
import type { SentResults } from './runs/sent-results.js';
import type { Threads } from './runs/threads.js';
import type { Settings } from './settings.js';

export interface Caller {
  readonly principal: Principal;
  readonly token: string;
  /** In seconds since 1970. */
  readonly expiresAt: number;
}

export interface AppEnv {
  Bindings: HttpBindings;
  Variables: { caller: Caller };
}
export type App = Hono<AppEnv>;
export type RequestContext = Context<AppEnv>;

export interface Call {
  /** Without one, nothing is remembered. */
  readonly thread?: string | undefined;
  readonly operation: OperationName;
  readonly input: Readonly<Record<string, unknown>>;
  readonly results?: SentResults | undefined;
}

/** What the audit log is told of something that reaches no session. */
export interface ServerEvent {
  readonly operation: string;
  readonly user?: string | undefined;
  readonly principal?: string | undefined;
  readonly role?: string | undefined;
  readonly status: Status;
  readonly code?: ProblemCode | undefined;
  readonly address?: string | undefined;
  readonly via?: string | undefined;
  readonly traceparent?: string | undefined;
}

/** All that the routes share. */
export interface Service {
  readonly settings: Settings;
  readonly host: Host;
  readonly authority: Authority;
  readonly throttle: Throttle;
  readonly threads: Threads;
  readonly runs: Runs;
  /** Runs an operation in the user's own session for the thread, within the server's limits. */
  run(principal: Principal, call: Call, options?: RunOptions): Promise<Answer>;
  /** Throws if it cannot be written. */
  record(event: ServerEvent): Promise<void>;
  /** The same, for a request that this error ends. */
  recordProblem(
    error: unknown,
    event: Omit<ServerEvent, 'status' | 'code'> & { readonly status?: Status },
  ): Promise<void>;
  /** Throws if the conversations cannot be reached. */
  checkHealth(): Promise<void>;
  /** Cancels all work, and takes no more. */
  stop(): Promise<void>;
  close(): Promise<void>;
}
