import { mentionsOf, nameWords, typedText, type Grounding } from '../../grounding/index.js';
import {
  cubeTable,
  findCube,
  flattened,
  withValues,
  type Dimension,
} from '../../semantic/index.js';
import type { AgentContext } from '../context.js';
import type { UsedColumn } from '../reconcile/facts.js';
import { sqlFacts } from '../reconcile/sql-facts.js';
import { dimensionAt } from '../resolver/draft.js';
import { checksum } from './checksum.js';
import type { Query } from './saved-query.js';
import { replaceValues, spellingsOf, WORDS } from './value-spellings.js';

const PLACEHOLDER = /\{\{personal (\w+)\}\}/g;
const EMAIL = /[\p{L}\p{N}._+-]+@[\p{L}\p{N}-]+\.[\p{L}\p{N}.-]*[\p{L}\p{N}]/gu;
const ORDERING = /^([<>]=?|[gl]te?|between)$/;
const LONGEST_TYPED = 12;

/** Takes the personal values of one conversation out of what is saved, and puts them back. */
export class PersonalValues {
  private constructor(
    private readonly thread: readonly string[],
    private readonly groundings: readonly Grounding[],
    private readonly context: AgentContext,
  ) {}

  static async of(thread: readonly string[], context: AgentContext): Promise<PersonalValues> {
    const groundings = [];
    for (const each of thread)
      groundings.push(await context.knowledge.grounder.ground(each, context));
    return new PersonalValues(thread, groundings, context);
  }

  /** Those that the query holds, wherever it got them. A namesake's are hidden at no loss. */
  async inQuery({ plan, sql = '' }: Query, { namesakes = true } = {}): Promise<string[]> {
    const { knowledge, database } = this.context;
    const admission = plan ? undefined : await database.admit(sql);
    const facts = admission?.admitted ? sqlFacts(admission.query.outline()) : undefined;
    const filters = (plan && flattened(plan).filters) ?? [];
    const isOwn = (column: UsedColumn) => this.#isOwn(column, namesakes);
    const tested = [
      ...filters
        .filter(({ member }) => dimensionAt(knowledge.model, member)?.personal)
        .filter(({ operator, aggregate }) => !aggregate && !ORDERING.test(operator))
        .flatMap(({ values }) => values.filter((value) => typeof value !== 'boolean').map(String)),
      ...(facts?.tests ?? [])
        .filter(({ operator, columns }) => !ORDERING.test(operator) && columns.some(isOwn))
        .flatMap(({ literals }) => literals.filter(({ type }) => /text|number/.test(type)))
        .map(({ value }) => value),
    ];
    const texts = facts?.literals.filter(({ type }) => type === 'text').map(({ value }) => value);
    const indexed = (value: string) =>
      this.#dimensions().some((each) => this.#storedIn(each).includes(value));
    const found = [...tested, ...(texts ?? []).filter(indexed), ...(sql.match(EMAIL) ?? [])];
    // A small number is a flag or a count, and tells nobody apart.
    return found.filter((value) => value.match(WORDS) && !/^\d{1,3}$/.test(value));
  }

  /** The text without these values, or any that the questions name. It cannot be restored. */
  mask(text: string, values: readonly string[]): string {
    const all = [...values, ...this.#named().flat(), ...(text.match(EMAIL) ?? [])];
    return replaceValues(text, all, () => '…');
  }

  /** Also hides what was typed for a value, which a model may have made an alias or a comment of. */
  hide(query: Query, values: readonly string[]): Query {
    const typed = this.#named().filter((spellings) => spellings.some((it) => values.includes(it)));
    const placeholder = (match: string) => `{{personal ${this.#checksum(match)}}}`;
    return mapTexts(query, (text) =>
      replaceValues(text, [...values, ...typed.flat()], placeholder),
    );
  }

  /** Nothing, if a value is neither in the questions nor among the stored values any more. */
  reveal(query: Query): Query | undefined {
    const lost: string[] = [];
    const revealed = mapTexts(query, (text) =>
      text.replace(PLACEHOLDER, (placeholder, sum: string) => {
        for (const source of this.#sources())
          for (const spelling of spellingsOf(source))
            if (this.#checksum(spelling) === sum) return spelling;
        lost.push(sum);
        return placeholder;
      }),
    );
    return lost.length > 0 ? undefined : revealed;
  }

  /** Salted with the questions, so that one person cannot be followed from pin to pin. */
  #checksum(value: string): string {
    return checksum([this.thread, value]);
  }

  *#sources(): Generator<string> {
    yield* this.#named().flat();
    for (const question of this.thread) {
      const words = [...question.matchAll(WORDS)];
      for (const [at, { index }] of words.entries())
        for (const last of words.slice(at, at + LONGEST_TYPED))
          yield question.slice(index, last.index + last[0].length);
    }
    for (const dimension of this.#dimensions()) yield* this.#storedIn(dimension);
  }

  /** For each personal value in the questions: how it was typed, and how it is stored. */
  #named(): string[][] {
    return this.groundings.flatMap((grounding) =>
      mentionsOf(grounding, 'value')
        .filter(({ dimension }) => dimension.personal)
        .map((mention) => [typedText(grounding, mention), ...mention.stored]),
    );
  }

  #dimensions(): Dimension[] {
    const { cubes } = this.context.knowledge.model;
    return cubes.flatMap(({ dimensions }) => dimensions.filter(({ personal }) => personal));
  }

  #storedIn(dimension: Dimension): readonly string[] {
    return this.context.knowledge.grounder.values.valuesOf(dimension)?.values ?? [];
  }

  #isOwn({ name, origin }: UsedColumn, namesakes: boolean): boolean {
    const { model, catalog } = this.context.knowledge;
    const words = nameWords(origin?.column.name ?? name).join(' ');
    const mayBeRead = (dimension: Dimension) => {
      const cube = findCube(model, dimension.cube);
      const table = cube && cubeTable(cube, catalog);
      return namesakes || !origin || !table || table.name === origin.table.name;
    };
    return this.#dimensions()
      .filter(mayBeRead)
      .some(({ column, sql }) =>
        (column === undefined ? (sql.match(/[\p{L}\p{N}_]+/gu) ?? []) : [column]).some(
          (each) => nameWords(each).join(' ') === words,
        ),
      );
  }
}

export function hidesValues(query: Query): boolean {
  return JSON.stringify([query.plan, query.sql]).search(PLACEHOLDER) >= 0;
}

function mapTexts({ plan, sql = '' }: Query, change: (text: string) => string): Query {
  if (!plan) return { sql: change(sql) };
  const changed = withValues(plan, (value) => {
    const text = change(String(value));
    return text === String(value) ? value : text;
  });
  return { plan: changed };
}
