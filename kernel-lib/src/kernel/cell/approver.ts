import pLimit from 'p-limit';
import type { ApprovalRequest, Decision, RunOptions } from '../../protocol/index.js';
import type { Comms } from '../comm/comms.js';
import type { Cell } from './cell.js';
import type { LiveOutput } from './live-output.js';
import type { Stdin } from './stdin.js';

/** Puts a model's SQL to the person who ran a cell: with buttons if they have the extension. */
export class Approver {
  /** A cell may ask several questions at once, and has room for one approval. */
  readonly #inTurn = pLimit(1);

  constructor(
    private readonly comms: Comms,
    private readonly stdin: Stdin,
  ) {}

  /** None where nobody can answer, as under papermill, so that such a run never waits. */
  of(cell: Cell, live: LiveOutput): RunOptions['approve'] {
    const { allow_stdin: isAttended, silent } = cell.request.content;
    if (isAttended !== true || silent === true) return undefined;
    return (request) =>
      this.#inTurn(() =>
        this.comms.attends(cell) ? this.#offer(request, cell, live) : this.#prompt(request, cell),
      );
  }

  /** Through Jupyter's own prompt, whose reply is in no output and no history. */
  secretsOf(cell: Cell): RunOptions['askSecret'] {
    const { allow_stdin: isAttended, silent } = cell.request.content;
    if (isAttended !== true || silent === true) return undefined;
    return (prompt) => this.stdin.read(cell, prompt, true);
  }

  #offer(request: ApprovalRequest, cell: Cell, live: LiveOutput): Promise<Decision> {
    return this.comms.decisions
      .wait(request, cell.signal, (approval) => live.showApproval(approval))
      .finally(() => live.showApproval(undefined));
  }

  async #prompt({ sql, problem }: ApprovalRequest, cell: Cell): Promise<Decision> {
    const lines = [problem, sql, 'Type run, reject, or SQL to run in its place: '];
    const typed = (await this.stdin.read(cell, lines.filter(Boolean).join('\n'), false)).trim();
    if (/^(run|y|yes)$/i.test(typed)) return { kind: 'run' };
    return /\s/.test(typed) ? { kind: 'edit', sql: typed } : { kind: 'reject' };
  }
}
