// What a notebook's TypeScript cells see. TypeScript 5.0 must be able to read this file.
// The helpers for the session's operations, such as ask and sql, are declared from its table.

declare namespace Askbook {
  /** A row whose columns are not known yet. They are from the next cell on. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  type Row = Record<string, any>;
  type Result<Columns = Row> = import('../src/kernel/results/result.js').Result<Columns>;
  type Parameter = import('../src/protocol/table.js').Parameter;
  type MetricQuery = Partial<import('../src/semantic/metric-query.js').MetricQuery>;
  type PlotOptions = import('../src/render/chart/plot-options.js').PlotOptions;
}

/** Draws a chart. Whatever the options leave out is chosen from the data. */
declare function plot(
  data: Askbook.Result<object> | readonly object[],
  options?: Askbook.PlotOptions,
): void;

/** Shows a value at once; a result appears as its answer card. */
declare function display(value: unknown): void;

/** Clears the cell's output. With `wait`, not until there is new output to show. */
declare function clearOutput(options?: { wait?: boolean }): void;

/** Asks for a line of text. With `password`, it is neither shown nor saved. */
declare function input(prompt?: string, options?: { password?: boolean }): Promise<string>;

// Node 20 has these, and TypeScript 5.0 does not know them.
interface NewerArrayMethods<T> {
  findLast(test: (value: T, index: number) => unknown): T | undefined;
  findLastIndex(test: (value: T, index: number) => unknown): number;
  toReversed(): T[];
  toSorted(compare?: (one: T, other: T) => number): T[];
  toSpliced(start: number, count?: number, ...items: T[]): T[];
  with(index: number, value: T): T[];
}
/* eslint-disable @typescript-eslint/no-empty-object-type */
interface Array<T> extends NewerArrayMethods<T> {}
interface ReadonlyArray<T> extends NewerArrayMethods<T> {}
