import { Cell } from '@jupyterlab/cells';
import type { NotebookPanel } from '@jupyterlab/notebook';
import { Signal } from '@lumino/signaling';
import type { Widget } from '@lumino/widgets';
import { cardHost } from '../card/card-host.js';
import { outputOf, type Channel } from '../kernel/channel.js';
import { problemAnswer } from '../protocol.js';
import type { CardHost } from '../tokens.js';
import { askSource, insertCell } from './cells.js';

export interface NotebookLink {
  readonly panel: NotebookPanel;
  readonly channel: Channel;
}

export function cellOf(widget: Widget | null): Cell | undefined {
  return widget instanceof Cell ? widget : widget ? cellOf(widget.parent) : undefined;
}

export function cellHost({ panel, channel }: NotebookLink, output: Widget): CardHost {
  const insert: CardHost['insertCell'] = (source, { run } = {}) => {
    const { widgets, activeCellIndex } = panel.content;
    const cell = cellOf(output);
    const at = cell && widgets.includes(cell) ? widgets.indexOf(cell) : activeCellIndex;
    return insertCell(panel, source, { at: at + 1, run });
  };
  return cardHost(channel, {
    place: 'cell',
    ask: (question) => void insert(askSource(question), { run: true }),
    insertCell: insert,
    insertAnswer: () => Promise.resolve(),
  });
}

/** For an output outside any notebook, as in a console. */
export function detachedHost(): CardHost {
  const answer = problemAnswer({
    code: 'not-connected',
    cause: 'This output is not in a notebook.',
    remedy: 'Ask the question in a notebook or in the sidebar.',
  });
  return {
    place: 'cell',
    hasKernel: false,
    changed: new Signal({}),
    run: () => Promise.resolve(answer),
    show: () => Promise.resolve(outputOf({ answer })),
    ask: () => undefined,
    insertCell: () => Promise.resolve(),
    insertAnswer: () => Promise.resolve(),
    showModels: () => undefined,
  };
}
