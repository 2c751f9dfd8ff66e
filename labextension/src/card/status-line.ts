import { element, message } from '../element.js';
import { showControls } from '../protocol.js';

/** Where the card says what an action is doing, or asks about it. */
export class StatusLine {
  readonly node = element('div', { class: 'ab-status', role: 'status' });
  #dismiss: (() => void) | undefined;

  say(text: string, tone: 'plain' | 'warning' = 'plain', ...controls: HTMLElement[]): void {
    this.#dismiss?.();
    this.node.dataset.tone = tone;
    const words = text && element('span', { dir: 'auto' }, ...message(showControls(text, true)));
    this.node.replaceChildren(...(words ? [words] : []), ...controls);
  }

  working(text: string, stop: () => void): void {
    const words = this.node.querySelector('.ab-stop')?.previousElementSibling;
    if (words) words.textContent = text;
    else this.say(text, 'plain', control('Stop', stop, 'ab-stop'));
  }

  /** Gives the field's text, or '' where there is no field, once the reader has agreed. */
  confirm(text: string, agree: string, field?: { label: string; value: string }) {
    const input =
      field && element('input', { 'aria-label': field.label, value: field.value, dir: 'auto' });
    const opener = document.activeElement;
    return new Promise<string | undefined>((resolve) => {
      const finish = (reply?: string) => {
        resolve(reply);
        this.say('');
        if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
      };
      const yes = control(agree, () => finish(input?.value ?? ''));
      input?.addEventListener('keydown', (event) => {
        if (event.key !== 'Enter' || event.isComposing) return;
        event.preventDefault();
        yes.click();
      });
      this.say(
        text,
        input ? 'plain' : 'warning',
        ...(input ? [input] : []),
        yes,
        control('Cancel', finish),
      );
      this.#dismiss = () => resolve(undefined);
      (input ?? yes).focus();
    });
  }
}

function control(label: string, act: () => void, name = ''): HTMLButtonElement {
  const button = element('button', { type: 'button', class: name }, label);
  button.addEventListener('click', () => act());
  return button;
}
