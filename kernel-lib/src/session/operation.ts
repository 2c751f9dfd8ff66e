import { z } from 'zod';
import type { Receipt } from '../egress/index.js';
import type { Answer, RunOptions } from '../protocol/index.js';
import { parseInput } from './parse-input.js';
import type { OperationName, OperationSummary, Session } from './session.js';
import type { Workspace } from './workspace.js';

export interface OperationRun extends RunOptions {
  /** Whatever it lists ends up on the answer, however the operation ends. */
  readonly receipt: Receipt;
  /** Audits an act that cannot be taken back, before it is done. Throws `audit-failed`. */
  readonly recordAhead?: (act: string, sentTo: string[]) => Promise<void>;
  /** For checking the names in a project's files. */
  readonly operationNames?: readonly string[];
  /** For an operation that runs others, in a session of their own. */
  readonly sessionOn?: (workspace: Workspace) => Session;
}

/** Declared once; magics, helpers and commands all derive from it. */
export interface Operation<Input extends z.ZodObject = z.ZodObject> {
  readonly summary: string;
  readonly example: string;
  /** Each described string, number or boolean becomes an option. */
  readonly input: Input;
  /** The input that takes the free text: as typed for a string, as words for an array. */
  readonly argument: string;
  readonly permission: 'query' | 'browse' | 'configure';
  /**
   * Without this, no server runs it. Set it only if the operation reads data through the session's
   * own connection, changes nothing that users share, and lets no input name a file.
   */
  readonly served?: boolean;
  readonly queries?: boolean;
  readonly sessionOnly?: boolean;
  readonly commandOnly?: boolean;
  readonly commOnly?: boolean;
  /** Throws what `handle` would, as far as that is known with no data opened and nothing written. */
  checkAhead?(workspace: Workspace, input: z.output<Input>): Promise<void>;
  handle(workspace: Workspace, input: z.output<Input>, options: OperationRun): Promise<Answer>;
}

export function defineOperation<Input extends z.ZodObject>(
  operation: Operation<Input>,
): Operation<Input> {
  return operation;
}

/** Throws a `usage` error, with the operation's example, if the input does not fit. */
export function inputFor(operation: Operation, given: unknown): Record<string, unknown> {
  return parseInput(operation.input, given, `For example: ${operation.example}`);
}

export const rowCapOption = z.int().positive().optional().describe('The most rows to return');

const flagOf = (key: string) => `--${key.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

export function summarise(name: OperationName, operation: Operation): OperationSummary {
  const fields = Object.entries<z.ZodType>(operation.input.shape).map(([key, field]) => ({
    key,
    summary: field.description,
    required: !(field instanceof z.ZodOptional),
    type: (field instanceof z.ZodOptional ? field.unwrap() : field)._zod.def.type,
  }));
  for (const field of fields) if (field.type === 'enum') field.type = 'string';
  const argument = fields.find(({ key }) => key === operation.argument);
  return {
    name,
    summary: operation.summary,
    example: operation.example,
    argument: {
      key: operation.argument,
      form: argument?.type === 'array' ? 'words' : 'text',
      required: argument?.required ?? false,
    },
    options: fields.flatMap(({ key, type, summary }) =>
      key !== operation.argument &&
      summary !== undefined &&
      (type === 'string' || type === 'number' || type === 'boolean')
        ? [{ key, flag: flagOf(key), type, summary }]
        : [],
    ),
    queries: operation.queries ?? false,
    sessionOnly: operation.sessionOnly ?? false,
    commandOnly: operation.commandOnly ?? false,
    commOnly: operation.commOnly ?? false,
  };
}
