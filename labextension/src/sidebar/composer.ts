import { Widget } from '@lumino/widgets';
import { button, element } from '../element.js';
import type { OperationRunner } from '../tokens.js';
import { Completer } from './completer.js';

interface Actions {
  /** Gives false if the question cannot be asked now, so that it stays in the box. */
  readonly ask: (question: string) => boolean;
  readonly stop: () => void;
  readonly runner: () => OperationRunner | undefined;
  readonly lastQuestion: () => string | undefined;
}

/** The question box, with Ask and Stop. */
export class Composer extends Widget {
  readonly #box = element('textarea', {
    'aria-label': 'Question',
    placeholder: 'Ask about your data',
    rows: '2',
    dir: 'auto',
    autocomplete: 'off',
  });
  readonly #button: HTMLButtonElement;
  readonly #completer: Completer;
  #isAsking = false;

  constructor(private readonly actions: Actions) {
    super();
    this.addClass('abx-composer');
    this.#completer = new Completer(this.#box, actions.runner);
    // One button for both, so that the keyboard's focus is never lost.
    this.#button = button('Ask', 'main', () => (this.#isAsking ? actions.stop() : this.#submit()));
    this.node.append(this.#completer.list, this.#box, this.#button);
    this.#box.addEventListener('keydown', (event) => {
      if (event.isComposing || !(this.#completer.handle(event) || this.#handle(event))) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  get text(): string {
    return this.#box.value;
  }

  setState({ isAsking, canAsk }: { isAsking: boolean; canAsk: boolean }): void {
    this.#isAsking = isAsking;
    this.#button.textContent = isAsking ? 'Stop' : 'Ask';
    this.#button.title = isAsking ? 'Stop (Esc)' : 'Ask (Enter)';
    this.#button.disabled = !isAsking && !canAsk;
    this.#button.classList.toggle('jp-mod-warn', isAsking);
    this.#button.classList.toggle('jp-mod-accept', !isAsking);
  }

  focus(text?: string): void {
    if (text !== undefined) this.#box.value = text;
    this.#box.focus();
  }

  #handle({ key, shiftKey }: KeyboardEvent): boolean {
    const last = this.actions.lastQuestion();
    if (key === 'Enter' && !shiftKey) this.#submit();
    else if (key === 'Escape' && this.#isAsking) this.actions.stop();
    else if (key === 'ArrowUp' && this.#box.value === '' && last) this.#box.value = last;
    else return false;
    return true;
  }

  #submit(): void {
    this.#completer.close();
    if (this.#box.value.trim() && this.actions.ask(this.#box.value)) this.#box.value = '';
  }
}
