import { GRAINS, mentionsOf } from '../../../grounding/index.js';
import { findCube, inSentence, joinPath, leadsToOne } from '../../../semantic/index.js';
import type { Cube, Dimension, SemanticModel } from '../../../semantic/index.js';
import { dimensionAt } from '../../resolver/draft.js';
import type { Brief, Wording } from '../analysis.js';
import { askBack } from '../declined.js';
import { countsRowsOf } from '../statistics/figure.js';
import { Phrase } from '../statistics/phrase.js';
import { readSeries } from '../statistics/series.js';
import { endedWith, likelyEntity, namedEntities } from './entity.js';

export interface CohortSettings {
  /** The cube whose rows show that somebody was active. */
  activity: string;
  periods: number;
}

export const MOST_PERIODS = 60;
const USUAL_PERIODS = 12;
const CUE =
  /\b(?:(?:by |per )?cohorts?(?: (?:analysis|table))?|retention(?: (?:rates?|analysis|curve|table))?)\b/i;

/** The nearest cubes that have many dated rows for each of the entity's. */
function activitiesOf(id: Dimension, model: SemanticModel): Cube[] {
  const isDated = ({ timeDimension }: Cube) => {
    const time = dimensionAt(model, timeDimension);
    return time && !(id.primaryKey && leadsToOne(model, id.cube, time.cube));
  };
  const cubes = model.cubes.filter(
    (cube) => isDated(cube) && leadsToOne(model, cube.name, id.cube),
  );
  const distance = ({ name }: Cube) => joinPath(model, name, id.cube)?.steps.length ?? 0;
  return cubes.filter((cube) => cubes.every((other) => distance(cube) <= distance(other)));
}

export async function readCohort(wording: Wording): Promise<Brief<CohortSettings> | undefined> {
  const { grounding, question } = wording;
  const { model } = wording.context.knowledge;
  const before = (at: number) => grounding.words[at - 1]?.folded ?? '';
  const isValued = (at: number) =>
    mentionsOf(grounding, 'value', 'number').some(({ from }) => from === at);
  const named = namedEntities(grounding, model).filter(
    ({ id, from, to }) =>
      activitiesOf(id, model).length > 0 &&
      !/^(by|per|each|on)$/.test(before(from)) &&
      !isValued(to),
  );
  const [entity] = named;
  const based = mentionsOf(grounding, 'member').find(
    ({ target, from }) =>
      target.kind === 'cube' && before(from) === 'on' && before(from - 1) === 'based',
  );
  const own = [entity ?? [], based ? { from: based.from - 2, to: based.to } : []].flat();
  const phrase = await Phrase.of(wording, own);
  if (!phrase) return undefined;
  phrase.text = phrase.text
    .replace(/\b(?:by|per) (\w+ly cohort)/i, '$1')
    .replace(
      /\b(\d+)[ -](day|week|month|quarter|year) (?=(?:§ )?retention)(.*)/i,
      '$3 over $1 $2s',
    );
  if (!phrase.takeCue(CUE)) return undefined;
  while (phrase.take(CUE) ?? phrase.take(/§/));
  const [, count = USUAL_PERIODS, unit] =
    phrase.take(
      /\b(?:over|for) (?:(?:the|their) first )?(\d+) (day|week|month|quarter|year|period)s\b/i,
    ) ?? [];
  if (+count < 1 || +count > MOST_PERIODS) return undefined;

  const id =
    entity?.id ?? likelyEntity(model, (each) => activitiesOf(each, model).length > 0, question);
  if (!id) return undefined;
  // A column such as user_id may stand in several tables.
  const ids =
    entity && !id.primaryKey
      ? named.filter(({ from }) => from === entity.from).map((each) => each.id)
      : [id];
  const chosen = based && findCube(model, based.target.name);
  const options = ids.flatMap((each) =>
    (chosen
      ? [chosen].filter(({ name }) => leadsToOne(model, name, each.cube))
      : activitiesOf(each, model)
    ).map((cube) => ({ cube, id: each })),
  );
  const cubes = [...new Set(options.map(({ cube }) => inSentence(cube.title)))];
  if (cubes.length > 1)
    askBack(
      'What counts as being active?',
      endedWith(
        question,
        cubes.map((title) => `based on ${title}`),
      ),
    );
  const [option] = options;
  if (!option) return undefined;

  const grain = GRAINS.find((each) => each === unit?.toLowerCase());
  const found = await readSeries(phrase, [
    `number of ${option.cube.title} ${phrase.text}${grain ? ` by ${grain}` : ''}`,
  ]);
  if (!found || !countsRowsOf(option.cube, found)) return undefined;
  // An order has several products, and so its customer no first one.
  const hasOne = ({ member }: { member: string }) =>
    leadsToOne(model, option.cube.name, dimensionAt(model, member)?.cube ?? '');
  if (!found.plan.dimensions.every(hasOne)) return undefined;
  const measures = [{ member: option.id.path, aggregate: 'count_distinct' } as const];
  const settings = { activity: option.cube.name, periods: +count };
  return { plan: { ...found.plan, measures }, settings, ranges: found.ranges };
}
