import { cubeOf, type Cube, type Measure, type SemanticModel } from '../../semantic/index.js';
import { LINE_TOTAL } from '../inference/line-total.js';
import { mentionsOf, targetOf, type Mention } from '../mention.js';
import { nameWords, singular } from '../words.js';
import { wordAt, type Scene } from './scene.js';

const BILLS = /^(order|invoice|sale)$/;
/** With one of these, some rows may not count, or not in the same money. */
const QUALIFYING = /^(status|state|type|kind|currency|cancell?ed|refunded|returned|void|paid)$/;
const PURCHASING = /^(supplier|vendor|purchase)$/;

/** Words for money taken. */
export const TAKINGS = /^(revenues?|sales|turnover|spend(s|ing|ers?)?|spent)$/;

function isQualified({ dimensions }: Cube): boolean {
  const isPlace = (words: readonly string[]) => words.length > 1 && words.at(-1) === 'state';
  return dimensions
    .map((each) => nameWords(each.name))
    .some((words) => !isPlace(words) && words.some((word) => QUALIFYING.test(word)));
}

function isPlainBill(cube: Cube): boolean {
  const words = [cube, ...cube.dimensions].flatMap(({ name }) => nameWords(name));
  return !words.some((word) => PURCHASING.test(word)) && !isQualified(cube);
}

/** With no project, "revenue" is the total of the bills, where there is only one such total. */
export function takings(scene: Scene): Mention[] {
  const said = scene.loose.filter((at) => {
    const word = wordAt(scene, at);
    // "How many sales" and "the most sales" count them.
    if (word === 'sales') return !/^(many|of|most|fewest|least)$/.test(wordAt(scene, at - 1));
    if (!TAKINGS.test(word) && !/^(invoiced|billed)$/.test(word)) return false;
    if (!word.startsWith('spen')) return !scene.words.some(({ folded }) => folded === 'many');
    return (
      !word.startsWith('spender') &&
      !scene.words.some(({ folded }) => /^(we|our|i|many|on)$/.test(folded)) &&
      mentionsOf(scene, 'member', 'value').some(
        (it) =>
          it.to <= at && /^(customer|client)$/.test(singular(cubeOf(targetOf(it)).toLowerCase())),
      )
    );
  });
  if (said.length === 0) return [];
  const [total, ...ofLines] = takingsOf(scene.model);
  const column = scene
    .columns()
    .find(({ dimension }) => dimension.cube === total?.cube && dimension.sql === total.sql);
  return said.flatMap((from) =>
    (total
      ? [(wordAt(scene, from - 1) === 'total' ? column?.dimension : undefined) ?? total, ...ofLines]
      : []
    ).map(
      // The lines are for what the bill cannot be split by.
      (target, at): Mention => ({ kind: 'member', target, partial: at > 0, from, to: from + 1 }),
    ),
  );
}

/** The one total of the bills, and then the one sum of their lines. */
export function takingsOf({ cubes }: SemanticModel): Measure[] {
  const [bill, rival] = cubes.filter(({ name }) => BILLS.test(nameWords(name).at(-1) ?? ''));
  if (!bill?.inferred || !bill.public || rival || !isPlainBill(bill)) return [];
  const totals = bill.measures.filter(
    ({ type, name }) =>
      type === 'sum' &&
      /(^| )(total (amount|order|invoice)|of total( amount)?)$/.test(nameWords(name).join(' ')),
  );
  const lines = cubes
    .filter(
      (it) => it === bill || (it.joins.some(({ to }) => to === bill.name) && !isQualified(it)),
    )
    .flatMap(({ measures }) => measures.filter(({ title }) => title.toLowerCase() === LINE_TOTAL));
  const found = [...totals, ...lines];
  return totals.length > 1 || lines.length > 1 || found.some((it) => !it.public) ? [] : found;
}
