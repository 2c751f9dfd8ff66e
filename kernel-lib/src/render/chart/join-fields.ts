import { columnLabel, periodOf } from '../../protocol/index.js';
import { labelsOf, toNumber, type Field } from './fields.js';

/** Joins year, month and day numbers into one date. */
export function joinCalendar(fields: readonly Field[]): readonly Field[] {
  const part = (unit: string) =>
    fields.find(({ role, column }) => role === 'period' && periodOf(column.name) === unit);
  const [year, month, quarter] = [part('year'), part('month'), part('quarter')];
  if (!year || !(month ?? quarter)) return fields;
  const day =
    month && fields.find(({ role, column }) => role === 'period' && /^day$/i.test(column.name));
  const parts = [year, month ?? quarter, day].filter((field) => field !== undefined);
  const cells = year.cells.map((_, row) => {
    const values = parts.map(({ cells }) => toNumber(cells[row]));
    if (values.includes(null)) return null;
    return month
      ? values.map((value) => String(value).padStart(2, '0')).join('-')
      : values.join(' Q');
  });
  const name = parts.map(({ column }) => column.name).join(', ');
  const title = year.column.title && parts.map(({ column }) => columnLabel(column)).join(', ');
  const column = { name, ...(title && { title }), type: 'text', nativeType: 'text' } as const;
  const joined: Field = { column, cells, role: month ? 'time' : 'label', parts };
  return [joined, ...fields.filter((field) => !parts.includes(field) && field !== quarter)];
}

export function joinLabels(first: Field, second: Field): Field {
  const tails = labelsOf(second);
  const name = `${columnLabel(first.column)}, ${columnLabel(second.column)}`;
  return {
    column: { name, type: 'text', nativeType: 'text' },
    cells: labelsOf(first).map((label, row) => `${label} · ${tails[row] ?? ''}`),
    role: 'label',
    parts: [first, second].flatMap((field) => field.parts ?? field),
  };
}
