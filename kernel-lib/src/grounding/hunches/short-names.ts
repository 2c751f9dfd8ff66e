import type { Dimension } from '../../semantic/index.js';
import { ABBREVIATIONS } from '../abbreviations.js';
import { spansOf, type Mention, type Span } from '../mention.js';
import { nameWords, singular } from '../words.js';
import { wordAt, type Scene } from './scene.js';

/** Words of a column's name that a person may leave out without meaning anything else. */
const BLAND =
  /^(of|other|form|type|name|code|description|desc|detail|text|value|million|thousand|billion|in)$/;
/** A name may list several words for one thing, as `state_province` does. */
const ALIKE = [
  /^(state|province|county)$/,
  /^(zip|postal|post|postcode|zipcode|code)$/,
  /^(phone|telephone|tel|mobile|cell|cellphone|number)$/,
  /^(city|town)$/,
];

const CONTAINER = /^(program|programme|master|info|list)$/;

const partial = (target: Dimension, span: Span): Mention => ({
  kind: 'member',
  target,
  partial: true,
  ...span,
});

function* looseSpans(scene: Scene, longest: number) {
  for (const span of spansOf(scene.words, longest)) {
    const words = scene.words.slice(span.from, span.to);
    if (scene.loose.some((at) => span.from <= at && at < span.to) && !words.some((it) => it.quote))
      yield { span, said: words.map(({ folded }) => singular(folded)) };
  }
}

/** "Annual budget" for annual_budget_thousands, "phone number" for mobile_phone. */
export function shortNames(scene: Scene): Mention[] {
  return [...looseSpans(scene, 3)].flatMap(({ span, said }) => {
    if (said.every((word) => BLAND.test(word)) || said.some((word) => /^(of|in)$/.test(word)))
      return [];
    const alike = ALIKE.find((words) => said.every((word) => words.test(word)));
    return scene.columns().flatMap(({ dimension, name, own }) => {
      const rest = name.filter((word) => !said.includes(word));
      const isIdle = (word: string) => BLAND.test(word) || own.includes(word);
      const telling = name.filter((word) => !isIdle(word) && word !== 'number');
      const isMeant = alike
        ? telling.length > 0 &&
          telling.every((word) => alike.test(word)) &&
          dimension.type !== 'boolean'
        : said.every((word) => name.includes(word)) &&
          !said.every((word) => own.includes(word)) &&
          rest.every(isIdle);
      return isMeant ? [partial(dimension, span)] : [];
    });
  });
}

/** "Members" for club_members, and "prices" for price_lists, where no other table is meant. */
export function shortTables(scene: Scene): Mention[] {
  return scene.words.flatMap(({ folded, quote }, from) => {
    if (quote ?? !scene.loose.includes(from)) return [];
    const said = singular(folded).replace('enrollment', 'enrolment');
    const [target, rival] = scene.model.cubes.filter(({ name }) => {
      const words = nameWords(name).map((word) => word.replace('enrollment', 'enrolment'));
      const [noun, last = ''] = [words.at(-2), words.at(-1)];
      return words.length > 1 && (CONTAINER.test(last) ? [noun, last] : [last]).includes(said);
    });
    return target?.public && target.inferred && !rival && !BLAND.test(said)
      ? [{ kind: 'member', target, partial: true, from, to: from + 1 } as const]
      : [];
  });
}

/** "Start" in "the start and end dates". */
export function sharedEndings(scene: Scene): Mention[] {
  return scene.mentions.flatMap((mention) => {
    if (mention.kind !== 'member' || mention.target.kind !== 'dimension') return [];
    if (mention.to - mention.from !== 2) return [];
    const { cube } = mention.target;
    const ending = singular(wordAt(scene, mention.to - 1));
    const found: Mention[] = [];
    for (let at = mention.from - 1; /^(and|,)$/.test(wordAt(scene, at)); at--) {
      if (/^(and|,)$/.test(wordAt(scene, at - 1))) continue;
      const wanted = wordAt(scene, --at) + ending;
      const column = scene
        .columns()
        .find(({ dimension, name }) => dimension.cube === cube && name.join('') === wanted);
      if (!column) break;
      found.push({
        kind: 'member',
        target: column.dimension,
        partial: false,
        from: at,
        to: at + 1,
      });
    }
    return found;
  });
}

