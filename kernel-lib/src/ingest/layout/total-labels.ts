import { wholly } from '../types/reading.js';

const TOTAL = String.raw`(grand|sub|sous|running)?[- ]?total(s|es?|i)?|(sub)?totaal|totalt|totaux|(zwischen|gesamt|end)?summe|(ins)?gesamt(ergebnis)?|ergebnis|sum|summa|suma|somme|soma|razem|celkem|yhteensä|toplam|итого|всего|[合小总總総][计計]|합계|소계`;
const QUALIFIER = 'general|général|geral|generale|overall|all|of|for';
const STATISTIC = 'average|avg|mean|median|count|min(imum)?|max(imum)?';
const APART = String.raw`[^\p{L}]`;

/** A cell that may label a total. DuckDB finds these, and `totalLabel` looks closer. */
export const MAY_LABEL_TOTAL = `(${APART}*(${TOTAL})(${APART}.*)?|.*${APART}(${TOTAL})${APART}*(\\(.*)?)`;

const LABEL = wholly(MAY_LABEL_TOTAL);
const WORDS = new RegExp(`(?<!\\p{L})(${TOTAL}|${QUALIFIER})(?!\\p{L})`, 'giu');
const STARTS = wholly(`${APART}*(${TOTAL})${APART}.*`);
const STATISTICS = wholly(`${APART}*((overall|record|row) )?(${STATISTIC})${APART}*`);

export interface TotalLabel {
  /** What it says besides "total", in lower case: `west` in "Total for West". Often nothing. */
  readonly rest: string;
  /** True for a form that no company or product has as its name. */
  readonly isUnmistakable: boolean;
  /** True for "West Total" and "Total:", but not for "Total Energies". */
  readonly endsAsLabel: boolean;
}

export function totalLabel(cell: string | null | undefined): TotalLabel | undefined {
  if (!cell || !LABEL.test(cell)) return undefined;
  const rest = bare(cell.replace(/\(\d+ \p{L}+\)/u, '').replace(WORDS, ' '));
  return {
    rest: /\p{L}|\d{2}/u.test(rest) ? rest : '',
    isUnmistakable: /(grand|sub|sous)[- ]?tota|zwischensumme|gesamtergebnis|total g[eé]/i.test(
      cell,
    ),
    endsAsLabel: cell.endsWith(':') || !STARTS.test(cell),
  };
}

export const namesStatistic = (cell: string | null | undefined) => STATISTICS.test(cell ?? '');

/** Text without its case and punctuation, for comparing labels. */
export const bare = (text: string) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
