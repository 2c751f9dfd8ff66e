import type { IStateDB } from '@jupyterlab/statedb';
import type { JSONObject } from '@lumino/coreutils';
import { readHistory, writeHistory, type Exchange } from './history.js';

const KEY = 'askbook:history';
const MOST_IN_MEMORY = 500;

/** Every conversation of a JupyterLab workspace, kept with the workspace's layout. */
export class HistoryStore {
  #exchanges: Exchange[] = [];
  #isWritable = true;
  #keeps = true;

  constructor(private readonly state: IStateDB) {}

  async load(): Promise<void> {
    const found = readHistory(await this.state.fetch(KEY).catch(() => undefined));
    this.#isWritable = found !== null;
    this.#exchanges = found ?? [];
  }

  set keeps(keeps: boolean) {
    if (keeps === this.#keeps) return;
    this.#keeps = keeps;
    this.#set(this.#exchanges);
  }

  at(place: string): Exchange[] {
    return this.#exchanges.filter((each) => each.place === place);
  }

  add(exchange: Exchange): void {
    this.#set([...this.#exchanges, exchange].slice(-MOST_IN_MEMORY));
  }

  clear(place: string): void {
    this.#set(this.#exchanges.filter((each) => each.place !== place));
  }

  move(from: string, place: string): void {
    this.#set(this.#exchanges.map((each) => (each.place === from ? { ...each, place } : each)));
  }

  #set(exchanges: Exchange[]): void {
    this.#exchanges = exchanges;
    if (!this.#isWritable) return;
    const json = JSON.stringify(writeHistory(this.#keeps ? exchanges : []));
    this.state.save(KEY, JSON.parse(json) as JSONObject).catch(console.warn);
  }
}
