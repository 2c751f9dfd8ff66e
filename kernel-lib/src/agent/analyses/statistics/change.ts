import type { Column } from '../../../protocol/index.js';
import { inSentence, percent, type SourceValue } from '../../../semantic/index.js';
import { numberColumn } from './columns.js';
import { amountText } from './words.js';

export const CHANGE_ITEMS =
  '  value - previous AS change,\n  (value - previous) / NULLIF(abs(previous), 0) AS change_pct';

/** A figure, the one that it is held against, and the change between them. */
export function changeColumns(value: SourceValue, other: string, otherTitle: string): Column[] {
  const { name, title } = value;
  return [
    numberColumn(name, { ...value, role: value.isAdditive ? 'total' : 'figure' }),
    numberColumn(other, { ...value, title: `${title}, ${otherTitle}`, role: 'previous' }),
    numberColumn('change', { ...value, title: `${title}, change`, role: 'change' }),
    numberColumn('change_pct', { title: `${title}, % change`, format: 'percent', role: 'change' }),
  ];
}

export function changeText(
  value: SourceValue,
  other: string,
  now: number | null,
  was: number | null,
): string {
  const subject = inSentence(value.title);
  if (now === null) return `there is no value for ${subject}`;
  const is = `${subject} came to ${amountText(now, value)}`;
  if (was === null) return `${is}, with no value for ${other}`;
  if (now === was) return `${is}, as in ${other}`;
  // A percentage of a percentage reads as points.
  const by =
    was === 0 || value.format === 'percent' ? '' : ` ${percent(Math.abs((now - was) / was))}`;
  return `${is}, ${now > was ? 'up' : 'down'}${by} from ${amountText(was, value)} in ${other}`;
}
