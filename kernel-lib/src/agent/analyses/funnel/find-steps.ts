import {
  foldedWords,
  mentionsOf,
  singular,
  type Grounding,
  type Span,
} from '../../../grounding/index.js';
import { findCube } from '../../../semantic/index.js';
import type { Cube, Filter, Funnel, SemanticModel } from '../../../semantic/index.js';

interface Step {
  /** Absent where a stored value names it. */
  readonly name?: string;
  readonly segment?: string;
  readonly filter?: Filter;
}

interface FoundSteps {
  readonly cube: Cube;
  readonly steps: readonly Step[];
  /** How many of the first steps must be passed, and are not shown. */
  readonly skip: number;
  readonly declared?: Funnel;
  /** The words that named them. */
  readonly spans: readonly Span[];
}

type Link<Item> = Span & { readonly item: Item };

const JOINER = /^(to|then|and|through|via|,|>|→)$/;

/** Each longest run of two or more links with only "to", "then" or an arrow between them. */
function chains<Item>(grounding: Grounding, links: readonly Link<Item>[]): Link<Item>[] {
  const follows = (last: Span, { from }: Span) =>
    from > last.to &&
    grounding.words.slice(last.to, from).every(({ folded }) => JOINER.test(folded));
  const longestFirst = links.toSorted((a, b) => a.from - b.from || b.to - a.to);
  const runs = longestFirst.map((first) => {
    const run = [first];
    for (const link of longestFirst) if (follows(run.at(-1) ?? first, link)) run.push(link);
    return run;
  });
  return runs.reduce((best, run) => (run.length > Math.max(1, best.length) ? run : best), []);
}

function spansSaying({ words }: Grounding, name: string): Span[] {
  const wanted = foldedWords(name).map(singular);
  return [...words.keys()]
    .filter((from) => wanted.every((word, at) => singular(words[from + at]?.folded ?? '') === word))
    .map((from) => ({ from, to: from + wanted.length }));
}

function spanOf(run: readonly Span[]): Span {
  return { from: run[0]?.from ?? 0, to: run.at(-1)?.to ?? 0 };
}

function declaredSteps(grounding: Grounding, cube: Cube, declared: Funnel) {
  const links = declared.steps.flatMap(({ name }, item) =>
    spansSaying(grounding, name).map((span) => ({ ...span, item })),
  );
  const run = chains(grounding, links);
  const isOrdered = run.every(({ item }, at) => at === 0 || item > (run[at - 1]?.item ?? 0));
  const title = spansSaying(grounding, `${declared.name.replace(/ funnel$/i, '')} funnel`).map(
    ({ from, to }) => ({ from, to: to - 1 }),
  );
  const sliced = run.length > 0 && isOrdered;
  const steps = sliced ? declared.steps.slice(0, (run.at(-1)?.item ?? 0) + 1) : declared.steps;
  const spans = [...title, ...(sliced ? [spanOf(run)] : [])];
  return { cube, steps, skip: sliced ? (run[0]?.item ?? 0) : 0, declared, spans, sliced };
}

/** Values of one dimension, or segments of one cube, named in order. */
function namedSteps(grounding: Grounding, model: SemanticModel): FoundSteps[] {
  const links = new Map<string, Link<Step>[]>();
  for (const mention of mentionsOf(grounding, 'value', 'member')) {
    const add = (owner: string, item: Step) =>
      links.set(owner, [...(links.get(owner) ?? []), { ...mention, item }]);
    if (mention.kind === 'value' && mention.stored.length > 0) {
      const member = mention.dimension.path;
      add(member, { filter: { member, operator: 'in', values: mention.stored } });
    } else if (mention.kind === 'member' && mention.target.kind === 'segment') {
      add(mention.target.cube, { name: mention.target.title, segment: mention.target.path });
    }
  }
  const found = [...links].flatMap(([owner, candidates]) => {
    const run = chains(grounding, candidates);
    const steps = run.map(({ item }) => item);
    const cube = findCube(model, owner.split('.')[0] ?? '');
    // One row would pass a repeated step twice.
    const tests = steps.flatMap(({ filter, segment }) => filter?.values ?? segment);
    const isSound = run.length > 0 && new Set(tests).size === tests.length;
    return cube?.timeDimension && isSound ? [{ cube, steps, skip: 0, spans: [spanOf(run)] }] : [];
  });
  return found.filter(({ steps }) => found.every((other) => other.steps.length <= steps.length));
}

/** The funnels that the words could mean. */
export function findSteps(grounding: Grounding, model: SemanticModel): FoundSteps[] {
  const declared = model.cubes.flatMap((cube) =>
    (cube.funnels ?? []).map((funnel) => declaredSteps(grounding, cube, funnel)),
  );
  const most = Math.max(0, ...declared.map(({ spans }) => spans.length));
  const best = declared.filter(({ spans }) => spans.length === most);
  const named = best.some(({ sliced }) => sliced) ? [] : namedSteps(grounding, model);
  return named.length > 0 ? named : best;
}
