import type { Join, SemanticModel } from './model.js';
import { perObject } from './per-object.js';
import { referenceAt } from './sql/references.js';
import { nameOf, tokenize } from './sql/tokens.js';

/** A join as it is walked, which may be against the direction in which it was declared. */
export interface JoinStep {
  readonly from: string;
  readonly to: string;
  readonly relationship: Join['relationship'];
  readonly join: Join;
  /** The cube that `{CUBE}` means in the join's SQL. */
  readonly declaredBy: string;
}

interface JoinPath {
  readonly steps: readonly JoinStep[];
  /** True when another route is as good. `steps` is then only one of them. */
  readonly ambiguous: boolean;
}

const REVERSED = {
  many_to_one: 'one_to_many',
  one_to_many: 'many_to_one',
  one_to_one: 'one_to_one',
} as const;

/** The same for a join that both of its cubes declare, however each spells it. */
function signature({ join, declaredBy, relationship }: JoinStep, model: SemanticModel): string {
  const tokens = tokenize(join.sql);
  const words = tokens.map((token, index) => {
    const target = referenceAt(tokens, index, declaredBy, model);
    if (target?.kind === 'cube' || /^[.()]$/.test(token.text)) return '';
    if (target) {
      return `${target.cube}.${(target.kind === 'dimension' ? target.column : undefined) ?? target.name}`;
    }
    const owner = referenceAt(tokens, index - 2, declaredBy, model);
    return owner?.kind === 'cube' ? `${owner.name}.${nameOf(token)}` : token.text;
  });
  const sorted = words.filter(Boolean).map((word) => word.toLowerCase());
  return [relationship, ...sorted.sort()].join(' ');
}

const stepsFrom = perObject((model: SemanticModel) => {
  const graph = new Map(model.cubes.map(({ name }) => [name, [] as JoinStep[]]));
  for (const { name, joins } of model.cubes) {
    for (const join of joins) {
      const { to, relationship } = join;
      const [out, back] = [graph.get(name), graph.get(to)];
      if (!out || !back || to === name) continue;
      const step = { from: name, to, relationship, join, declaredBy: name };
      const twin = (other: JoinStep) =>
        other.to === to && signature(other, model) === signature(step, model);
      if (out.some(twin)) continue;
      out.push(step);
      back.push({ ...step, from: to, to: name, relationship: REVERSED[relationship] });
    }
  }
  return graph;
});

/** Breadth first, noting each cube that two shortest routes reach. */
function search(model: SemanticModel, from: string, to: string, avoid?: Join['relationship']) {
  const graph = stepsFrom(model);
  const found = new Map<string, { last?: JoinStep; length: number; ambiguous: boolean }>();
  found.set(from, { length: 0, ambiguous: false });
  for (const [cube, { length, ambiguous }] of found) {
    if (length >= (found.get(to)?.length ?? Infinity)) break;
    for (const step of graph.get(cube) ?? []) {
      if (step.relationship === avoid) continue;
      const known = found.get(step.to);
      if (!known) found.set(step.to, { last: step, length: length + 1, ambiguous });
      else if (known.length === length + 1) known.ambiguous = true;
    }
  }
  const end = found.get(to);
  if (!end) return undefined;
  const steps: JoinStep[] = [];
  for (let step = end.last; step; step = found.get(step.from)?.last) steps.unshift(step);
  const doubled = (step: JoinStep) =>
    graph.get(step.from)?.some((other) => other !== step && other.to === step.to);
  return { steps, ambiguous: end.ambiguous || steps.some(doubled) };
}

/** The facts that tie two cubes together, as sales and stock each tie stores to products. */
function bridges(model: SemanticModel, from: string, to: string) {
  return model.cubes.filter(({ name }) => {
    const left = search(model, name, from, 'one_to_many')?.steps;
    const right = left && search(model, name, to, 'one_to_many')?.steps;
    return right?.every((step) => !left?.some((other) => other.to === step.to));
  });
}

const knownPaths = perObject<SemanticModel, Map<string, JoinPath | undefined>>(() => new Map());

/**
 * The shortest route from one cube to another, if there is any. One that only climbs to parents,
 * or only descends to children, comes before one that turns, as it says whose row belongs to whom.
 */
export function joinPath(model: SemanticModel, from: string, to: string): JoinPath | undefined {
  const known = knownPaths(model);
  const key = `${from}\n${to}`;
  if (!known.has(key)) {
    const straight =
      search(model, from, to, 'one_to_many') ?? search(model, from, to, 'many_to_one');
    const path = straight ?? search(model, from, to);
    const rivalled = path && !straight && bridges(model, from, to).length > 1;
    known.set(key, rivalled ? { ...path, ambiguous: true } : path);
  }
  return known.get(key);
}

/** True when each row of `from` has at most one row of `to`, by one clear route. */
export function leadsToOne(model: SemanticModel, from: string, to: string): boolean {
  const path = joinPath(model, from, to);
  return (
    path?.ambiguous === false && path.steps.every((step) => step.relationship !== 'one_to_many')
  );
}
