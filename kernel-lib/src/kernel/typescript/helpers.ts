import { inspect } from 'node:util';
import type { Answer } from '../../protocol/index.js';
import { renderAnswer, renderPlot, type PlotOptions } from '../../render/index.js';
import type { Cell } from '../cell/cell.js';
import { interrupted, NoAnswerError } from '../cell/errors.js';
import { LiveOutput } from '../cell/live-output.js';
import { redactUrls } from '../cell/redact-urls.js';
import type { Command } from '../magics/commands.js';
import type { Surroundings } from '../notebook.js';
import type { Operations, Outcome } from '../results/operations.js';
import type { Result } from '../results/result.js';
import type { Variables } from '../results/variables.js';
import type { Content } from '../wire/message.js';
import { helperInput, helperName } from './helper-calls.js';
import { toTable } from './to-table.js';

export interface HelperScope extends Surroundings {
  readonly operations: Operations;
  readonly variables: Variables;
}

/** What the helpers have done in code that is still running. */
interface Activity {
  /** One output for all calls, so that a loop of queries leaves no trail. */
  readonly live: LiveOutput;
  /** Notices that no card has shown yet, such as that rows were cut off. */
  readonly notices: Set<string>;
  /** Results with a red check that no card has shown yet. A scheduled run must not miss one. */
  readonly red: Set<Answer>;
  calls: number;
}

/** The global functions of a TypeScript cell. */
export class Helpers {
  readonly #scope: HelperScope;
  readonly #activity = new WeakMap<Cell, Activity>();
  readonly #calls = new WeakSet();

  constructor(scope: HelperScope) {
    this.#scope = scope;
  }

  globals(): Record<string, unknown> {
    const { operations, stdin, caller } = this.#scope;
    const helperOf =
      (command: Command) =>
      (...args: unknown[]) => {
        const call = this.#call(command, args);
        this.#calls.add(call);
        return call;
      };
    return {
      ...Object.fromEntries(operations.commands.map((each) => [helperName(each), helperOf(each)])),
      plot: (data: unknown, options?: PlotOptions) =>
        caller()?.display(renderPlot(toTable(data), options)),
      display: (value: unknown) => caller()?.display(this.render(value)),
      clearOutput: ({ wait = false } = {}) => caller()?.clear(wait),
      input: (prompt = '', { password = false } = {}) => stdin.read(this.#cell(), prompt, password),
    };
  }

  /** True for the promise of a helper that was called without `await`. */
  isCall(value: unknown): boolean {
    return this.#calls.has(value as object);
  }

  render(value: unknown): Content {
    const outcome = this.#shown(value);
    if (outcome) return renderAnswer(outcome.answer, { chart: outcome.command.queries });
    return { 'text/plain': redactUrls(inspect(value, { depth: 4 })) };
  }

  /** Runs a cell's code, then shows the value that `work` returns, if any. */
  async during(cell: Cell, work: () => Promise<unknown>): Promise<void> {
    const live = new LiveOutput(cell);
    const activity: Activity = { live, notices: new Set(), red: new Set(), calls: 0 };
    this.#activity.set(cell, activity);
    try {
      const value = await work();
      const outcome = this.#shown(value);
      if (outcome)
        activity.live.finish(outcome.answer, { chart: outcome.command.queries, last: true });
      else if (value !== undefined) {
        activity.live.remove();
        cell.result(this.render(value));
      }
    } finally {
      this.#activity.delete(cell);
      activity.live.remove();
      for (const answer of activity.red) cell.display(renderAnswer(answer, { chart: false }));
      for (const notice of activity.notices) cell.print('stderr', `${notice}\n`);
    }
  }

  #shown(value: unknown): Outcome | undefined {
    const outcome = this.#scope.operations.outcomeOf(value);
    const notices = this.#activity.get(this.#cell())?.notices;
    for (const notice of outcome?.answer.notices ?? []) notices?.delete(notice);
    if (outcome) this.#activity.get(this.#cell())?.red.delete(outcome.answer);
    return outcome;
  }

  async #call(command: Command, args: readonly unknown[]): Promise<Result> {
    const { operations, variables, approver } = this.#scope;
    const cell = this.#cell();
    const input = helperInput(command, args);
    await variables.settle(cell, { midway: true });
    const activity = this.#activity.get(cell);
    const onEvent = activity?.live.follow(`Running ${command.name}()`, command.queries);
    if (activity) activity.calls++;
    const answer = await operations
      .run(command, input, {
        signal: cell.signal,
        onEvent,
        approve: activity && approver.of(cell, activity.live),
        askSecret: approver.secretsOf(cell),
      })
      .finally(() => {
        if (activity && --activity.calls === 0) activity.live.pause();
      });
    if (answer.status === 'cancelled')
      throw (cell.signal.reason as Error | undefined) ?? interrupted();
    if (answer.status !== 'answered') throw new NoAnswerError(answer);
    if (answer.verdict === 'red') activity?.red.add(answer);
    for (const notice of answer.notices) {
      const notices = this.#activity.get(cell)?.notices;
      if (notices) notices.add(notice);
      else cell.print('stderr', `${notice}\n`);
    }
    return operations.toResult({ answer, command });
  }

  #cell(): Cell {
    const cell = this.#scope.caller();
    if (!cell) throw new Error('A helper was called before any cell ran.');
    return cell;
  }
}
