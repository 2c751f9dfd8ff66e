import { foldedWords, nameWords, areAkin } from '../../grounding/index.js';
import { selectsOf } from '../../guard/index.js';
import type {
  ColumnUse,
  Expression,
  QueryOutline,
  SelectOutline,
  Source,
} from '../../protocol/index.js';
import { cubeTable, joinPath, type Schema } from '../../semantic/index.js';
import { keyOf, type Comparison } from './comparison.js';
import type { Mismatch } from './facts.js';
import { callsIn, columnsIn, rootsOf } from './sql-facts.js';

const join = (text: string, firm: boolean): Mismatch => ({ kind: 'join', text, firm });

/** Faults that need no question: joins off their keys, rows counted twice, groups with no name. */
export function faultsOfShape(outline: QueryOutline, both: Comparison, schema: Schema): Mismatch[] {
  const faults = [...selectsOf(outline)].flatMap((select) => [
    ...contradictions(select),
    ...joinFaults(select, both, schema),
  ]);
  if (outline.kind !== 'select' || outline.groupBy.length === 0) return faults;
  const namesNothing = outline.items.every(({ value }) =>
    callsIn(value).some(({ aggregate }) => aggregate),
  );
  const text = 'The query groups its rows but does not show which group each belongs to.';
  return namesNothing && outline.limit === undefined
    ? [...faults, { kind: 'dropped', text, firm: true }]
    : faults;
}

/** No row has two values in one column, so such a query finds nothing and reads as zero. */
function* contradictions({ where }: SelectOutline): Generator<Mismatch> {
  const conjuncts = (each: Expression): Expression[] =>
    each.kind === 'call' && each.name === 'and' ? each.args.flatMap(conjuncts) : [each];
  const equalities = (where ? conjuncts(where) : []).flatMap((each) => {
    const [column, literal] = each.kind === 'call' && each.name === '=' ? each.args : [];
    return column?.kind === 'column' && literal?.kind === 'literal'
      ? [{ ...column, value: literal.value }]
      : [];
  });
  const torn = equalities.find((a) =>
    equalities.some((b) => a.source === b.source && a.name === b.name && a.value !== b.value),
  );
  if (torn)
    yield {
      kind: 'invented',
      text: `The query asks ${torn.name} to have two values at once.`,
      firm: true,
    };
}

function* joinFaults(select: SelectOutline, both: Comparison, schema: Schema): Generator<Mismatch> {
  const stored = select.sources.filter(({ table }) => table);
  if (stored.length < 2) return;
  const equalities = [...select.joinConditions, ...(select.where ? [select.where] : [])]
    .flatMap(callsIn)
    .flatMap(({ name, args: [a, b] }) =>
      name === '=' && a?.kind === 'column' && b?.kind === 'column' && a.source !== b.source
        ? [[a, b] as const]
        : [],
    );
  const joining = new Set<ColumnUse>(equalities.flat());
  const others = rootsOf(select)
    .flatMap(columnsIn)
    .filter((column) => !joining.has(column));
  const conditions = [...select.joinConditions, ...(select.where ? [select.where] : [])];

  for (const source of stored) {
    const isTied = conditions.flatMap(callsIn).some((call) => {
      const sources = columnsIn(call).map((column) => column.source);
      return (
        call.name !== 'and' && sources.includes(source) && sources.some((other) => other !== source)
      );
    });
    if (!isTied)
      yield join(`The query pairs every row of ${nameOf(source)} with every other row.`, true);
  }

  for (const [a, b] of equalities) {
    const step = directJoin(a.source, b.source, schema);
    const keys = foldedWords(step?.join.sql ?? '').join('');
    const isKey = step && [a, b].every(({ name }) => keys.includes(keyOf(name)));
    const pair = `${nameOf(a.source)}.${a.name} to ${nameOf(b.source)}.${b.name}`;
    if (!a.source?.table || !b.source?.table || a.source.table === b.source.table) continue;
    if (
      !isKey &&
      !looksLikeKey(a, b) &&
      !equalities.some(
        (other) =>
          other[0] !== a && other.every(({ source }) => source === a.source || source === b.source),
      )
    ) {
      yield join(`The query joins ${pair}, which are not keys of each other.`, step !== undefined);
    }
    if (!step || step.relationship === 'one_to_one') continue;

    const [one, many] =
      step.relationship === 'many_to_one' ? [b.source, a.source] : [a.source, b.source];
    const aggregates = rootsOf(select)
      .flatMap(callsIn)
      .filter(({ aggregate }) => aggregate && !aggregate.distinct);
    const isUsed = others.some(({ source }) => source === many);
    const repeated = aggregates.find(
      ({ name, args }) =>
        /^(sum|avg)$/.test(name) &&
        args.flatMap(columnsIn).length > 0 &&
        args.flatMap(columnsIn).every(({ source }) => source === one),
    );
    const narrows = [...(select.where ? [select.where] : []), ...select.groupBy]
      .flatMap(columnsIn)
      .some((column) => column.source === many && !joining.has(column));
    if (repeated)
      yield join(
        `The join with ${nameOf(many)} repeats rows of ${nameOf(one)}, so ${repeated.name} counts them more than once.`,
        !narrows,
      );
    const isBridge =
      equalities.filter((each) => each.some(({ source }) => source === many)).length > 1;
    const isNamed = nameWords(nameOf(many)).some((named) =>
      both.grounding.words.some(({ folded }) => areAkin(folded, named)),
    );
    if (!isUsed && !isBridge && !isNamed)
      yield join(
        `The query joins ${nameOf(many)}, which the question does not need.`,
        both.loose.length === 0,
      );
  }
}

function nameOf(source: Source | undefined): string {
  return source?.table?.name ?? source?.alias ?? '';
}

function directJoin(from: Source | undefined, to: Source | undefined, { model, catalog }: Schema) {
  const [a, b] = [from, to].map((source) =>
    model.cubes.find(
      (cube) => source?.table && cubeTable(cube, catalog)?.name === source.table.name,
    ),
  );
  const path = a && b && joinPath(model, a.name, b.name);
  return path?.steps.length === 1 ? path.steps[0] : undefined;
}

/** Both bear one specific name, or one is named after the other's table. */
function looksLikeKey(a: ColumnUse, b: ColumnUse): boolean {
  const isGeneric = ({ name }: ColumnUse) => /^(id|name|code|key)$/i.test(name);
  const pointsAt = (from: ColumnUse, to: ColumnUse) =>
    nameWords(nameOf(to.source)).some((table) =>
      nameWords(from.name).some((part) => areAkin(part, table) || part.startsWith(table)),
    ) && /id$|code$|key$/i.test(to.name);
  return (keyOf(a.name) === keyOf(b.name) && !isGeneric(a)) || pointsAt(a, b) || pointsAt(b, a);
}
