import { wholly } from '../types/reading.js';
import type { Line } from './cells.js';

const TOTAL = String.raw`(grand|sub|sous|running)?[- ]?total(s|es?|i)?|(sub)?totaal|totalt|totaux|(zwischen|gesamt|end)?summe|(ins)?gesamt(ergebnis)?|ergebnis|sum|summa|suma|somme|soma|razem|ogółem|összesen|ukupno|skupaj|kokku|celkem|yhteensä|toplam|итого|всего|[合小总總総][计計]|합계|소계`;
const QUALIFIER = 'general|général|geral|generale|overall|all|of|for';
const STATISTIC = 'average|avg|mean|median|count|min(imum)?|max(imum)?';
const FIGURES = String.raw`((net|gross|current|operating|other|fixed) )*(income|revenues?|sales|expenses?|expenditures?|costs?|assets|liabilities|equity|amount|due|paid|payments|receipts|debits|credits|tax|value|balance|hours)`;
// All of Unicode's letters would take DuckDB longer to compile than a small file takes to load.
const APART = '[^a-zà-ÿа-я一-龥가-힣]';

/** A cell that may label a total. DuckDB finds these, and `totalLabel` looks closer. */
export const MAY_LABEL_TOTAL = `(${APART}*(${TOTAL})(${APART}.*)?|.*${APART}(${TOTAL})${APART}*(\\(.*)?)`;

const LABEL = wholly(MAY_LABEL_TOTAL);
const WORDS = new RegExp(`(?<!\\p{L})(${TOTAL}|${QUALIFIER})(?!\\p{L})`, 'giu');
const STARTS = wholly(`${APART}*(${TOTAL})${APART}.*`);
const FIGURE = wholly(FIGURES);
const WHOLE = wholly(
  '(all|alle|tous|toutes|todos|todas)( .*)?|overall|world|ensemble|ytd|full year',
);
const RESULT = wholly(
  String.raw`(net|gross|operating) (.* )?(profit|income|loss|earnings|margin|result|assets)\b.*|(profit|income|loss|earnings|surplus|result)\b.*\b(before|after|for the)\b.*|ebi?t(da)?`,
);
const COMPARISON = wholly(
  String.raw`.*%.*|(.* )?(growth|change|share|variance|difference|percent(age)?|cumulative|yoy|mom|per .*)( .*)?|(prior|previous|last) (year|month|period).*|budget|target|check`,
);
const MEAN = wholly(`${APART}*(overall )?(average|avg|mean)${APART}*`);
const QUARTER = wholly(String.raw`(\d+\W?)?(q|qtr|quarter|h) ?[1-4](\W\d+)?`);
const STATISTICS = wholly(`${APART}*((overall|record|row) )?(${STATISTIC})${APART}*`);

interface TotalLabel {
  /** What it says besides "total", in lower case: `west` in "Total for West". Often nothing. */
  readonly rest: string;
  /** True for a form that no company or product has as its name. */
  readonly isUnmistakable: boolean;
  /** True for "West Total" and "Total:", but not for "Total Energies". */
  readonly endsAsLabel: boolean;
}

export function totalLabel(cell: string | null | undefined): TotalLabel | undefined {
  if (!cell || !LABEL.test(cell)) return undefined;
  const rest = bare(cell.replace(/\(\d+ \p{L}+\)/u, ''));
  return {
    rest: /\p{L}|\d{2}/u.test(rest) ? rest : '',
    isUnmistakable:
      /(grand|sub|sous)[- ]?tota|zwischensumme|gesamtergebnis|total g[eé]|^total: /i.test(cell),
    endsAsLabel: cell.endsWith(':') || !STARTS.test(cell),
  };
}

export interface RowLabel extends TotalLabel {
  readonly column: number;
}

/** A total's label stands among the first cells that its row fills. */
export const LABEL_CELLS = 3;

export function labelOf({ filled, kinds, cells }: Line): RowLabel | undefined {
  for (const column of filled.slice(0, LABEL_CELLS)) {
    const label = kinds[column] === 'text' && totalLabel(cells[column]);
    if (label) return { ...label, column };
  }
  return undefined;
}

/** True for what reports add up, as in "Total current assets". */
export const namesFigure = (rest: string) => FIGURE.test(rest);

export const namesStatistic = (cell: string | null | undefined) => STATISTICS.test(cell ?? '');

export const namesMean = (cell: string | null | undefined) => MEAN.test(cell ?? '');

/** True for "All areas" and the like. */
export const namesWhole = (cell: string | null | undefined) => WHOLE.test(cell ?? '');

export const namesResult = (cell: string | null | undefined) => RESULT.test(cell ?? '');

/** True for what is worked out from a total, or set against it. */
export const namesComparison = (cell: string | null | undefined) => COMPARISON.test(cell ?? '');

/** True for a row that the row above it includes. */
export const namesPart = (cell: string) =>
  /^\W*(of which|thereof|darunter|davon|dont|waarvan|di cui|w tym|в том числе|其中|うち)(?![a-z'])/i.test(
    cell,
  );

export const namesQuarter = (cell: string | null | undefined) => QUARTER.test(cell ?? '');

/** Text without its case, punctuation and the words of a total, for comparing labels. */
export const bare = (text: string) =>
  text
    .toLowerCase()
    .replace(WORDS, ' ')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
