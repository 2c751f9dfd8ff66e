// How a card reaches its kernel and its notebook. A cell's output and the sidebar both make their
// card with `new AnswerCard(themes, host)`.
//
// - `run` and `show` call any operation in session/operations by name. One that sets
//   `commOnly: true` gets no magic, helper or command.
// - A reply of any size arrives whole, with any field that the operation adds to its answer.
// - An operation hands over a file with `onEvent({ kind: 'bytes', bytes })`, as often as it likes.
//   The pieces travel as binary buffers, and reach `onBytes` in order.
// - The card shows an answer's `choices` as buttons that call `ask`, and its model pill as a button
//   that calls `showModels`. Stop and approval are drawn beneath the card, not by it.
import type { ISignal } from '@lumino/signaling';
import type { Answer, Output, RunEvent } from './protocol.js';

export interface CallOptions {
  /** Stops the operation in the kernel. The call then ends with the status `cancelled`. */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: RunEvent) => void;
  readonly onBytes?: (bytes: Uint8Array<ArrayBuffer>) => void;
}

export type Input = Readonly<Record<string, unknown>>;

/** Neither call rejects: a kernel that is absent, dies or restarts gives a failed answer. */
export interface OperationRunner {
  /** Gives the operation's answer, with all its rows. */
  run(operation: string, input: Input, options?: CallOptions): Promise<Answer>;
  /** Gives what a cell would show of the answer: the card's data, with a chart if it is a query. */
  show(operation: string, input: Input, options?: CallOptions): Promise<Output>;
}

export interface CardHost extends OperationRunner {
  readonly place: 'cell' | 'sidebar';
  /** Whether an Askbook kernel is there to run operations. */
  readonly hasKernel: boolean;
  /** Emitted when `hasKernel` may have changed. */
  readonly changed: ISignal<unknown, void>;
  /** Asks a question where the card is: in a new cell below it, or in the sidebar. */
  ask(question: string): void;
  /** Adds a code cell below the card's cell, or the active one. Makes a notebook if none is open. */
  insertCell(source: string, options?: { readonly run?: boolean }): Promise<void>;
  /** In the sidebar: adds the card's question to the notebook, pinned so that it replays. */
  insertAnswer(): Promise<void>;
  /** Opens the list of models beneath an element. */
  showModels(anchor: HTMLElement): void;
}
