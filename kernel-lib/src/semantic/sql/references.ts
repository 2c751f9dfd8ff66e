import { findCube, findMember, type AnyMember } from '../lookup.js';
import type { Cube, SemanticModel } from '../model.js';
import { textAt, tokenize, type Token } from './tokens.js';

/** What `{CUBE}`, `{cube}`, `{member}` or `{cube.member}` at `index` means in one cube's SQL. */
export function referenceAt(
  tokens: readonly Token[],
  index: number,
  home: string,
  model: SemanticModel,
): Cube | AnyMember | undefined {
  const token = tokens[index];
  if (token?.kind !== 'reference') return undefined;
  const path = token.text.replaceAll(/[${}\s]/g, '').replace(/^(CUBE|TABLE)(?=\.|$)/, () => home);
  if (path.includes('.')) return findMember(model, path);
  const cube = textAt(tokens, index + 1) === '.' ? findCube(model, path) : undefined;
  return cube ?? findMember(model, `${home}.${path}`);
}

/** The SQL fragments, in Cube's notation, that define a member. */
export function fragmentsOf(member: AnyMember): string[] {
  if (member.kind !== 'measure') return [member.sql];
  if (member.type === 'reference') return [];
  return [...(member.sql === undefined ? [] : [member.sql]), ...member.filters];
}

export function directDependencies(member: AnyMember, model: SemanticModel): AnyMember[] {
  return fragmentsOf(member)
    .filter((sql) => sql.includes('{'))
    .map(tokenize)
    .flatMap((tokens) => tokens.map((_, index) => referenceAt(tokens, index, member.cube, model)))
    .filter((target) => target !== undefined && target.kind !== 'cube');
}

/** Every member that this one refers to, directly or through others, nearest first. */
export function dependenciesOf(member: AnyMember, model: SemanticModel): AnyMember[] {
  const found = new Set(directDependencies(member, model));
  for (const next of found) for (const more of directDependencies(next, model)) found.add(more);
  return [...found];
}