/** What a description opens with names its column: "Shelf life of the product". */
export function describedNames(scene: Scene): Mention[] {
  if (scene.loose.length === 0) return [];
  const described = scene.columns().flatMap(({ dimension }) => {
    const [opening = ''] = (dimension.description ?? '')
      .replace(/^(the|an?) /i, '')
      .split(/[,.;:(]| (?:of (?:the|an?|this)|for|in|at|on|to|that|which|by|when|where) /i);
    const name = nameWords(opening).join(' ');
    return name && dimension.inferred ? [{ dimension, name }] : [];
  });
  if (described.length === 0) return [];
  return [...looseSpans(scene, 5)].flatMap(({ span, said }) =>
    described.flatMap(({ dimension, name }) =>
      name === said.join(' ') ? [partial(dimension, span)] : [],
    ),
  );
}

const COUNTING = ['count', 'cnt', 'number', ...(ABBREVIATIONS.get('number') ?? [])];

/** What a column of counts is a count of: `review_count`, `num_reviews`, or just `reviews`. */
export function talliedBy(
  { name, type, primaryKey }: Dimension,
  split: readonly string[] = nameWords(name),
): string | undefined {
  const words = split.filter((word) => word !== 'of');
  if (type !== 'number' || primaryKey) return undefined;
  const [first = '', last = ''] = [words[0], words.at(-1)];
  if (words.join() === 'population') return 'inhabitant';
  if (words.length > 1 && COUNTING.includes(first)) return words.slice(1).join(' ');
  if (words.length > 1 && /^(count|cnt)$/.test(last)) return words.slice(0, -1).join(' ');
  const isPlural = words.length === 1 && first !== name.toLowerCase() && /^\p{L}+$/u.test(name);
  return isPlural ? first : undefined;
}

/** "The highest number of reviews" is a row's own review_count, and so are "the most reviews". */
export function tallies(scene: Scene): Mention[] {
  const spans = [...spansOf(scene.words, 2)];
  if (!spans.some(({ to }) => singular(wordAt(scene, to - 1)) !== wordAt(scene, to - 1))) return [];
  return scene.columns().flatMap(({ dimension, name }) => {
    // `order_num` names an order, where `citation_num` may count citations.
    const isDescribed = /^(the )?(total )?number of/i.test(dimension.description ?? '');
    const things =
      talliedBy(dimension, name) ??
      (isDescribed && COUNTING.includes(name.at(-1) ?? '') ? name.slice(0, -1).join(' ') : '');
    return (things ? spans : []).flatMap(({ from, to }) => {
      const said = scene.words.slice(from, to).map(({ folded }) => folded);
      if (said.map(singular).join(' ') !== things || said.join(' ') === things) return [];
      const isCounted = /^numbers? of$/.test(
        `${wordAt(scene, from - 2)} ${wordAt(scene, from - 1)}`,
      );
      return [
        ...(isCounted && wordAt(scene, from - 3) !== 'total'
          ? [partial(dimension, { from: from - 2, to })]
          : []),
        ...(scene.loose.includes(to - 1) ? [partial(dimension, { from, to })] : []),
      ];
    });
  });
}

/** Beside a table with a column `date`, "the date of each visit" is still the visit_date. */
export function overshadowed(scene: Scene): Mention[] {
  const tables = scene.mentions.filter((it) => it.kind === 'member' && it.target.kind === 'cube');
  const ownerOf = ({ to }: Span) => {
    const next = tables.find(({ from }) => from >= to);
    const between = scene.words.slice(to, next?.from).map(({ folded }) => folded);
    const isOf = /(^| )(of|for)( (the|all|each|every|their))*$/.test(between.join(' '));
    const owner = isOf ? next : undefined;
    return owner?.kind === 'member' ? owner.target.name : undefined;
  };
  return scene.shadowed().filter((mention) => {
    if (mention.kind !== 'member' || mention.target.kind !== 'dimension') return false;
    const { cube, inferred } = mention.target;
    const isTaken = scene.mentions.some(
      (other) =>
        other.kind === 'member' &&
        other.from <= mention.from &&
        other.to >= mention.to &&
        (other.to - other.from > mention.to - mention.from ||
          other.target.kind === 'cube' ||
          other.target.cube === cube ||
          !other.target.inferred),
    );
    return inferred && !isTaken && ownerOf(mention) === cube;
  });
}
