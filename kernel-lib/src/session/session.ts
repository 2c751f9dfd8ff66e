import type { z } from 'zod';
import type { Principal } from '../identity/index.js';
import type { Answer, RunOptions, Table } from '../protocol/index.js';
import type { operations } from './operations/index.js';

export interface SessionOptions {
  /** Where relative paths start, and the search for a project. Default: the working folder. */
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly project?: string;
  readonly db?: readonly string[];
  readonly model?: string;
  readonly today?: string;
  /** A user of the project's policies. With neither this nor `principal`, it is the owner's. */
  readonly as?: string;
  readonly principal?: Principal;
  /** Set by `openHost`: users' sessions will read this data. */
  readonly isHost?: boolean;
  /** Takes a line of JSON for each operation. */
  readonly log?: (line: string) => void;
  readonly rowCap?: number;
  readonly timeoutSeconds?: number;
  /** Set by a caller that runs one operation and closes the session. */
  readonly once?: boolean;
  /** Set by a long-lived caller: DuckDB then loads at once, and `connect` reads the schema ahead. */
  readonly readAhead?: boolean;
  /** Set by the kernel: answers are then pinned in this folder, and replayed from it. */
  readonly notebookFolder?: string;
}

export type OperationName = keyof typeof operations;

export type OperationInputs = {
  [Name in OperationName]: z.input<(typeof operations)[Name]['input']>;
};

/** What a magic, helper or command needs to know to offer an operation. */
export interface OperationSummary {
  readonly name: OperationName;
  readonly summary: string;
  readonly example: string;
  /** The input that takes the free text. `words` splits it as a shell would; `text` takes it as typed. */
  readonly argument: {
    readonly key: string;
    readonly form: 'text' | 'words';
    readonly required: boolean;
  };
  /** Inputs given as options ahead of the free text. */
  readonly options: readonly {
    readonly key: string;
    /** Such as `--row-cap` for `rowCap`. */
    readonly flag: string;
    readonly type: 'string' | 'number' | 'boolean';
    readonly summary: string;
  }[];
  /** True when its rows are a query's result, which can be charted and bound to a variable. */
  readonly queries: boolean;
  /** True when it only changes the running session, so that it makes no sense as a command. */
  readonly sessionOnly?: boolean;
  /** True when it has no place in a notebook, and so no magic or helper. */
  readonly commandOnly?: boolean;
  /** True when it serves the JupyterLab extension alone, and so has no magic, helper or command. */
  readonly commOnly?: boolean;
}

export interface Session {
  readonly operations: readonly OperationSummary[];
  /** Never throws: refusals, faults and cancellation all come back as an answer's status. */
  run<Name extends OperationName>(
    name: Name,
    input: OperationInputs[Name],
    options?: RunOptions,
  ): Promise<Answer>;
  /** Lets later SQL read the result under this name. Throws `AskbookError` if a table has it. */
  bindResult(name: string, table: Table): Promise<void>;
  /** Stops SQL from reading a result that is stale. Does nothing if no result has the name. */
  unbindResult(name: string): Promise<void>;
  /** Tables and their columns, written as SQL needs them. Empty until something is connected. */
  names(): Promise<readonly { readonly table: string; readonly columns: readonly string[] }[]>;
  close(): Promise<void>;
}
