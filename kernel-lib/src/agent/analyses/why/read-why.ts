import { keyNouns, mentionsOf, typedText, unlinkedWords } from '../../../grounding/index.js';
import type { SemanticModel } from '../../../semantic/index.js';
import type { Brief, Wording } from '../analysis.js';
import { askBack } from '../declined.js';
import { briefOf } from './brief.js';
import { takeChange } from './change-words.js';
import { timeOfCube } from '../dates.js';
import { takePeriods } from './named-periods.js';
import { metricName, readMetric, readPointer } from './read-metric.js';
import { Sentence } from './sentence.js';
import { settingsSchema, type Settings } from './settings.js';
import { takeRival, withRival } from './two-segments.js';

export async function readWhy(wording: Wording): Promise<Brief<Settings> | undefined> {
  const sentence = new Sentence(wording.grounding);
  const change = takeChange(sentence);
  if (!change || (!change.isSure && !wording.context.analysis)) return undefined;
  const { model } = wording.context.knowledge;
  const named = takePeriods(sentence, change.isComparative, wording.context.clock);
  const rival = takeRival(sentence);
  const namesMetric =
    !/^(it|that)\b/i.test(sentence.rest()) &&
    [
      ...mentionsOf(wording.grounding, 'member').map(({ from }) => from),
      ...(wording.grounding.hunches?.mentions ?? []).flatMap((hunch) =>
        hunch.kind === 'member' && hunch.target.kind === 'measure' ? hunch.from : [],
      ),
      ...keyNouns(wording.grounding, model),
    ].some((at) => sentence.word(at));
  const read = namesMetric
    ? await readMetric(sentence.rest(), wording)
    : await readPointer(sentence, wording);
  const plan = read && (rival ? withRival(read.plan, rival) : read.plan);
  // Words that look like a period may have been read as a value.
  if (!plan || (named.baseline && named.subject && read.ranges.length === 0))
    unreadable(sentence, model);
  if (rival && (named.baseline ?? named.step)) {
    askBack('That compares two segments and two periods at once. Ask about one pair at a time.');
  }
  const brief = briefOf(
    plan,
    read.ranges.length > 0 ? named : { ...named, subject: undefined },
    read.ranges,
    model,
  );
  const inherited =
    read.settings && named.compares === 'periods' && !named.subject && !rival ? read.settings : {};
  const settings = {
    ...brief.settings,
    ...inherited,
    ...(rival && { compares: 'segments' }),
    direction: change.direction,
  };
  return { ...brief, settings: settingsSchema.parse(JSON.parse(JSON.stringify(settings))) };
}

function unreadable(sentence: Sentence, model: SemanticModel): never {
  const { grounding } = sentence;
  const unknown = unlinkedWords(grounding)
    .filter((at) => sentence.word(at))
    .map((at) => `“${typedText(grounding, { from: at, to: at + 1 })}”`);
  const choices = model.cubes
    .filter((cube) => cube.public && timeOfCube(model, cube.name))
    .flatMap(({ measures }) =>
      measures.filter((each) => each.public && each.type !== 'reference').slice(0, 2),
    )
    .map(
      ({ path }) =>
        `why did ${metricName({ measures: [{ member: path }], dimensions: [] }, model)} change?`,
    );
  const cause =
    unknown.length > 0
      ? `Nothing in this data matches ${unknown.slice(0, 4).join(', ')}.`
      : 'It is not clear which metric is meant, or what it is compared with.';
  return askBack(
    `${cause} Name one metric, and two periods or two segments if you like, as in “why did it drop in April compared with March?”.`,
    choices.slice(0, 4),
  );
}
