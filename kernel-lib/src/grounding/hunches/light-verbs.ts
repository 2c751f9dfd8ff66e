import { isKind, spansOf, type Mention } from '../mention.js';
import { nameWords } from '../words.js';
import { COMPARING } from './places.js';
import { isMetric, metricsIn, namedFrom, wordAt, type Scene, type Tie } from './scene.js';

const TAKEN = /^(revenue|sale|profit|income|turnover|margin|order|total)$/;
/** Any metric that the project defines. */
const ANY = /^/;

/** Verbs that say no more than a figure of such a name does. */
const VERBS: readonly (readonly [forms: RegExp, figure: RegExp])[] = [
  [
    /^((brings?|brought|bringing|takes?|took|taken|pulls?|pulled|raked?) in|(rack|racked|ring|rang) up|earn(s|ed)?|book(ed)?|post(ed)?|contribute[sd]?|drives?|drove|produce[sd]?|making|done)$/,
    TAKEN,
  ],
  [
    /^((give|gave|given|giving|hand|handed) (away|out)|gave|given|offer(ed)?|appl(y|ied))$/,
    /^(discount|markdown|rebate|refund)$/,
  ],
  [
    /^(push(es|ed)?( through)?|consume[sd]?|move[sd]?|carr(y|ies|ied)|serve[sd]?)$/,
    /^(datum|traffic|byte|bandwidth)$/,
  ],
  [/^(sells|selling|move[sd]?|shift(s|ed)?|buys?|bought)$/, /^(unit|quantity)$/],
  [/^(serve[sd]?)$/, /^(customer|client|user)$/],
  [/^(holds?|holding|carry|carrying|carries)$/, /^(stock|inventory)$/],
  [/^(sells|selling)$/, /^(revenue|sale)$/],
  [/^(place[sd]?|takes?|took|taken)$/, /^(order|booking|reservation)$/],
  [/^(started|triggered|initiated|tried)$/, /^(attempt|session|connection)$/],
  [
    /^((comes?|came|coming|go|goes|went|going) (through|in)|comes|coming|gives|delivers?|delivered|offers|suffer(s|ed)?|generates|generating|receive[sd]?|handle[sd]?|gets|getting|sees|seeing|experience[sd]?|encounter(s|ed)?|hits?|(run|ran) into|achieve[sd]?|happen(s|ing)?|occurs?|log|record)$/,
    ANY,
  ],
];

const stem = (word: string) => word.replace(/(ed|ing|e|s)$/, '').replace(/(.)\1$/, '$1');

const PRESENT =
  /^(right now|now|currently|current|at the moment|at present|as of (now|today)|today)$/;
const AGENTS = /^(customers|users|people|clients|shoppers)$/;

