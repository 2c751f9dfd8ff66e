import {
  jpSearch,
  jpTreeItem,
  jpTreeView,
  provideJupyterDesignSystem,
} from '@jupyter/web-components';
import type { Search, TreeItem } from '@jupyter/web-components';
import { PanelWithToolbar } from '@jupyterlab/ui-components';
import { Signal } from '@lumino/signaling';
import { Widget } from '@lumino/widgets';
import { element } from '../element.js';
import type { Channel, News } from '../kernel/channel.js';
import { recordsOf } from '../records.js';
import { branchLabel, catalogTree, type Branch, type CatalogRecord } from './catalog-tree.js';

declare global {
  interface HTMLElementTagNameMap {
    'jp-search': Search;
    'jp-tree-item': TreeItem;
  }
}

/** Of each branch. A warehouse may have thousands of tables, and the search finds the rest. */
const MOST_SHOWN = 200;
const MOST_OPENED = 12;

/** Metrics, dimensions and tables as a tree that can be searched. */
export class Catalog extends PanelWithToolbar {
  readonly #search: Search;
  readonly #tree: HTMLElement;
  readonly #status = element('p', { class: 'abx-hint', role: 'status' });
  #channel: Channel | undefined;
  #records: CatalogRecord[] = [];
  #searched = '';
  #pending = new AbortController();

  constructor(private readonly start: (question: string) => void) {
    super();
    this.title.label = 'Catalog';
    this.addClass('abx-catalog');
    provideJupyterDesignSystem().register(jpSearch(), jpTreeView(), jpTreeItem());
    this.#search = document.createElement('jp-search');
    this.#search.placeholder = 'Search the catalog';
    this.#search.setAttribute('aria-label', 'Search the catalog');
    // Its clear button gives a change event, but so does leaving it for the tree.
    for (const type of ['input', 'change'])
      this.#search.addEventListener(type, () => {
        if (this.#search.value.trim() !== this.#searched) this.#draw();
      });
    this.#tree = document.createElement('jp-tree-view');
    this.#tree.ariaLabel = 'Catalog';
    for (const node of [this.#search, this.#status, this.#tree])
      this.addWidget(new Widget({ node }));
  }

  follow(channel: Channel | undefined): void {
    Signal.disconnectReceiver(this);
    this.#channel = channel;
    this.#records = [];
    channel?.stateChanged.connect(() => void this.#load(), this);
    channel?.news.connect((_, { operation }: News) => {
      if (operation !== 'ask' && operation !== 'model') void this.#load();
    }, this);
    void this.#load();
  }

  focusSearch(): void {
    this.#search.focus();
  }

  protected override onAfterShow(): void {
    void this.#load();
  }

  async #load(): Promise<void> {
    this.#pending.abort();
    const { signal } = (this.#pending = new AbortController());
    if (!this.isVisible) return;
    if (this.#records.length === 0) this.#draw('Reading the catalog…');
    const answer = await this.#channel?.run('catalog', {}, { signal });
    if (signal.aborted) return;
    const records = answer ? recordsOf(answer) : [];
    // Drawing it again would close what is open.
    if (records.length > 0 && JSON.stringify(records) === JSON.stringify(this.#records)) return;
    this.#records = records;
    this.#draw(answer?.code === 'not-connected' ? 'No data is connected.' : answer?.text);
  }

  #draw(whenEmpty = 'Nothing matches.'): void {
    const search = (this.#searched = this.#search.value.trim());
    const groups = catalogTree(this.#records, search);
    const isOpen = (branch: Branch, siblings: number) =>
      groups.includes(branch)
        ? search !== '' || branch === groups[0]
        : search !== '' && siblings <= MOST_OPENED;
    this.#status.textContent = groups.length > 0 ? '' : whenEmpty || 'Nothing matches.';
    this.#tree.replaceChildren(...this.#items(groups, isOpen));
  }

  #items(branches: Branch[], isOpen: (branch: Branch, siblings: number) => boolean): TreeItem[] {
    const rest = branches.length - MOST_SHOWN;
    const more = rest > 0 ? [{ label: `${rest} more: search to find them`, children: [] }] : [];
    return [...branches.slice(0, MOST_SHOWN), ...more].map((branch: Branch) => {
      const item = document.createElement('jp-tree-item');
      const label = branchLabel(branch);
      const fill = (count?: number) =>
        item.replaceChildren(label, ...this.#items(branch.children.slice(0, count), isOpen));
      // A closed branch holds one child, for the sake of its arrow, until it is opened.
      let isFilled = (item.expanded = isOpen(branch, branches.length));
      fill(isFilled ? undefined : 1);
      item.addEventListener('expanded-change', ({ target }) => {
        if (target !== item || !item.expanded || isFilled) return;
        isFilled = true;
        fill();
      });
      const choose = () => {
        if (branch.record?.question) this.start(branch.record.question);
        else item.expanded = !item.expanded;
      };
      item.addEventListener('click', (event) => {
        const isOwn = (event.target as Element).closest('jp-tree-item') === item;
        // The tree takes the focus on a click, and the arrow's click is its own.
        if (isOwn && !event.defaultPrevented) setTimeout(choose);
      });
      item.addEventListener('keydown', (event) => {
        if (event.target === item && event.key === 'Enter') setTimeout(choose);
      });
      return item;
    });
  }
}
