import { fold, markPersonal } from '../../grounding/index.js';
import { membersOf, type Dimension, type SemanticModel } from '../../semantic/index.js';
import type { Knowledge } from '../context.js';

const MOST_COMPLETIONS = 8;
const MOST_WORDS = 4;
const KINDS = { measure: 'metric', dimension: 'dimension', segment: 'segment' };

// A type, not an interface, so that it passes as a row of a listing.
type Completion = {
  readonly text: string;
  readonly kind: string;
  /** The end of what was typed, which `text` replaces. */
  readonly typed: string;
};

/** Names and stored values that start as the text ends, the longest match first. */
export function completions(text: string, { model, grounder }: Knowledge): Completion[] {
  const starts = [...text.matchAll(/(?<![\p{L}\p{N}\p{M}])[\p{L}\p{N}]/gu)].slice(-MOST_WORDS);
  const endings = starts
    .map(({ index }) => text.slice(index))
    .filter((typed) => typed.length > 1 || /\p{Script=Han}/u.test(typed));
  const members = model.cubes
    .filter((cube) => cube.public)
    .flatMap(membersOf)
    .filter((member) => member.public);
  const names = Object.keys(KINDS).flatMap((kind) =>
    members
      .filter((member) => member.kind === kind)
      .map((member) => ({ kind: KINDS[member.kind], texts: [member.title.toLowerCase()] })),
  );
  const mayShow = showsNobody(model);
  const values = members.flatMap((member) => {
    const texts = member.kind === 'dimension' && grounder.values.valuesOf(member)?.values;
    const isSafe = texts && mayShow(member) && !texts.some((value) => value.includes('@'));
    return isSafe ? [{ kind: member.title.toLowerCase(), texts }] : [];
  });

  const found = new Map<string, Completion>();
  for (const typed of endings) {
    const start = fold(typed);
    for (const { kind, texts } of [...names, ...values])
      for (const each of texts) {
        if (found.has(each) || each === typed || !fold(each).startsWith(start)) continue;
        found.set(each, { text: each, kind, typed });
        if (found.size === MOST_COMPLETIONS) return [...found.values()];
      }
  }
  return [...found.values()];
}

/** False for a dimension that is marked personal, sounds it, or is made from one that is. */
function showsNobody(model: SemanticModel): (dimension: Dimension) => boolean {
  const dimensionsOf = ({ cubes }: SemanticModel) => cubes.flatMap((cube) => cube.dimensions);
  const all = dimensionsOf(model);
  const personal = new Map(
    [...all, ...dimensionsOf(markPersonal(model))]
      .filter((each) => each.personal)
      .map((each) => [each.path, each]),
  );
  // A map's loop also visits what is added on the way, and so follows a chain of definitions.
  for (const { cube, name, column = name } of personal.values()) {
    const names = [name, column].map((each) => each.toLowerCase());
    for (const other of all) {
      const sql = other.sql.toLowerCase();
      const isNear = other.cube === cube || sql.includes(`{${cube.toLowerCase()}`);
      const words = isNear ? sql.split(/[^\p{L}\p{N}_]+/u) : [];
      if (words.some((word) => names.includes(word))) personal.set(other.path, other);
    }
  }
  return ({ path }) => !personal.has(path);
}
