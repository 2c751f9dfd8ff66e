import { modelLabel, OUTPUT_VERSION } from '../../../../kernel-lib/src/protocol/index.js';
import { button, element, message } from '../../../../labextension/src/element.js';
import { openMenu } from './menu.js';
import { RecordedCard } from './recorded-card.js';

const [LONGEST_STEP_MS, LONGEST_RUN_MS] = [900, 4500];

/** Plays one scene as the sidebar shows it: the steps, and then the card. */
export class Stage {
  #scene;
  #card;
  #timer;
  /** The step in view, while the scene plays. */
  #step;
  #reports = element('div', { class: 'abx-chips' });
  #control = button('Stop', 'plain', () => (this.#step ? this.stop() : this.#play()));

  constructor(place, scene) {
    this.#scene = scene;
    const showModels = (anchor) =>
      openMenu(anchor, 'Models', [element('p', {}, ...message(scene.models.text))]);
    this.#card = new RecordedCard(scene, showModels);
    const label = modelLabel(scene.models.model);
    const pill = element('button', { type: 'button', 'aria-haspopup': 'dialog' }, label);
    pill.addEventListener('click', () => showModels(pill));
    const name = [`semantic/${scene.project}`, scene.as && `as ${scene.as}`, `on ${scene.today}`];
    place.replaceChildren(
      element(
        'header',
        {},
        element('span', {}, name.filter(Boolean).join(' ')),
        element('div', { class: 'abx-model lm-Widget' }, pill),
        this.#control,
      ),
      element('h3', { class: 'abx-question' }, scene.question),
      this.#reports,
      this.#card.node,
    );
    this.#play();
  }

  /** Shows what the real run gave when it was stopped at this step. */
  stop() {
    if (this.#step) this.#finish(this.#step.stopped);
  }

  dispose() {
    clearTimeout(this.#timer);
    this.#card.dispose();
  }

  #play(at = 0) {
    const { steps, output, report } = this.#scene;
    this.#step = steps[at];
    if (!this.#step) {
      this.#finish(output);
      if (report) this.#reports.append(button('Open the Action Plan', 'chip', () => open(report)));
      return;
    }
    this.#control.textContent = 'Stop';
    this.#reports.replaceChildren();
    this.#card.show({ version: OUTPUT_VERSION, kind: 'progress', steps: steps.slice(0, at + 1) });
    const wait = Math.min(LONGEST_STEP_MS, LONGEST_RUN_MS / steps.length);
    this.#timer = setTimeout(() => this.#play(at + 1), wait);
  }

  #finish(output) {
    clearTimeout(this.#timer);
    this.#step = undefined;
    this.#control.textContent = 'Run again';
    this.#card.show(output);
  }
}

function open(report) {
  const dialog = element(
    'dialog',
    { 'aria-label': 'Action Plan', closedby: 'any' },
    button('Close', 'plain', () => dialog.close()),
    element('iframe', { title: 'Action Plan', sandbox: '', srcdoc: report }),
  );
  dialog.addEventListener('close', () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}
