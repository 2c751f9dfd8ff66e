import type { Expression, QueryOutline, SelectOutline } from '../../protocol/index.js';

/** The expression and all that it is made of, parents first, without entering subqueries. */
export function expressionsOf(expression: Expression): Expression[] {
  const found = new Set<Expression>();
  const visit = (current: Expression | undefined) => {
    if (!current || found.has(current)) return;
    found.add(current);
    if (current.kind !== 'call') return;
    current.args.forEach(visit);
    visit(current.aggregate?.filter);
    current.window?.partitionBy.forEach(visit);
    current.window?.orderBy.forEach(({ by }) => visit(by));
  };
  visit(expression);
  return [...found];
}

/** Every SELECT, once: the outermost first, then those of set parts, CTEs and subqueries. */
export function selectsOf(outline: QueryOutline): SelectOutline[] {
  const found = new Set([outline]);
  // A set's iterator also visits what is added while it runs.
  for (const query of found) {
    const nested = query.kind === 'select' ? query.sources.map((it) => it.query) : query.parts;
    for (const inner of [...nested, ...query.ctes]) if (inner) found.add(inner);
    for (const expression of clausesOf(query).flatMap(expressionsOf)) {
      if (expression.kind === 'subquery') found.add(expression.query);
    }
  }
  return [...found].filter((query) => query.kind === 'select');
}

/** The top-level expressions of all the query's own clauses. */
export function clausesOf(query: QueryOutline): Expression[] {
  const order = query.orderBy.map(({ by }) => by);
  if (query.kind !== 'select') return order;
  const { items, joinConditions, where, groupBy, having } = query;
  const values = items.map(({ value }) => value);
  return [...values, ...joinConditions, where, ...groupBy, having, ...order].filter(
    (clause) => clause !== undefined,
  );
}
