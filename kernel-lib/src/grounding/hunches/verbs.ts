import type { Cube } from '../../semantic/index.js';
import { isKind, type Mention, type Span } from '../mention.js';
import { nameWords } from '../words.js';
import { namedUpTo, wordAt, type Scene, type Tie } from './scene.js';

const ACTORS =
  /^(user|member|customer|client|account|person|player|author|reviewer|donor|sender|from|source)$/;

const VERBS: readonly (readonly [forms: RegExp, tie: Omit<Tie, keyof Span>])[] = [
  [
    /^(handle[sd]?|offer(s|ed)?|carry|carrie[sd]|corresponds?|holds?|held|contain(s|ed)?|includes|involv(e[sd]?|ing)|associated|affiliated|linked|assigned|shared|cover(s|ed)?|featur(es|ed|ing)|appear(s|ed|ing)?|provide[sd]?)$/,
    { isDeed: false },
  ],
  [
    /^(attend(s|ed)?|participate[sd]?|host(s|ed)?|play(s|ed)?|conduct(s|ed)?|presented|prescribe[sd]?|reported)$/,
    { isDeed: true },
  ],
  [/^(own(s|ed)?|possess(es)?)$/, { isDeed: false, isDirect: true }],
  [/^(speaks?|speaking|spoken?)$/, { isDeed: false, needs: /language$/ }],
  [/^(publish(es|ed)?)$/, { isDeed: true, needs: /^(publication|publisher|journal|paper)$/ }],
  [/^(register(s|ed)?|enroll?(s|ed)?)$/, { isDeed: true, needs: /^(enroll?ment|registration)$/ }],
  [/^(live[sd]?|living|reside[sd]?)$/, { isDeed: false, needs: /^(address|hometown|residence)$/ }],
  [/^(stud(y|ies|ied|ying))$/, { isDeed: true, needs: /^student$/ }],
  [/^(sings?|sang|sung)$/, { isDeed: false, needs: /^(singer|artist)$/ }],
  [
    /^(operate[sd]?|serve[sd]?|serving|process(es|ed)?|performs?|done|undergone|underwent|(go|goes|gone|went) through)$/,
    { isDeed: true },
  ],
  [/^(receive[sd]?|gets|gotten|given)$/, { isDeed: true, unless: ACTORS }],
  [
    /^(works?|worked|working|employs?|employed)$/,
    { isDeed: true, needs: /^(employee|staff|worker)$/ },
  ],
  [/^(writes?|wrote|written)$/, { isDeed: false, needs: /^(author|writer|composer)$/ }],
  [
    /^(builds?|built|produce[sd]?)$/,
    { isDeed: false, needs: /^(manufacturer|maker|builder|producer)$/ },
  ],
  [/^(teach|teaches|taught)$/, { isDeed: false, needs: /^(teacher|instructor|professor)$/ }],
  [/^(takes?|took|taken)$/, { isDeed: true, needs: /^(student|trip|ride)$/ }],
  [/^(fly|flies|flew|flown)$/, { isDeed: true, needs: /^flight$/ }],
  [
    /^(buys?|bought|purchased)$/,
    {
      isDeed: true,
      needs: /^(order|sale|purchase|invoice)$/,
      unless: /^(supplier|vendor|store|shop|employee)$/,
    },
  ],
];

/** "Directed" goes with a director, and "treated" with a treatment. */
function byDerivation(word: string, names: ReadonlySet<string>) {
  if (!/^[a-z]{3,}$/.test(word)) return undefined;
  const stem = word.replace(/(?<=...)(ed|es|s|ing|e)$/, '').replace(/y$/, 'i');
  const needs = new RegExp(`^${stem}(er|or|e?ment|al|ion|ation|ance)$`);
  return [...names].some((name) => needs.test(name)) ? { isDeed: true, needs } : undefined;
}

