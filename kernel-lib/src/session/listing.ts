import type { Cell, Table } from '../protocol/index.js';

/** A table about the data rather than of it. Columns that are empty throughout are left out. */
export function listing(records: readonly Readonly<Record<string, Cell | undefined>>[]): Table {
  const names = Object.keys(records[0] ?? {}).filter((name) =>
    records.some((record) => (record[name] ?? '') !== ''),
  );
  const columns = names.map((name) => {
    const numeric = records.some((record) => typeof record[name] === 'number');
    return {
      name,
      type: numeric ? 'number' : 'text',
      nativeType: numeric ? 'BIGINT' : 'VARCHAR',
    } as const;
  });
  return {
    columns,
    rows: records.map((record) =>
      columns.map(({ name, type }) => record[name] ?? (type === 'text' ? '' : null)),
    ),
    truncated: false,
  };
}
