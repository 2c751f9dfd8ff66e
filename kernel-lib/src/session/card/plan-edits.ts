import { findMember, type MetricQuery } from '../../semantic/index.js';
import { breakdownsOf } from './breakdowns.js';
import { rowsQuery } from './find-mark.js';
import { filterOffer, markName, narrowings, type Drill } from './mark.js';
import { narrow, type Choice } from './narrow-plan.js';
import { behind, choicesOf, withComparison, type Picked } from './picked.js';
import { listRows, rowSetsOf } from './rows-behind.js';

export function filters(picked: Picked): Drill[] {
  const cubeOf = ({ grouping }: Choice) =>
    findMember(picked.context.knowledge.model, grouping.member)?.cube;
  return narrowings(picked.mark).map((part, at) => ({
    offer: filterOffer(part, at),
    async take() {
      const { keys, notices } = await behind(picked);
      const choices = choicesOf(picked, part);
      const own = keys.filter((key) => at === 0 || choices.some((one) => namesItsRow(one, key)));
      return picked.answer(
        withComparison(picked, narrow(picked.query, [...choices, ...own])),
        notices,
      );
    },
  }));
  function namesItsRow(choice: Choice, key: Choice): boolean {
    const cube = picked.context.knowledge.model.cubes.find(({ name }) => name === cubeOf(key));
    return choice.grouping.member === cube?.labelDimension;
  }
}

export function breakdowns(picked: Picked): Drill[] {
  const { query, mark, context, compiles } = picked;
  const { model } = context.knowledge;
  const measured = query.measures.flatMap((one) => rowSetsOf(one, model)).map(({ cube }) => cube);
  const choices = choicesOf(picked, mark);
  const fixed = choices.filter((choice) => 'cell' in choice).map(({ grouping }) => grouping);
  const narrowed = narrow(rowsQuery(query, context), choices);
  return breakdownsOf(query, measured, fixed, model).flatMap(
    ({ title, grouping, keys }): Drill[] => {
      const regroup = (plan: MetricQuery) => ({ ...plan, dimensions: [grouping], keys });
      if (!compiles(regroup(narrowed))) return [];
      const id = `by ${grouping.member} ${grouping.grain ?? ''}`;
      return [
        {
          offer: {
            id,
            kind: 'breakdown',
            label: title,
            crumb: `${markName(mark)} by ${grouping.grain ?? title}`,
          },
          async take() {
            const found = await behind(picked);
            return picked.answer(withComparison(picked, regroup(found.query)), found.notices);
          },
        },
      ];
    },
  );
}

export function rows(picked: Picked): Drill[] {
  const { query, columns, mark, context, compiles } = picked;
  const { model } = context.knowledge;
  const values = columns.filter(({ role }) => role !== 'key');
  const at = values.findIndex(({ name }) => name === mark.measure);
  const quantity =
    query.measures[at] ?? query.measures.find(({ member }) => member === values[at]?.member);
  if (!quantity || quantity.per) return [];
  const sets = rowSetsOf(quantity, model);
  const [name, figure] = [markName(mark), values[at]?.title ?? mark.measure];
  const others =
    values[at]?.role === 'previous'
      ? 'comes from the earlier period instead'
      : 'rests on other rows too';
  const isPlain = sets.length === 1 && at < query.measures.length;
  const narrowed = narrow(rowsQuery(query, context), choicesOf(picked, mark));
  return sets.flatMap((set, index): Drill[] => {
    const trial = listRows(set, narrowed, model);
    if (!compiles(trial.query, trial.model)) return [];
    const label = isPlain ? 'Show its rows' : `Show the rows behind ${set.title}`;
    const take = async () => {
      const found = await behind(picked);
      const listing = listRows(set, found.query, model);
      const left = listing.withheld.map(({ title }) => title).join(', ');
      const notices = [
        ...found.notices,
        ...(isPlain
          ? []
          : [`These are the rows behind ${set.title} for ${name}. ${figure} ${others}.`]),
        ...(left ? [`Personal columns are left out: ${left}.`] : []),
      ];
      const answer = await picked.answer(listing.query, notices, listing.model);
      // Its query names members that only this listing has.
      return { ...answer, origin: answer.origin && { ...answer.origin, query: undefined } };
    };
    return [
      { offer: { id: `rows ${index}`, kind: 'rows', label, crumb: `Rows of ${name}` }, take },
    ];
  });
}
