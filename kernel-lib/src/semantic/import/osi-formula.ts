import { aggregateCall } from '../compile/measure-metric.js';
import { leadsToOne } from '../join-path.js';
import type { Dimension, SemanticModel } from '../model.js';
import { isName, nameOf, spell, textAt, tokenize, type Token } from '../sql/tokens.js';
import type { Draft } from './draft.js';
import { isKeyword } from './foreign-sql.js';
import type { Formula, Part } from './formula.js';
import { giveUp } from './omissions.js';

/** A dataset and its cube. The fields are by name in lower case; one that was left out is null. */
export interface OsiCube {
  readonly draft: Draft;
  readonly fields: Map<string, Dimension | null>;
}

interface OsiGraph {
  /** By name in lower case. */
  readonly cubes: ReadonlyMap<string, OsiCube>;
  readonly model: SemanticModel;
}

/** Takes a metric's SQL apart into aggregates, each of which belongs to the dataset that it reads. */
export function osiFormula(sql: string, graph: OsiGraph): Formula {
  const tokens = tokenize(sql);
  const pieces: (string | Part)[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    if (token.spaced) pieces.push(' ');
    const call = aggregateCall(tokens, index);
    if (call) {
      const count = pieces.filter((piece) => typeof piece !== 'string').length;
      const formula = aggregate(call, tokens, graph);
      if (call.end - index === tokens.length) return formula;
      pieces.push({ name: `part ${count + 1}`, formula });
      index = call.end - 1;
    } else if (!isName(token) || textAt(tokens, index + 1) === '(' || isKeyword(tokens, index)) {
      pieces.push(token.text);
    } else {
      giveUp(`It reads ${token.text} outside any aggregate.`);
    }
  }
  const first = pieces.find((piece) => typeof piece !== 'string');
  return { draft: first?.formula.draft ?? giveUp('It aggregates nothing.'), pieces };
}

function aggregate(
  call: NonNullable<ReturnType<typeof aggregateCall>>,
  whole: readonly Token[],
  graph: OsiGraph,
): Formula {
  const tokens = tokenize(call.argument);
  if (tokens.some((_, index) => textAt(tokens, index) === 'select')) giveUp('It holds a subquery.');
  const own = readings(tokens, graph);
  // COUNT(*) counts the rows of the only dataset that the metric could mean.
  const read = [own, readings(whole, graph)]
    .find(({ length }) => length > 0)
    ?.map(({ cube }) => cube);
  const cubes = [...new Set(read ?? graph.cubes.values())].map(({ draft }) => draft);
  const draft = cubes.find((home) =>
    cubes.every(
      (other) =>
        other === home || (own.length > 0 && leadsToOne(graph.model, home.name, other.name)),
    ),
  );
  if (!draft) giveUp('It does not say which dataset’s rows it aggregates.');
  const sql = spell(tokens, (token, index) => {
    const reading = own.find(({ start, end }) => start <= index && index < end);
    if (!reading) return token.text;
    if (index > reading.start) return '';
    const { cube, column } = reading;
    const field = cube.fields.get(nameOf(column).toLowerCase());
    if (field === null) giveUp(`It needs the field ${column.text}, which was left out.`);
    if (field) return draft.reference(field);
    return `{${cube.draft === draft ? 'CUBE' : cube.draft.name}}.${column.text}`;
  });
  const median = /^median\(((?!distinct\b)[^()]*)\)$/i.exec(sql)?.[1];
  if (median)
    return { draft, definition: { type: 'percentile', percentile: 0.5, sql: median, filters: [] } };
  const type = call.type === 'other' ? 'number' : call.type;
  return { draft, definition: { type, sql: sql === '*' ? undefined : sql, filters: [] } };
}

/** Each `dataset.field`, and each bare name that only one dataset has as a field. */
function readings(tokens: readonly Token[], { cubes }: OsiGraph) {
  return tokens.flatMap((token, start) => {
    if (!isName(token) || ['.', '::', 'as'].includes(textAt(tokens, start - 1))) return [];
    const [name, next, column] = [
      nameOf(token).toLowerCase(),
      textAt(tokens, start + 1),
      tokens[start + 2],
    ];
    if (next === '.' && isName(column)) {
      const cube =
        cubes.get(name) ?? giveUp(`It reads ${token.text}, which is not an imported dataset.`);
      return [{ cube, column, start, end: start + 3 }];
    }
    const isPart = textAt(tokens, start - 2) === 'extract' || tokens[start + 1]?.kind === 'string';
    if (next === '(' || isPart || isKeyword(tokens, start)) return [];
    const [cube, ...others] = [...cubes.values()].filter(({ fields }) => fields.has(name));
    if (others.length > 0) giveUp(`It reads ${token.text}, which several datasets have.`);
    return cube ? [{ cube, column: token, start, end: start + 1 }] : [];
  });
}
