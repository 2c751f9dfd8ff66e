import { formatCell, periodFormatter } from '../../../protocol/index.js';
import type { Cell, Column } from '../../../protocol/index.js';
import { describeQuery, percent } from '../../../semantic/index.js';
import type { Grain, MetricQuery, SourceKey } from '../../../semantic/index.js';
import type { Desk } from '../analysis.js';
import { numberColumn } from './columns.js';
import type { Row } from './rows.js';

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

/** The groups with the lowest and the highest share, if there are two. */
export function sharesText(subject: string, shares: readonly (readonly [string, number | null])[]) {
  const ranked = shares
    .flatMap(([label, share]) => (share === null ? [] : { label, share }))
    .sort((a, b) => a.share - b.share)
    .map(({ label, share }) => `${percent(share)} (${label})`);
  return ranked.length > 1
    ? ` By group, ${subject} runs from ${ranked[0] ?? ''} to ${ranked.at(-1) ?? ''}.`
    : '';
}
