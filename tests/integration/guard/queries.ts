import fc from 'fast-check';

const COLUMNS = 'id, user_id, amount';

/** Queries that each give the three columns, so that any can stand where a table can. */
export function queries(schema) {
  const table = fc.constantFrom(
    ...['events', 'EVENTS', '"events"', `${schema} . /* é */ events`],
    ...['shop."Orders"', 'large', 'users'],
  );
  const name = fc.constantFrom('events', '"Events"', 'users', 'large', 'c');
  const join = fc.constantFrom('JOIN', 'LEFT JOIN', 'RIGHT JOIN', 'FULL JOIN');
  const set = fc.constantFrom('UNION', 'UNION ALL', 'EXCEPT', 'INTERSECT');
  const filter = fc.constantFrom('', 'WHERE id > 3 OR 1 = 1', "WHERE 'é😀' <> '' -- events\n");
  const build = (parts, write) => fc.tuple(...parts).map((values) => write(...values));

  return fc.letrec((tie) => {
    const [query, source] = [tie('query'), tie('source')];
    return {
      source: fc.oneof(
        { maxDepth: 3 },
        table,
        query.map((sql) => `(${sql})`),
      ),
      query: fc.oneof(
        { maxDepth: 3 },
        build([table, filter], (t, where) => `SELECT ${COLUMNS} FROM ${t} ${where}`),
        build([query, set, query], (a, op, b) => `(${a}) ${op} (${b})`),
        build(
          [source, join, source],
          (a, how, b) =>
            `SELECT a.id, b.user_id, b.amount FROM ${a} a ${how} ${b} AS b ON a.user_id = b.id`,
        ),
        build(
          [source, fc.constantFrom('EXISTS', 'NOT EXISTS'), source],
          (a, test, b) =>
            `SELECT ${COLUMNS} FROM ${a} a WHERE ${test} (SELECT 1 FROM ${b} b WHERE b.id = a.user_id)`,
        ),
        build(
          [source, source],
          (a, b) =>
            `SELECT count(*) AS id, user_id, (SELECT sum(amount) FROM ${b} b) AS amount FROM ${a} a GROUP BY 2`,
        ),
        build(
          [source, source],
          (a, b) =>
            `SELECT a.id, a.user_id, l.amount FROM ${a} a, LATERAL (SELECT max(amount) AS amount FROM ${b} b WHERE b.id < a.id) l`,
        ),
        build(
          [name, query, query, query],
          (cte, first, second, body) =>
            `WITH earlier AS (${first}), ${cte} AS (${second}) SELECT * FROM earlier UNION ALL SELECT * FROM (${body}) s`,
        ),
        build(
          [source],
          (a) =>
            `WITH RECURSIVE r AS (SELECT ${COLUMNS} FROM ${a} a UNION SELECT e.id, e.user_id, r.amount FROM r JOIN events e ON e.id = r.id + 1) SELECT * FROM r`,
        ),
      ),
    };
  }).query;
}
