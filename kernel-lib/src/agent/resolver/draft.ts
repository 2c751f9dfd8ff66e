import { nameWords } from '../../grounding/index.js';
import { findCube, findMember, joinPath, leadsToOne } from '../../semantic/index.js';
import type { Cube, Dimension, Grouping, JoinStep, SemanticModel } from '../../semantic/index.js';
import type { Group } from './clause.js';
import { numberColumn } from './period-filters.js';

const COMMONPLACE =
  /^(name|title|id|code|number|description|detail|date|time|year|type|status|price|cost|amount|total|email|phone|address|age)$/;
const CALENDAR_PARTS = ['year', 'month', 'day'] as const;

/** Thrown when a reading, though grammatical, might not be what the question means. */
export class Doubtful extends Error {}

export function ensure(condition: unknown): asserts condition {
  if (!condition) throw new Doubtful();
}

export function unlessDoubtful<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof Doubtful) return [];
    throw error;
  }
}

/** The groups of a query that is being put together, and what reaching its members costs. */
export class Draft {
  readonly dimensions: Grouping[] = [];
  readonly keys: string[] = [];
  /** Cubes that the query has a use for. */
  readonly cubes = new Set<string>();
  /** Dimensions that must not be null. */
  readonly required = new Set<string>();
  /** True once a row of the base cube can fall into several groups. */
  groupsByChildren = false;
  cost = 0;

  constructor(
    readonly base: Cube,
    readonly model: SemanticModel,
    /** The date that "last month" and "by week" mean, when the question names none. */
    readonly time: Dimension | undefined,
  ) {
    this.cubes.add(base.name);
  }

  /** Returns true when a row of the base cube can have many rows there. */
  reach(cube: string): boolean {
    if (cube === this.base.name) return false;
    const path = joinPath(this.model, this.base.name, cube);
    ensure(path && !path.ambiguous);
    const toMany = !leadsToOne(this.model, this.base.name, cube);
    // Past one linking table, a route is more likely an accident of the schema than what was meant.
    ensure(
      path.steps.filter((step) => step.relationship === 'one_to_many' && !this.#isToLines(step))
        .length <= 1 || !path.steps.some(({ relationship }) => relationship === 'many_to_one'),
    );
    for (const { to } of path.steps) this.cubes.add(to);
    this.cost += path.steps.length * (toMany ? 2 : 1);
    return toMany;
  }

  groupBy(group: Group): void {
    if ('grain' in group) {
      const time = group.of ?? this.time;
      ensure(time?.type === 'time');
      this.#add(time, { member: time.path, grain: group.grain });
      return;
    }
    const { by } = group;
    if (by.kind === 'dimension') {
      for (const whole of this.#wholesOf(by)) this.#add(whole, { member: whole.path });
      this.#add(by, { member: by.path, ...(by.type === 'time' && { grain: 'day' }) });
      return;
    }
    const naming = namingOf(by, this.model);
    for (const dimension of naming) this.#add(dimension, { member: dimension.path });
    ensure(naming.length > 0);
    this.keepApart(by);
  }

  /** Two customers may share a name. */
  keepApart(cube: Cube): void {
    const keys = keysOf(cube);
    this.keys.push(...keys.map(({ path }) => path));
    // Members in no team are no team's group.
    const steps = joinPath(this.model, this.base.name, cube.name)?.steps ?? [];
    const isOptional = steps.some(
      ({ declaredBy, from }) => declaredBy !== from && this.base.inferred,
    );
    if ((this.reach(cube.name) || isOptional) && keys[0]) this.required.add(keys[0].path);
  }

  cube(name: string): Cube | undefined {
    return findCube(this.model, name);
  }

  /** An order's lines bear its date, and are a part of it. */
  #isToLines({ from, to }: JoinStep): boolean {
    const date = this.cube(to)?.timeDimension;
    return date?.startsWith(`${from}.`) === true && from !== this.base.name;
  }

  /** A column of day numbers tells days apart only with its month and year. */
  #wholesOf({ name, cube: owner, type }: Dimension): Dimension[] {
    const cube = this.cube(owner);
    const parts = CALENDAR_PARTS.slice(
      0,
      Math.max(
        0,
        CALENDAR_PARTS.findIndex((part) => part === name.toLowerCase()),
      ),
    );
    return cube && type === 'number' ? parts.flatMap((part) => numberColumn(cube, part) ?? []) : [];
  }

  #add(dimension: Dimension, grouping: Grouping): void {
    if (this.reach(dimension.cube)) {
      this.groupsByChildren = true;
      // An author with no books is not among those of books with no genre.
      const key = this.cube(dimension.cube)?.dimensions.find((it) => it.primaryKey && it.public);
      if (key) this.required.add(key.path);
    }
    const same = ({ member, grain }: Grouping) =>
      member === grouping.member && grain === grouping.grain;
    if (!this.dimensions.some(same)) this.dimensions.push(grouping);
  }
}

/** True when two cubes describe the same rows, as `people` and `players` may. */
export function isSameThing(model: SemanticModel, cube: string, other: string): boolean {
  return cube === other || (leadsToOne(model, cube, other) && leadsToOne(model, other, cube));
}

const isRoleOf = (cube: string, parent: string) =>
  nameWords(parent)
    .filter((word) => word !== 'ref')
    .join() === 'person' && /(er|or|ent|ee|ist)$/.test(nameWords(cube).at(-1) ?? '');

/** A cube's columns, with those of the person that each of its rows is. */
export function columnsOf({ name, dimensions, joins }: Cube, model: SemanticModel): Dimension[] {
  const people = joins.filter(({ to }) => isRoleOf(name, to) && leadsToOne(model, name, to));
  return [...dimensions, ...people.flatMap(({ to }) => findCube(model, to)?.dimensions ?? [])];
}

/** Any table might have a name or a date, but only one has a capacity. */
export function isTelling({ name }: Pick<Dimension, 'name'>): boolean {
  return !COMMONPLACE.test(nameWords(name).at(-1) ?? '');
}

/** True when a parent's column can be taken for the row's own, as a player's name is the person's. */
export function isLentTo(
  model: SemanticModel,
  cube: string,
  column: Dimension,
  isQualified = false,
): boolean {
  const isPerson = isRoleOf(cube, column.cube);
  const hasOwn = findCube(model, cube)?.dimensions.some(
    ({ name }) => name.toLowerCase() === column.name.toLowerCase(),
  );
  return (
    leadsToOne(model, cube, column.cube) &&
    (isQualified || ((isPerson || isTelling(column)) && !hasOwn))
  );
}

/** The columns by which a person knows a row. */
export function namingOf(cube: Cube, model: SemanticModel): Dimension[] {
  const label = labelOf(cube, model);
  const personalName = cube.dimensions.filter(
    (each) => each.public && /^(first|last)_?name$/i.test(each.name),
  );
  return label ? [label] : personalName.length > 0 ? personalName : keysOf(cube);
}

export function keysOf(cube: Cube): Dimension[] {
  return cube.dimensions.filter(({ primaryKey }) => primaryKey);
}

export function dimensionAt(model: SemanticModel, path: string | undefined): Dimension | undefined {
  const member = path === undefined ? undefined : findMember(model, path);
  return member?.kind === 'dimension' ? member : undefined;
}

export function labelOf(cube: Cube, model: SemanticModel): Dimension | undefined {
  return dimensionAt(model, cube.labelDimension);
}
