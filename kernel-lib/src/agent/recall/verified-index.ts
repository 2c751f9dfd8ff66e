import type { Grounder, Grounding } from '../../grounding/index.js';
import { AskbookError } from '../../protocol/index.js';
import type { AgentContext } from '../context.js';
import { canonical } from './checksum.js';
import { questionKeys } from './question-key.js';
import { isSameQuery, type VerifiedQuery } from './saved-query.js';

export const tidy = (question: string) => question.normalize().replace(/\s+/g, ' ').trim();

export function wordingsOf({ question, also = [] }: VerifiedQuery): string[][] {
  return [question, ...also].map((wording) => [wording].flat().map(tidy));
}

/** A project's verified queries, found by what a question means. */
export class VerifiedIndex {
  readonly #byText = new Map<string, VerifiedQuery[]>();
  #byKey: { grounder: Grounder; today: string; found: Map<string, VerifiedQuery[]> } | undefined;

  constructor(readonly queries: readonly VerifiedQuery[]) {
    for (const query of queries)
      for (const wording of wordingsOf(query)) add(this.#byText, canonical(wording), query);
  }

  /** `grounding` saves reading a question that stands alone once more. */
  async find(
    thread: readonly string[],
    context: AgentContext,
    grounding?: Grounding,
  ): Promise<VerifiedQuery | undefined> {
    const { dialect } = context.knowledge.catalog;
    const all = await this.matches(thread, context, grounding);
    const runnable = all.filter(({ engine = dialect }) => engine === dialect);
    return soleQuery(runnable) ?? all[0];
  }

  /** Throws if a wording that means this would find two queries, even though these words find one. */
  async refuseRivals(thread: readonly string[], context: AgentContext): Promise<void> {
    const { dialect } = context.knowledge.catalog;
    const found = await this.prepare(context);
    for (const key of await keysOf(thread, context))
      soleQuery(found.get(key)?.filter(({ engine = dialect }) => engine === dialect) ?? []);
  }

  /** Those with the very same words or, failing that, the nearest kind of key. */
  async matches(thread: readonly string[], context: AgentContext, grounding?: Grounding) {
    const exact = this.#byText.get(canonical(thread));
    if (exact || this.queries.length === 0) return exact ?? [];
    const found = await this.prepare(context);
    const keys = await keysOf(thread, context, grounding);
    return keys.map((key) => found.get(key)).find(Boolean) ?? [];
  }

  async prepare(context: AgentContext): Promise<Map<string, VerifiedQuery[]>> {
    const { grounder } = context.knowledge;
    const { today } = context.clock;
    if (this.#byKey?.grounder === grounder && this.#byKey.today === today) return this.#byKey.found;
    const found = new Map<string, VerifiedQuery[]>();
    for (const query of this.queries)
      for (const wording of wordingsOf(query))
        for (const key of await keysOf(wording, context)) add(found, key, query);
    this.#byKey = { grounder, today, found };
    return found;
  }
}

function soleQuery([found, ...others]: readonly VerifiedQuery[]): VerifiedQuery | undefined {
  const rival = found && others.find((other) => !isSameQuery(other, found));
  if (!rival) return found;
  throw new AskbookError(
    'bad-project',
    `verified.yaml has two queries for one question: “${found.question}” and “${rival.question}”.`,
    'Remove one of them, or word it differently.',
  );
}

async function keysOf(thread: readonly string[], context: AgentContext, known?: Grounding) {
  const { knowledge, clock, signal } = context;
  const keys = [];
  for (const question of thread) {
    signal?.throwIfAborted();
    const grounding = known ?? (await knowledge.grounder.ground(question, context));
    keys.push(questionKeys(grounding, knowledge.model, clock));
  }
  return keys.length === 1 ? keys.flat() : [keys.map(([inOrder]) => inOrder).join('\n')];
}

function add(map: Map<string, VerifiedQuery[]>, key: string, query: VerifiedQuery): void {
  map.set(key, [...new Set(map.get(key)).add(query)]);
}
