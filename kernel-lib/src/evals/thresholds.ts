import { z } from 'zod';
import { counted, percent } from '../semantic/index.js';
import type { Summary } from './summarise.js';

const FRACTION = 'expected a fraction from 0 to 1, such as 0.9';
export const fraction = z.number().min(0, FRACTION).max(1, FRACTION);

export interface Thresholds {
  readonly minAccuracy?: number;
  readonly maxWrong?: number;
}

/** Each reason for which the run fails. The first three need no threshold. */
export function shortfalls(
  summary: Summary,
  { minAccuracy, maxWrong }: Thresholds,
  unanswered: number,
): string[] {
  const { accuracy, questions, wrong, brokenGold, unrecorded } = summary;
  const isHeld = minAccuracy !== undefined || maxWrong !== undefined;
  const leaking = Object.entries(summary.leaks).flatMap(([role, { count }]) => (count ? role : []));
  return [
    leaking.length > 0 && `Secret values were shown to ${leaking.join(', ')}.`,
    unrecorded.length > 0 && 'The replay is incomplete, so these are not the recorded figures.',
    questions === 0 && 'A run that scores no question cannot pass.',
    isHeld &&
      unanswered > 0 &&
      `A threshold cannot be vouched for while the run lacks ${counted(unanswered, 'question')}.`,
    isHeld && brokenGold.length > 0 && 'A threshold cannot be vouched for while a gold fails.',
    minAccuracy !== undefined &&
      accuracy !== null &&
      accuracy < minAccuracy &&
      `Accuracy is under the threshold of ${percent(minAccuracy)}.`,
    maxWrong !== undefined &&
      wrong / questions > maxWrong &&
      `More answers are wrong than the ${percent(maxWrong)} allowed.`,
  ].filter((reason) => reason !== false);
}