/** Words that ask for nothing beside the right figure, which the query must then have. */
export function lightVerbs(scene: Scene): Tie[] {
  const metrics = metricsIn(scene);
  return [...spansOf(scene.words, 4)].flatMap((span): Tie[] => {
    const said = scene.words.slice(span.from, span.to);
    if (said.some(({ text, folded, quote }) => quote ?? (text !== folded && span.from > 0)))
      return [];
    const phrase = said.map(({ folded }) => folded).join(' ');
    if (PRESENT.test(phrase)) return [{ ...span, isPresent: true }];
    if (phrase === 'on average') return [{ ...span, figure: /^(avg|average|per)$/ }];
    const before = wordAt(scene, span.from - 1);
    // "How many orders did customers cancel" narrows nothing by customers.
    if (AGENTS.test(phrase) && wordAt(scene, span.to)) {
      // But "how many orders do customers place" is for each of them.
      const fits = /^(did|have)$/.test(before)
        ? metrics.some(({ type }) => type !== 'count_distinct')
        : /^(gets?|getting|sees?|seeing|experience)$/.test(wordAt(scene, span.to)) &&
          metrics.some(({ type }) => !/^(sum|count)/.test(type));
      return fits ? [{ ...span, figure: ANY }] : [];
    }
    const isWhole =
      /^(across|over) all( our| the)? \w+s$/.test(phrase) &&
      namedFrom(scene, span.to - 1).some(({ kind }) => kind !== 'measure');
    if (isWhole)
      return scene.words.some(({ folded }) => COMPARING.test(folded))
        ? []
        : [{ ...span, figure: ANY }];
    if (!scene.loose.some((at) => span.from <= at && at < span.to)) return [];
    const followsSubject =
      /^(we|i)$/.test(before) ||
      scene.mentions.some((it) => it.to <= span.from && isKind(it, 'member', 'value', 'unit'));
    // In "revenue from booked orders" it is an adjective.
    if (!followsSubject || /^(of|the|from|for|with|on|in|many|most|by)$/.test(before)) return [];
    const figures = VERBS.flatMap(([forms, figure]) => (forms.test(phrase) ? figure : []));
    if (figures.length > 0)
      return [{ ...span, figure: new RegExp(figures.map(({ source }) => source).join('|')) }];
    // "How many users were active" repeats the metric's name.
    return (said.length === 1 ? scene.model.cubes : [])
      .flatMap(({ measures }) => measures.filter(isMetric))
      .filter(({ name }) => nameWords(name).some((word) => stem(word) === stem(phrase)))
      .map((partOf) => ({ ...span, partOf }));
  });
}

/** Where all the rows are uses of one thing, "used the app" and "tried to connect" narrow nothing. */
export function ownProduct(scene: Scene): Tie[] {
  const [cube, other] = scene.model.cubes;
  if (!cube || other || cube.inferred) return [];
  const described = ` ${cube.description ?? ''} `.toLowerCase().replace(/\W+/g, ' ');
  return scene.loose.flatMap((at) => {
    const noun = wordAt(scene, at);
    const isOwn = /^(app|service|product)$/.test(noun) || described.includes(` the ${noun} `);
    const lead = `${wordAt(scene, at - 2)} ${wordAt(scene, at - 1)}`;
    const isUsed = /^(use[sd]?|using|tried|on|through|over) (the|our)$/.test(lead);
    const isDeed = nameWords(cube.name).at(-1) === `${noun.replace(/(ing|e)$/, '')}ion`;
    if (isDeed && /^(tried|attempted|trying) to$/.test(lead))
      return [{ from: at - 2, to: at + 1, figure: ANY }];
    if (isDeed && noun.endsWith('ing')) return [{ from: at, to: at + 1, figure: ANY }];
    return isOwn && isUsed ? [{ from: at - 2, to: at + 1, figure: ANY }] : [];
  });
}

/** In "how many attempts did users cancel", the attempts are the cancelled ones. */
export function participles(scene: Scene): Mention[] {
  const counts = scene.words.some(({ folded }) =>
    /^(many|percent|percentage|share|%)$/.test(folded),
  );
  // "Did traffic drop" is not about dropped connections.
  const isOfRows = (at: number) =>
    scene.mentions.every(
      (it) =>
        it.kind !== 'member' ||
        it.from >= at ||
        it.target.kind !== 'measure' ||
        it.target.type.startsWith('count'),
    );
  return scene.words.flatMap(({ folded, quote }, at) => {
    const isVerb =
      scene.loose.includes(at) || /^(customers|users|people)$/.test(wordAt(scene, at - 1));
    if (!counts || quote || !isVerb || !isOfRows(at) || !/^[a-z]{3,}$/.test(folded)) return [];
    return [`${folded.replace(/e$/, '')}ed`, `${folded}${folded.slice(-1)}ed`]
      .flatMap((form) => scene.instead(at, form))
      .filter(
        (it) =>
          it.from === at &&
          (it.kind === 'value' || (it.kind === 'member' && it.target.kind === 'segment')),
      );
  });
}
