import type { IThemeManager } from '@jupyterlab/apputils';
import { PathExt } from '@jupyterlab/coreutils';
import { Panel, Widget } from '@lumino/widgets';
import { AnswerCard } from '../card/answer-card.js';
import { RunControls } from '../controls/run-controls.js';
import { button, element, message } from '../element.js';
import { cardHost } from '../card/card-host.js';
import type { Output } from '../protocol.js';
import type { CardHost } from '../tokens.js';
import type { Conversation, Entry } from './conversation.js';
import { FULL_ANALYSIS, reportButtons } from './full-analysis.js';
import type { NotebookWriter } from './notebook-writer.js';

export interface EntryParts {
  readonly themes: IThemeManager | null;
  readonly writer: NotebookWriter;
  readonly ask: (question: string) => void;
}

/** A question with its card, or a note. */
export class EntryView extends Panel {
  readonly #card: AnswerCard | undefined;
  readonly #controls: RunControls;
  readonly #reports = new Widget();
  readonly #reportButtons: (output: Output | undefined) => HTMLElement[];
  #shown: Output | undefined;

  constructor(
    private readonly entry: Entry,
    conversation: Conversation,
    parts: EntryParts,
  ) {
    super();
    const { question, note = '' } = entry;
    this.addClass('abx-entry');
    const title = question === FULL_ANALYSIS ? 'Full Analysis' : question;
    const heading = title
      ? element('h3', { class: 'abx-question', dir: 'auto' }, title)
      : element('p', { class: 'abx-note' }, ...message(note));
    this.addWidget(new Widget({ node: heading }));
    const folder = PathExt.dirname(conversation.panel?.context.path ?? '');
    this.#reportButtons = (output) =>
      reportButtons(output, folder, (path) => parts.writer.openFile(path));
    if (question === FULL_ANALYSIS) this.addWidget(this.#reports);
    if (entry.output) {
      this.#card = new AnswerCard(parts.themes, hostOf(entry, conversation, parts));
      this.addWidget(this.#card);
    } else if (question) {
      const again = button('Too large to keep. Ask again', 'chip', () => parts.ask(question));
      this.addWidget(new Widget({ node: again }));
    }
    this.addWidget((this.#controls = new RunControls((each) => conversation.channel.send(each))));
  }

  /** Gives an approval's form if it has just appeared. */
  refresh(): HTMLElement | undefined {
    const { output, approval } = this.entry;
    if (output && output !== this.#shown) {
      this.#card?.showOutput(output);
      this.#reports.node.replaceChildren(...this.#reportButtons(output));
    }
    this.#shown = output;
    return this.#controls.showApproval(approval);
  }
}

function hostOf(entry: Entry, conversation: Conversation, { writer, ask }: EntryParts): CardHost {
  return cardHost(conversation.channel, {
    place: 'sidebar',
    ask,
    insertCell: (source, options) => writer.insertCell(conversation, entry, source, options?.run),
    insertAnswer: () => writer.insertAnswer(conversation, entry),
  });
}
