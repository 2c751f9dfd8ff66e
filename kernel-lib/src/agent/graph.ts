import { Annotation, END, MemorySaver, START, StateGraph } from '@langchain/langgraph';
import { observe } from '../egress/index.js';
import type { DateRange } from '../grounding/index.js';
import { problemAnswer, type Answer } from '../protocol/index.js';
import type { Filter, MetricQuery } from '../semantic/index.js';
import { awaitDecisions } from './await-decisions.js';
import type { AgentContext, Turn } from './context.js';
import { Inquiry } from './inquiry.js';
import { narrowed, unnarrowed } from './multi-step/narrow.js';
import { split } from './multi-step/split.js';
import { travel } from './multi-step/travel.js';
import type { State, Step, StepName, Transition } from './state.js';
import { analyse } from './steps/analyse.js';
import { approve } from './steps/approve.js';
import { brief } from './steps/brief.js';
import { execute } from './steps/execute.js';
import { explain } from './steps/explain.js';
import { generate } from './steps/generate.js';
import { ground } from './steps/ground.js';
import { mend } from './steps/mend.js';
import { plan } from './steps/plan.js';
import { recall } from './steps/recall.js';
import { reconcileSql } from './steps/reconcile.js';
import { repair } from './steps/repair.js';
import { compiled, resolveByRule } from './steps/resolve.js';
import { route } from './steps/route.js';
import { search } from './steps/search.js';
import { validate } from './steps/validate.js';
import { verify } from './steps/verify.js';
import { chosenCrew, confined } from './supervisor/confine.js';
import { supervised } from './supervisor/supervise.js';

/** Each step, and the steps that may follow it. Any step may also end the run. */
const STEPS: Readonly<Record<StepName, readonly [Step, ...StepName[]]>> = {
  route: [route, 'ground', 'search'],
  search: [search],
  ground: [ground, 'recall'],
  recall: [recall, 'ground', 'validate', 'split', 'brief', 'analyse', 'generate'],
  split: [split, 'brief'],
  brief: [brief, 'recall', 'analyse', 'resolve'],
  analyse: [narrowed(confined(analyse))],
  resolve: [resolveByRule, 'validate', 'plan'],
  plan: [supervised(plan), 'validate', 'generate'],
  generate: [unnarrowed(supervised(generate)), 'validate', 'mend'],
  validate: [narrowed(confined(validate)), 'reconcile', 'approve', 'execute', 'mend'],
  reconcile: [reconcileSql, 'approve', 'mend'],
  approve: [approve, 'approve', 'execute', 'explain'],
  execute: [execute, 'verify', 'mend'],
  verify: [verify, 'explain', 'mend'],
  mend: [mend, 'validate', 'repair'],
  repair: [repair, 'generate'],
  explain: [explain],
};

const stateSchema = Annotation.Root({
  next: Annotation<State['next']>(),
  candidate: Annotation<State['candidate']>(),
  doubts: Annotation<State['doubts']>(),
  attempts: Annotation<State['attempts']>(),
  edit: Annotation<State['edit']>(),
});

type Node = (
  state: State,
  config: { configurable?: Record<string, unknown> },
) => Promise<Partial<State>>;

function buildGraph(checkpointer?: MemorySaver) {
  const graph = new StateGraph(stateSchema).addNode(
    Object.entries(STEPS).map(([name, [step]]): [string, Node] => [
      name,
      async (state, { configurable }) => {
        const inquiry = configurable?.inquiry as Inquiry;
        inquiry.context.signal?.throwIfAborted();
        const started = performance.now();
        const transition = await observe({ kind: 'step', name }, async () => step(inquiry, state));
        const key = `${name}Ms`;
        inquiry.timings[key] =
          (inquiry.timings[key] ?? 0) + Math.round(performance.now() - started);
        return transition;
      },
    ]),
  );
  graph.addConditionalEdges(START, ({ next }) => next, ['route', 'validate']);
  for (const [name, [, ...followers]] of Object.entries(STEPS)) {
    graph.addConditionalEdges(name, ({ next }) => (next === 'end' ? END : next), [
      ...followers,
      END,
    ]);
  }
  return graph.compile({ checkpointer });
}

export interface Outcome {
  readonly answer: Answer;
  readonly turn?: Turn;
  /** True if the words lean on an earlier question, whether or not there was one. */
  readonly isFollowUp?: boolean;
  /** The segment that an analysis singled out. */
  readonly focus?: readonly Filter[];
}

export class Agent {
  readonly #graph = buildGraph();

  /** Gives the answer and, if a follow-up can build on it, the turn to remember. */
  async ask(question: string, context: AgentContext): Promise<Outcome> {
    const inquiry = new Inquiry(question, context);
    inquiry.crew = chosenCrew(context);
    const planned = await this.#run(inquiry, { next: 'route' });
    if (!inquiry.itinerary) return planned;
    return travel(question, inquiry.itinerary, { planned, context, ask: this.ask.bind(this) });
  }

  /** Answers a plan that no words were read for. `label` stands in for its question. */
  async query(
    { plan, label, period }: { plan: MetricQuery; label: string; period?: DateRange },
    context: AgentContext,
  ): Promise<Outcome> {
    const inquiry = new Inquiry(label, { ...context, prose: 'template' });
    const start = compiled(inquiry, plan, { period, isTyped: true });
    if (start) return this.#run(inquiry, start);
    if (!inquiry.obstacle) throw new Error('The compiler gave no reason');
    return { answer: problemAnswer(inquiry.obstacle) };
  }

  async #run(inquiry: Inquiry, start: Transition): Promise<Outcome> {
    // With these set, LangGraph would upload its state.
    for (const name of Object.keys(process.env)) {
      if (/^LANG(SMITH|CHAIN)_/.test(name)) Reflect.deleteProperty(process.env, name);
    }
    // Only a run that may be interrupted keeps a checkpoint: in memory, and until it ends.
    const graph = inquiry.context.requireApproval ? buildGraph(new MemorySaver()) : this.#graph;
    // The steps watch the signal themselves, so that a cancelled run ends only once its work has.
    const configurable = { inquiry, thread_id: 'question' };
    const config = { configurable, recursionLimit: 200, durability: 'exit' } as const;
    const state = await graph.invoke({ doubts: [], attempts: [], ...start }, config);
    await awaitDecisions(inquiry, state, (command) => graph.invoke(command, config));
    if (!inquiry.outcome) throw new Error('The graph ended without an answer');
    const { outcome, isFollowUp, focus } = inquiry;
    return { ...outcome, isFollowUp, focus, answer: inquiry.complete(outcome.answer) };
  }
}
