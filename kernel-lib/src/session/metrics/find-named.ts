import { closest } from 'fastest-levenshtein';
import { singular, targetsOf, type Target } from '../../grounding/index.js';
import { AskbookError } from '../../protocol/index.js';
import type { SemanticModel } from '../../semantic/index.js';

export const spelling = (name: string) => name.toLowerCase().replace(/[\s_]+/g, '_');
export const pathOf = (target: Target) => (target.kind === 'cube' ? target.name : target.path);

export function publicTargets({ cubes }: SemanticModel): Target[] {
  return cubes
    .filter((cube) => cube.public)
    .flatMap(targetsOf)
    .filter((target) => target.public);
}

/**
 * The one thing that has this path, name or title. Of namesakes, the earlier kind is meant, and
 * then the one in `home`.
 */
export function findNamed<Kind extends Target['kind']>(
  model: SemanticModel,
  typed: string,
  kinds: readonly Kind[],
  home?: string,
): Extract<Target, { kind: Kind }> {
  const all = publicTargets(model);
  const wanted = spelling(typed);
  const isCalled = (target: Target) =>
    [pathOf(target), target.name, target.title, target.kind === 'cube' ? singular(target.name) : '']
      .map(spelling)
      .includes(wanted);
  const called = all.filter(isCalled);
  for (const kind of kinds) {
    const alike = called.filter(
      (target): target is Extract<Target, { kind: Kind }> => target.kind === kind,
    );
    const own = alike.filter((target: Target) => target.kind !== 'cube' && target.cube === home);
    const exact = alike.filter((target) => pathOf(target) === typed);
    const [found, rival] = [exact, own, alike].find(({ length }) => length > 0) ?? [];
    if (rival) {
      const cause = `${typed} could be any of ${alike.map(pathOf).join(', ')}.`;
      throw new AskbookError('usage', cause, 'Name one of them.');
    }
    if (found) return found;
  }
  if (called[0]) {
    const cause = `${typed} is a ${called[0].kind}, and a ${kinds.filter((kind) => kind !== 'cube').join(' or ')} is needed here.`;
    throw new AskbookError('usage', cause, '%metrics lists them.');
  }
  const fitting = all.filter(({ kind }) => kinds.includes(kind as Kind));
  const meant =
    fitting.find(({ synonyms }) => synonyms.map(spelling).includes(wanted))?.name ??
    (fitting[0] &&
      closest(
        wanted,
        fitting.map(({ name }) => name),
      ));
  const hint = meant ? `Did you mean ${meant}? ` : '';
  throw new AskbookError(
    'usage',
    `Nothing in the model is called ${typed}.`,
    `${hint}%metrics lists the names.`,
  );
}
