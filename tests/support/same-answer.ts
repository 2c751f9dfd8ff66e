const alike = (a, b) => {
  if (a === null || b === null || typeof a === 'boolean') return String(a) === String(b);
  const [x, y] = [Number(a), Number(b)];
  if (a !== '' && b !== '' && Number.isFinite(x) && Number.isFinite(y)) {
    return Math.abs(x - y) <= 1e-6 * Math.max(1, Math.abs(y));
  }
  const text = (value) =>
    String(value)
      .replace(/[T ]00:00:00(Z|\+00:00)?$/, '')
      .replace(/(?<=\d)T/, ' ');
  return text(a) === text(b);
};

const sortKey = (row) =>
  row
    .map((cell) =>
      Number.isFinite(Number(cell ?? 'x'))
        ? Number(cell).toPrecision(6)
        : String(cell).replace('T', ' '),
    )
    .join('|');
const sorted = (rows) =>
  rows
    .map((row) => [sortKey(row), row])
    .sort(([a], [b]) => (a < b ? -1 : Number(a > b)))
    .map(([, row]) => row);

/** True when some of the answer's columns, in any order, hold the expected rows. */
export function holdsRows(rows, expected, ordered = false) {
  if (rows.length !== expected.length) return false;
  if (rows.length === 0) return true;
  const arrange = ordered ? (some) => some : sorted;
  const matches = (chosen) => {
    const wanted = arrange(expected.map((row) => row.slice(0, chosen.length)));
    const found = arrange(rows.map((row) => chosen.map((at) => row[at])));
    return found.every((row, at) => row.every((cell, column) => alike(cell, wanted[at][column])));
  };
  const search = (chosen) =>
    chosen.length === expected[0].length ||
    [...rows[0].keys()].some((at) => matches([...chosen, at]) && search([...chosen, at]));
  return search([]);
}
