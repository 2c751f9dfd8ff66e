import { English, unlinkedWords, Vocabulary } from '../../grounding/index.js';
import type { Grounding, Mention, Span } from '../../grounding/index.js';
import type { RoleCatalog } from '../../guard/index.js';
import { findCube, findMember, type SemanticModel } from '../../semantic/index.js';

interface Withheld {
  /** Every definition, as the owner has them. */
  readonly whole: SemanticModel;
  readonly visible: SemanticModel;
  readonly catalog: RoleCatalog;
  /** Further words that stand for what the role may not see. */
  readonly words: readonly string[];
}

/** Finds where a question names something that is kept from the role. */
export function withheldFinder({ whole, visible, catalog, words }: Withheld) {
  const { view } = catalog;
  const shown = new Map(catalog.tables.map((table) => [view?.storedOf(table), table]));
  const stored = view?.stored.tables.filter(({ kind }) => kind !== 'result') ?? [];
  const absent = stored.filter((table) => !shown.has(table));
  const hiddenColumns = stored.flatMap((table) => {
    const left = shown.get(table)?.columns ?? table.columns;
    return table.columns.filter(({ name }) => !left.some((other) => other.name === name));
  });
  const sure = new Set([...words, ...[...absent, ...hiddenColumns].map(({ name }) => name)]);
  // A hidden table's column may have any everyday name.
  const possible = absent.flatMap(({ columns }) => columns.map(({ name }) => name));
  const names = [...new Set([...sure, ...possible])];
  const metrics = names.map((name) => ({ name, synonyms: [], redirect: '' }));
  const vocabulary = new Vocabulary(whole, metrics, new English());

  const isWithheld = (mention: Mention) => {
    if (mention.kind !== 'member') return mention.kind === 'unavailable';
    const { target } = mention;
    const own =
      target.kind === 'cube' ? findCube(visible, target.name) : findMember(visible, target.path);
    return !own?.public;
  };
  const isLoose = (mention: Mention) =>
    (mention.kind === 'member' && mention.partial) ||
    (mention.kind === 'unavailable' && !sure.has(mention.metric.name));

  return (grounding: Grounding): Span | undefined => {
    const unlinked = unlinkedWords(grounding);
    const isExplained = ({ from, to }: Span) =>
      grounding.mentions.some(
        (other) =>
          other.from <= from &&
          other.to >= to &&
          other.kind !== 'relation' &&
          (!isLoose(other) || other.to - other.from > to - from),
      );
    return vocabulary
      .find(grounding.words)
      .filter(isWithheld)
      .filter((mention) =>
        isLoose(mention)
          ? unlinked.some((at) => at >= mention.from && at < mention.to)
          : !isExplained(mention),
      )
      .sort((a, b) => b.to - b.from - (a.to - a.from))[0];
  };
}
