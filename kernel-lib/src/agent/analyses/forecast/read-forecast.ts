import { createAnswer } from '../../../protocol/index.js';
import { describeQuery, type Grain } from '../../../semantic/index.js';
import type { Brief, Wording } from '../analysis.js';
import { timeOfCube } from '../dates.js';
import { decline, Declined } from '../declined.js';
import { takeCue } from './cue.js';
import { takeGrain, takeHistory, takeHorizon } from './phrases.js';
import { settingsSchema, type Settings } from './settings.js';
import { earlierSubject, namedSubject } from './subject.js';
import { UnreadWords } from './unread-words.js';

const MOST_OFFERED = 6;
const POINTER = /^(?:(?:that|this|it|them|those|these|the same)\b\s*|$)/i;

export async function readForecast(wording: Wording): Promise<Brief<Settings> | undefined> {
  const { grounding, context, latest } = wording;
  const words = new UnreadWords(grounding);
  const cue = takeCue(words, context.knowledge.model);
  const history = takeHistory(words, context.clock);
  const horizon = takeHorizon(words, context.clock);
  const grain = takeGrain(words);
  const rest = words.rest.replace(/^(?:for|of) /i, '');
  const before =
    latest?.analysis?.kind === 'forecast'
      ? settingsSchema.safeParse(latest.analysis.settings).data
      : undefined;
  // After a forecast, "and for the next 12 weeks?" needs no verb.
  if (!cue && !(before && (horizon ?? grain))) return undefined;

  const isSure = context.analysis !== undefined || cue === 'sure';
  const looksAhead = /^(next|until|in) /.test(horizon ?? '');
  if (!isSure && cue === 'doubtful' && !looksAhead) return undefined;
  if (cue && !isSure && (await wording.resolve(grounding.question))) return undefined;
  const pointer = POINTER.exec(rest)?.[0] ?? (cue ? undefined : '');
  const isFollowUp = latest !== undefined && pointer !== undefined;
  const subject = isFollowUp
    ? await earlierSubject(latest, rest.slice(pointer.length), wording)
    : await namedSubject(rest, wording).catch((error: unknown) => {
        throw withWholeChoices(error, wording.question, grain, horizon);
      });
  if (!subject)
    return isSure || (cue === 'likely' && looksAhead) ? unreadable(rest, wording) : undefined;
  if (isFollowUp) wording.followUp();

  const kept = isFollowUp ? before : undefined;
  const { plan, time } = subject;
  const range = history ?? (kept && latest?.ranges[0]);
  const periods = range && [{ member: time, from: range.from, before: range.before }];
  const chosen = {
    grain: grain ?? kept?.grain ?? subject.grain,
    horizon: horizon ?? kept?.horizon,
  };
  return {
    plan: { ...plan, ...(periods && { periods }) },
    settings: {
      time: kept?.time ?? time,
      ...(chosen.grain && { grain: chosen.grain }),
      ...(chosen.horizon && { horizon: chosen.horizon }),
    },
    ranges: range ? [range] : [],
  };
}

function unreadable(rest: string, { latest, context }: Wording): never {
  const { model } = context.knowledge;
  const measures = model.cubes
    .filter((cube) => cube.public && timeOfCube(model, cube.name))
    .flatMap((cube) => cube.measures.filter((measure) => measure.public))
    .slice(0, MOST_OFFERED)
    .map(({ path }) => ({ member: path }));
  const [metrics] = describeQuery({ measures, dimensions: [] }, model);
  const remedy = [
    'Name one metric, any filters and groups, and one horizon, as in “forecast weekly revenue by region for the next 8 weeks”.',
    ...(metrics ? [`Among the metrics with a history: ${metrics.value}.`] : []),
  ].join(' ');
  if (rest.replace(POINTER, '') !== '')
    decline('cannot-compile', `“${rest}” could not be read as something to forecast.`, remedy);
  const cause = latest
    ? 'The answer before this was not made from a metric, so it cannot be forecast.'
    : 'This does not say what to forecast.';
  return decline('cannot-compile', cause, remedy);
}

/** The choices of a question back are about the metric's words alone, and must ask for the forecast. */
function withWholeChoices(error: unknown, question: string, grain?: Grain, horizon?: string) {
  if (!(error instanceof Declined) || !error.answer.choices) return error;
  const ahead = horizon?.replace(/^(?!until |in )/, 'for ').replace(/next (?=\d)/, 'the next ');
  const choices = error.answer.choices.map((choice) => {
    if (!choice.endsWith(` (${question})`)) return choice;
    const metric = choice.slice(0, -question.length - 3).replace(/^weekly /, '');
    return ['forecast', metric, grain && `by ${grain}`, ahead].filter(Boolean).join(' ');
  });
  return new Declined(createAnswer({ ...error.answer, choices }));
}
