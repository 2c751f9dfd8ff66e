export const SCOPE = [{ column: 'version', values: ['1.10', '1.13'] }];

/** With `filtered`, the rows outside the scope are physically absent. */
export function shopSql({ filtered = false } = {}) {
  const rows = (count, more) => `
    SELECT * FROM (
      SELECT n::int AS id, (n * 7 % 5)::int AS user_id, ${more} AS amount,
        (ARRAY['1.1', '1.10', '1.13', NULL])[n % 4 + 1] AS version
      FROM generate_series(1, ${count}) AS series (n)
    ) AS made ${filtered ? "WHERE version IN ('1.10', '1.13')" : ''}`;
  const columns = '(id int PRIMARY KEY, user_id int, amount int, version text)';
  return `
    CREATE SCHEMA shop;
    CREATE TABLE events ${columns};
    CREATE TABLE shop."Orders" ${columns};
    INSERT INTO events ${rows(14, 'n * 10')};
    INSERT INTO shop."Orders" ${rows(9, 'nullif(n % 3, 0)')};
    CREATE TABLE users AS
      SELECT n::int AS id, n::int AS user_id, 1 AS amount FROM generate_series(0, 5) AS series (n);
    CREATE VIEW large AS SELECT * FROM events WHERE amount > 40;
    CREATE VIEW totals AS SELECT sum(amount) AS total FROM large`;
}
