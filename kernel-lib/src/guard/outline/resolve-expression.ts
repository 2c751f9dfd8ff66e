import { isList, type Call, type Expression, type Parameter } from '../../protocol/index.js';
import { literal, type Draft, type DraftCall } from './draft.js';
import { useField, type Reach } from './reach.js';
import { resolveName } from './resolve-name.js';

export function resolveExpression(draft: Draft, reach: Reach): Expression {
  const { resolver } = reach;
  switch (draft.kind) {
    case 'literal':
      return draft;
    case 'star':
      return { kind: 'star' };
    case 'name': {
      const meaning = resolveName(draft.path, reach);
      resolver.names.set(draft, meaning);
      return meaning;
    }
    case 'parameter':
      return constantOf(resolver.parameters[draft.position - 1] ?? null);
    case 'position': {
      const all = reach.relations.flatMap((it) => it.fields.map((field) => [field, it] as const));
      const found = all[draft.position - 1];
      return found ? useField(...found, resolver) : { kind: 'column', name: `#${draft.position}` };
    }
    case 'lambda': {
      const lambdaNames = [...(reach.lambdaNames ?? []), ...draft.names];
      const body = resolveExpression(draft.body, { ...reach, lambdaNames });
      return { kind: 'call', name: 'lambda', args: [body] };
    }
    case 'subquery':
      return { kind: 'subquery', query: resolver.query(draft.query, reach).outline };
    case 'call':
      return simplify(resolveCall(draft, reach));
  }
}

function resolveCall({ name, args, aggregate, window }: DraftCall, outside: Reach): Call {
  // Inside an aggregate a name means the column, even if an item has taken it as an alias.
  const reach = aggregate && !window ? { ...outside, aliasesFirst: false } : outside;
  const resolve = (draft: Draft) => resolveExpression(draft, reach);
  return {
    kind: 'call',
    name,
    args: args.map(resolve),
    ...(aggregate && {
      aggregate: {
        distinct: aggregate.distinct,
        ...(aggregate.filter && { filter: resolve(aggregate.filter) }),
      },
    }),
    ...(window && {
      window: {
        partitionBy: window.partitionBy.map(resolve),
        orderBy: window.orderBy.map(({ by, descending }) => ({ by: resolve(by), descending })),
      },
    }),
  };
}

/** Forms that can be told only once the parameters are in place. */
function simplify(call: Call): Expression {
  const [first, second] = call.args;
  if (call.name === 'cast' && first && (first.kind === 'literal' || isListCall(first)))
    return first;
  if (call.name === 'contains' && first && second && isListCall(first)) {
    return { kind: 'call', name: 'in', args: [second, ...first.args] };
  }
  if (call.name === 'in' && first && second && call.args.length === 2 && isListCall(second)) {
    return { ...call, args: [first, ...second.args] };
  }
  return call;
}

function isListCall(expression: Expression): expression is Call & { name: 'list' } {
  return expression.kind === 'call' && expression.name === 'list';
}

function constantOf(value: Parameter): Expression {
  if (value === null) return literal('null', 'null');
  if (isList(value)) return { kind: 'call', name: 'list', args: value.map(constantOf) };
  if (value instanceof Date) return literal('text', value.toISOString());
  if (typeof value === 'string') return literal('text', value);
  return literal(typeof value === 'boolean' ? 'boolean' : 'number', String(value));
}
