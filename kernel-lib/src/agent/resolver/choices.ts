import {
  typedText,
  type Grounding,
  type Mention,
  type Span,
  type Target,
} from '../../grounding/index.js';
import { findCube, type SemanticModel } from '../../semantic/index.js';
import type { Reading } from './resolve.js';

const MOST_CHOICES = 6;

/** Rewrites the question once for each thing that its first ambiguous words could mean. */
export function choicesAmong(
  readings: readonly Reading[],
  grounding: Grounding,
  model: SemanticModel,
) {
  const fullName = (target: Target, rivals: readonly Target[]) => {
    const title = target.title.toLowerCase();
    const isVague = /^(name|title|code|id)$/.test(title);
    const hasNamesake =
      target.kind !== 'cube' &&
      model.cubes.some(
        ({ name, dimensions, measures }) =>
          name !== target.cube &&
          [...dimensions, ...measures].some(
            (other) => other.title === target.title && rivals.includes(other),
          ),
      );
    return target.kind !== 'cube' && (isVague || hasNamesake)
      ? `${findCube(model, target.cube)?.title.toLowerCase() ?? ''} ${title}`
      : title;
  };
  const rewrite = ({ from, to }: Span, text: string) =>
    grounding.question.slice(0, grounding.words[from]?.start) +
    text +
    grounding.question.slice(grounding.words[to - 1]?.end);

  for (const span of readings[0]?.used ?? []) {
    const targets = readings.flatMap((reading) => {
      const mention = reading.used.find(({ from, to }) => from === span.from && to === span.to);
      return (mention && targetOf(mention, reading)) ?? [];
    });
    const rivals = [...new Set(targets)];
    if (rivals.length < 2) continue;
    const about = typedText(grounding, span);
    const wording = (name: string) => (span.kind === 'member' ? name : `${name} ${about}`);
    const choices = [
      ...new Set(rivals.map((target) => rewrite(span, wording(fullName(target, rivals))))),
    ];
    if (choices.length > 1) return { about, choices: choices.slice(0, MOST_CHOICES) };
  }
  return undefined;
}

function targetOf(mention: Mention, { time }: Reading): Target | undefined {
  if (mention.kind === 'member') return mention.target;
  if (mention.kind === 'value') return mention.dimension;
  return mention.kind === 'period' || mention.kind === 'grain' ? time : undefined;
}
