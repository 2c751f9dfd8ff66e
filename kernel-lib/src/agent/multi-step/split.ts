import { foldedWords, mentionsOf } from '../../grounding/index.js';
import { problemAnswer } from '../../protocol/index.js';
import { ANALYSES } from '../analyses/registry.js';
import type { Inquiry } from '../inquiry.js';
import type { Step, Transition } from '../state.js';
import { cutQuestion, mayBeCompound, opensQuestion } from './cuts.js';
import { picksThings } from './findings.js';
import { MOST_STEPS, type Leg } from './itinerary.js';
import { linkLegs, type Linked } from './link-legs.js';
import { maySplit, planByModel } from './model-plan.js';
import { pointersIn } from './pointers.js';
import { sketch, type Sketch } from './sketch.js';

const ALONGSIDE = /\b(?:along with|together with|as well as|plus|after that|followed by)\b/i;

/** True if the words are worth a look by the `split` step. */
export function seemsCompound(inquiry: Inquiry): boolean {
  const { question, grounding } = inquiry;
  if (!maySplit(inquiry) || !mayBeCompound(question)) return false;
  return cutQuestion(grounding).length > 1 || needsSeveral(inquiry);
}

/** Plans the steps of a question that takes several. Any other goes on as it is. */
export const split: Step = async (inquiry) => {
  const whole = await sketch(inquiry.question, inquiry);
  // As steps, "which store sold most, and how many returns had it?" keeps its store for a follow-up.
  const findsThenAsks = whole.plan?.limit !== undefined && whole.plan.measures.length > 1;
  const isOneQuery = whole.plan && !whole.analysis && !findsThenAsks;
  const legs = isOneQuery ? undefined : await legsOf(inquiry, whole);
  if (legs && legs.length > 1) return follow(legs, inquiry);
  return inquiry.objection ? inquiry.finish(problemAnswer(inquiry.objection)) : { next: 'brief' };
};

async function legsOf(inquiry: Inquiry, whole: Sketch): Promise<readonly Leg[] | undefined> {
  const cut = cutQuestion(inquiry.grounding);
  const isAlongside = cut.length === 1 && whole.analysis !== undefined;
  const pieces = isAlongside ? inquiry.question.split(ALONGSIDE).map((piece) => piece.trim()) : cut;
  if (pieces.length === 1) return whole.isSettled ? undefined : planByModel(inquiry);
  const linked = await linkLegs(pieces, inquiry);
  const legs = linked.map(({ leg }) => leg);
  // An analysis may take a second question for a part of its own.
  if (whole.plan) return linked.every(({ read }) => read.plan) ? legs : undefined;
  const isAnalysed = linked.some(({ read }) => read.analysis);
  if (!isAnalysed && isOneTable(linked, inquiry)) return undefined;
  if (linked.every(({ read }) => read.isSettled)) return legs;

  const areQuestions = linked.every(
    ({ read: { grounding, isSettled } }) =>
      isSettled || (opensQuestion(grounding.words[0]?.folded) && grounding.words.length > 2),
  );
  if (!linked.some(({ read }) => read.plan) || !areQuestions) return undefined;
  return (await planByModel(inquiry)) ?? legs;
}

/** One query does these better than steps would. */
function isOneTable(linked: readonly Linked[], { context }: Inquiry): boolean {
  const { model } = context.knowledge;
  // In "list the stores and how many orders they have", the figure is each store's.
  const listsAll = ({ read: { plan } }: Linked) =>
    plan?.measures.length === 0 && !picksThings(plan, model);
  // A subquery keeps the finding in the database, where a step would have to tell it to a model.
  const needsSql = ({ leg: { about }, read }: Linked) => {
    const source = linked[(about ?? 0) - 1]?.read;
    const finds = source?.plan ? picksThings(source.plan, model) : source?.isSettled;
    return about !== undefined && !(read.isSettled && finds);
  };
  const [, ...later] = linked;
  return (
    linked.slice(0, -1).some(listsAll) || linked.some(needsSql) || later.every(onlyNamesColumns)
  );
}

/** As in "Which clubs have no coach? List their names", which asks nothing new. */
function onlyNamesColumns({ read: { grounding } }: Linked): boolean {
  const asksMore =
    mentionsOf(grounding, 'count', 'aggregate', 'rank', 'value', 'period', 'by', 'each').length > 0;
  const namesFigure = mentionsOf(grounding, 'member').some(
    ({ target }) => target.kind === 'measure' && !target.inferred,
  );
  const opening = grounding.words[0]?.folded ?? '';
  return /^(list|show|give|return|include|display)$/.test(opening) && !asksMore && !namesFigure;
}

/** With no place to cut, only an analysis or a finding beside something else calls for steps. */
function needsSeveral({ question, grounding }: Inquiry): boolean {
  if (!ALONGSIDE.test(question) || mentionsOf(grounding, 'member').length < 2) return false;
  const said = foldedWords(question).join(' ');
  const isPointing = pointersIn(grounding).length > 0 && mentionsOf(grounding, 'rank').length > 1;
  return isPointing || Object.values(ANALYSES).some(({ cue }) => cue.test(said));
}

function follow(legs: readonly Leg[], inquiry: Inquiry): Transition {
  if (legs.length <= MOST_STEPS) return inquiry.follow({ legs, isPinned: false });
  const cause = `This asks ${legs.length} things, and a question may take at most ${MOST_STEPS} steps.`;
  return inquiry.finish(
    problemAnswer({ code: 'too-large', cause, remedy: 'Ask it in two parts.' }),
  );
}
