import type { Turn } from '../../agent/index.js';
import type { Answer } from '../../protocol/index.js';
import type { Subject } from './subject.js';

/**
 * After a question that got no answer, "and by month?" may mean that one or the last that did. A
 * question counts as unanswered from its start, so that one which is stopped does too.
 */
export function watchGap(
  { unansweredAfter }: Subject,
  last: Turn | undefined,
  question: string,
  inSidebar: boolean,
) {
  const before = last && unansweredAfter.get(last);
  if (last) unansweredAfter.set(last, { question, inSidebar });
  return {
    // A rerun has no sidebar.
    unanswered: before?.inSidebar && !inSidebar ? undefined : before?.question,
    settle({ status, code }: Answer, isFollowUp: boolean): void {
      const leavesGap = status !== 'answered' && !isFollowUp && code !== 'not-read-only';
      if (last && !leavesGap) unansweredAfter.delete(last);
    },
  };
}