export function findTies(scene: Scene, guessed: readonly Mention[]): Tie[] {
  if (scene.loose.length === 0) return [];
  const things = [...scene.mentions, ...guessed].filter((mention) =>
    isKind(mention, 'member', 'value'),
  );
  const names = new Set([
    ...scene.model.cubes.flatMap(({ name }) => nameWords(name)),
    ...scene.columns().flatMap(({ name }) => name),
  ]);
  return scene.loose.flatMap((at): Tie[] => {
    const from = wordAt(scene, at) === 'through' ? at - 1 : at;
    const span = { from, to: at + 1 };
    const said = scene.words.slice(from, span.to);
    // A capital makes it a name.
    if (said.some(({ text, folded, quote }) => quote ?? text !== folded)) return [];
    const phrase = said.map(({ folded }) => folded).join(' ');
    const listed = VERBS.find(([forms]) => forms.test(phrase))?.[1];
    const tie = listed ?? byDerivation(phrase, names);
    if (!tie || isRecorded(phrase, scene.model.cubes)) return [];

    const earlier = things.filter(({ to }) => to <= from);
    const helper = scene.words.findIndex(({ folded }) => /^(do|does|did|has|have)$/.test(folded));
    const tiesTwo =
      things.some((thing) => thing.from >= span.to) ||
      (earlier.some(({ to }) => to <= helper) && earlier.some((thing) => thing.from > helper));
    const isOfAmount = namedUpTo(scene, from).some(
      (target) => target.kind === 'dimension' && target.type === 'number',
    );
    // "Which club is Ann affiliated with?"
    const isStranded =
      earlier.length > 1 &&
      span.to === scene.words.length - 1 &&
      /^(with|to)$/.test(wordAt(scene, span.to));
    // In "stores with processed orders" it is an adjective.
    const isAdjective = /^(with|of|the|a|an|any|no|for|from|in|many|most|on|by)$/.test(
      wordAt(scene, from - 1),
    );
    return earlier.length > 0 &&
      !isAdjective &&
      (tiesTwo || (listed && isOfAmount) || (tie.needs && earlier.length > 1) || isStranded)
      ? [{ ...tie, ...span }]
      : [];
  });
}

/** Those who "ordered last month" have orders, and those who "never ordered" have none. */
export function deeds(scene: Scene): Mention[] {
  return scene.words.flatMap(({ folded }, from) => {
    const before = wordAt(scene, from - (wordAt(scene, from - 1) === 'been' ? 2 : 1));
    const isDated = scene.mentions.some(
      (it) => it.kind === 'period' && it.from === from + (wordAt(scene, from + 1) === 'in' ? 2 : 1),
    );
    if (
      !folded.endsWith('ed') ||
      !(isDated || /^(never|not|hasnt|havent|have|has|are|were|ever)$/.test(before))
    )
      return [];
    const isNamed = scene.mentions.some((it) => it.from === from && isKind(it, 'member', 'value'));
    if (
      isNamed ||
      isRecorded(
        folded,
        scene.model.cubes.filter((cube) => !isDeedOf(folded, cube)),
      )
    )
      return [];
    return scene.model.cubes
      .filter((cube) => cube.public && isDeedOf(folded, cube))
      .map((target): Mention => ({ kind: 'member', target, partial: false, from, to: from + 1 }));
  });
}

const isDeedOf = (verb: string, { name }: Cube) =>
  ['', 'e', 'ing', 'ment', 'al'].some((end) => nameWords(name).join() === verb.slice(0, -2) + end);

/** Where a column is called received_at or is_processed, the verb says something of a row. */
function isRecorded(verb: string, cubes: readonly Cube[]): boolean {
  const stem = verb.replace(/(?<=...)(ed|es|s|ing|e)$/, '');
  return cubes.some(({ dimensions }) =>
    dimensions.some(
      ({ name, type }) =>
        (type === 'time' || type === 'boolean' || /ed($|_)/i.test(name)) &&
        nameWords(name).some((word) => word.replace(/(ed|ing|e)$/, '') === stem),
    ),
  );
}
