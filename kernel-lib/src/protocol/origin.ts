import type { Cell } from './table.js';

/** The most rows that a card loads into the page, whatever row cap its answer claims. */
export const MOST_LOADED_ROWS = 100_000;

/** Tells one connection from another. It holds no path and no password. */
export interface ConnectionIdentity {
  readonly id: string;
  readonly label: string;
}

/** What it takes to run an answer again. Read back from a notebook, it is untrusted input. */
export interface Origin {
  /** As written, with its values in, before the guard's row cap and scope. */
  readonly sql: string;
  readonly connection: ConnectionIdentity;
  /** The metric query that the SQL was compiled from. */
  readonly query?: unknown;
}

/** A bar, point or slice, in terms of the result's columns. */
export interface Mark {
  readonly measure: string;
  readonly value: number | null;
  /** The values that say which row it is, and each as the chart writes it. */
  readonly keys: readonly { readonly column: string; readonly cell: Cell; readonly text: string }[];
  /** How many earlier rows have the same keys, as two customers of one name do. */
  readonly twin?: number | undefined;
  /** For the series "Other": the values that are not in it. */
  readonly except?: { readonly column: string; readonly cells: readonly Cell[] } | undefined;
  /** For a histogram's bar. */
  readonly bin?:
    { readonly column: string; readonly from: number; readonly before: number } | undefined;
}

/** A way to drill down from a mark. */
export interface DrillOffer {
  readonly id: string;
  readonly kind: 'filter' | 'breakdown' | 'rows';
  readonly label: string;
  /** Names the result in the breadcrumb. */
  readonly crumb: string;
}
