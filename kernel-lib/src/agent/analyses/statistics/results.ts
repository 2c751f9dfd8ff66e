import pluralize from 'pluralize';
import { formatCell, periodFormatter } from '../../../protocol/index.js';
import type { Cell, Chart, Column, Table } from '../../../protocol/index.js';
import { describeQuery } from '../../../semantic/index.js';
import type { Grain, MetricQuery, Source, SourceKey } from '../../../semantic/index.js';
import type { Desk } from '../analysis.js';

export type Row = Readonly<Record<string, Cell>>;

export function recordsOf({ columns, rows }: Table): Row[] {
  return rows.map((row) =>
    Object.fromEntries(columns.map(({ name }, at) => [name, row[at] ?? null])),
  );
}

export function numberOf(cell: Cell | undefined): number | null {
  return cell === null || cell === undefined || !Number.isFinite(Number(cell))
    ? null
    : Number(cell);
}

/** A result's one row of numbers. A null is NaN, which passes no test. */
export function numbersOf(table: Table): (name: string) => number {
  const [row] = recordsOf(table);
  return (name) => numberOf(row?.[name]) ?? NaN;
}

export function plural(noun: string): string {
  return pluralize(noun);
}

export function numberColumn(name: string, parts: Partial<Column> = {}): Column {
  const { title, format, currency, unit } = parts;
  const meanings = { title, format, currency, unit, role: parts.role ?? 'figure' };
  return { name, type: 'number', nativeType: 'double', ...meanings };
}

export function shareColumn(name: string, title: string): Column {
  return numberColumn(name, { title, format: 'percent' });
}

/** A figure as a sentence has it: rounded, and with its unit. */
export function amountText(value: number, like: Partial<Column> = {}): string {
  if (like.format === 'percent') return `${Number((value * 100).toPrecision(4))}%`;
  const rounded = Math.abs(value) >= 10 ? Number(value.toFixed(2)) : Number(value.toPrecision(3));
  const text = formatCell(rounded, numberColumn('value', { ...like, role: 'total' }));
  return like.unit ? `${text}${like.unit === '%' ? '' : ' '}${like.unit}` : text;
}

export function periodText(start: Cell, grain: Grain): string {
  return periodFormatter({ name: grain, type: 'date', nativeType: 'date', grain }, [])(start);
}

export function shownKeys({ keys }: Source): SourceKey[] {
  return keys.filter(({ isShown }) => isShown);
}

export function keySql(keys: readonly SourceKey[]): string[] {
  return keys.map(({ sql }) => sql);
}

/** What a person calls the row. */
export function labelOf(row: Row, keys: readonly SourceKey[]): string {
  const parts = keys.map(({ name, title, grain }) => {
    const cell = row[name] ?? null;
    if (cell === null) return `no ${title.toLowerCase()}`;
    if (grain) return periodText(cell, grain as Grain);
    const text = (typeof cell === 'string' ? cell : JSON.stringify(cell)).slice(0, 80);
    return typeof cell === 'string' ? text : `${title} ${text}`;
  });
  return parts.join(', ');
}

/** The plan as any answer states it, and then the analysis's own lines. */
export function readingOf(plan: MetricQuery, desk: Desk, lines: Readonly<Record<string, string>>) {
  const own = Object.entries(lines).map(([label, value]) => ({ label, value }));
  const usual = describeQuery(plan, desk.context.knowledge.model).map((line) =>
    line.label === 'List' ? { ...line, label: 'Columns' } : line,
  );
  return [...usual.filter(({ label }) => !(label in lines)), ...own].filter(({ value }) => value);
}

const MOST_BARS = 30;

/** Labelled bars in the order given. */
export function barChart(
  all: readonly (readonly [string, number | null])[],
  y: Column,
): Chart | undefined {
  const bars = all.slice(0, MOST_BARS);
  const seen = new Map<string, number>();
  const categories = bars.map(([label]) => {
    const times = (seen.get(label) ?? 0) + 1;
    seen.set(label, times);
    return times > 1 ? `${label} (${times})` : label;
  });
  const series = [{ name: y.name, x: [...bars.keys()], y: bars.map(([, value]) => value) }];
  const notes = all.length > bars.length ? [`The chart shows the first ${MOST_BARS}.`] : [];
  const x = { name: '', type: 'text', nativeType: 'text' } as const;
  if (bars.length === 0) return undefined;
  return { kind: 'bar', x, categories, horizontal: true, panels: [{ y, series }], notes };
}
