import {
  quoteText,
  sqlName,
  sqlTableName,
  type Catalog,
  type CatalogColumn,
  type CatalogTable,
} from '../../protocol/index.js';
import { selectTexts } from '../catalog-queries.js';

export function describe({ columns, primaryKey }: CatalogTable): string {
  const rows = columns.map(({ name, nativeType, description }) => [
    name,
    nativeType,
    primaryKey.includes(name) ? 'PRI' : undefined,
    description,
  ]);
  return selectTexts('columns', ['column_name', 'column_type', 'key', 'description'], rows);
}

/** One scan gives an array of figures for each column, and each array then becomes a row. */
export function summarize(table: CatalogTable, catalog: Catalog): string {
  const figures = table.columns.map((column, index) => {
    const list = figuresOf(column, sqlName(column.name, catalog)).map((sql) => `${sql}::text`);
    return `    ARRAY[${list.join(', ')}] AS c${index + 1}`;
  });
  const rows = table.columns.map(
    ({ name, nativeType }, index) =>
      `  (${quoteText(name)}, ${quoteText(nativeType)}, c${index + 1})`,
  );
  return `SELECT column_name, column_type, f[1] AS min, f[2] AS max, f[3]::bigint AS distinct_count,
  f[5]::float8 AS avg, f[6]::float8 AS std, f[7]::float8 AS q25, f[8]::float8 AS q50,
  f[9]::float8 AS q75, total AS count,
  round(100.0 * (total - f[4]::bigint) / nullif(total, 0), 2) AS null_percentage
FROM (
  SELECT count(*) AS total,
${figures.join(',\n')}
  FROM ${sqlTableName(table, catalog)}
) AS figures, LATERAL (VALUES
${rows.join(',\n')}
) AS summary (column_name, column_type, f)`;
}

function figuresOf({ type }: CatalogColumn, name: string): string[] {
  // Booleans, JSON and others have no min() of their own, but their text has.
  const ordered = ['number', 'date', 'timestamp'].includes(type) ? name : `${name}::text`;
  const common = [
    `min(${ordered})`,
    `max(${ordered})`,
    `count(DISTINCT ${ordered})`,
    `count(${name})`,
  ];
  if (type !== 'number') return common;
  const value = `${name}::numeric`;
  const quartiles = [0.25, 0.5, 0.75].map(
    (share) => `percentile_cont(${share}) WITHIN GROUP (ORDER BY ${value})`,
  );
  return [...common, `avg(${value})`, `stddev(${value})`, ...quartiles];
}
