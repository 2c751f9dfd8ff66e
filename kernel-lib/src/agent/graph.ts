import { Annotation, END, START, StateGraph } from '@langchain/langgraph';
import type { Answer } from '../protocol/index.js';
import type { AgentContext, Turn } from './context.js';
import { Inquiry } from './inquiry.js';
import type { State, Step, StepName } from './state.js';
import { execute } from './steps/execute.js';
import { explain } from './steps/explain.js';
import { generate } from './steps/generate.js';
import { ground } from './steps/ground.js';
import { plan } from './steps/plan.js';
import { reconcileSql } from './steps/reconcile.js';
import { repair } from './steps/repair.js';
import { resolveByRule } from './steps/resolve.js';
import { route } from './steps/route.js';
import { validate } from './steps/validate.js';
import { verify } from './steps/verify.js';

/** Each step, and the steps that may follow it. Any step may also end the run. */
const STEPS: Readonly<Record<StepName, readonly [Step, ...StepName[]]>> = {
  route: [route, 'ground'],
  ground: [ground, 'resolve', 'generate'],
  resolve: [resolveByRule, 'validate', 'plan'],
  plan: [plan, 'validate', 'generate'],
  generate: [generate, 'validate', 'repair'],
  validate: [validate, 'reconcile', 'execute', 'repair'],
  reconcile: [reconcileSql, 'execute', 'repair'],
  execute: [execute, 'verify', 'repair'],
  verify: [verify, 'explain', 'repair'],
  repair: [repair, 'generate'],
  explain: [explain],
};

const stateSchema = Annotation.Root({
  next: Annotation<State['next']>(),
  candidate: Annotation<State['candidate']>(),
  doubts: Annotation<State['doubts']>(),
  attempts: Annotation<State['attempts']>(),
});

type Node = (
  state: State,
  config: { configurable?: Record<string, unknown> },
) => Promise<Partial<State>>;

function buildGraph() {
  const graph = new StateGraph(stateSchema).addNode(
    Object.entries(STEPS).map(([name, [step]]): [string, Node] => [
      name,
      async (state, { configurable }) => {
        const inquiry = configurable?.inquiry as Inquiry;
        inquiry.context.signal?.throwIfAborted();
        const started = performance.now();
        const transition = await step(inquiry, state);
        const key = `${name}Ms`;
        inquiry.timings[key] =
          (inquiry.timings[key] ?? 0) + Math.round(performance.now() - started);
        return transition;
      },
    ]),
  );
  graph.addEdge(START, 'route');
  for (const [name, [, ...followers]] of Object.entries(STEPS)) {
    graph.addConditionalEdges(name, ({ next }) => (next === 'end' ? END : next), [
      ...followers,
      END,
    ]);
  }
  return graph.compile();
}

export class Agent {
  readonly #graph = buildGraph();

  /** Gives the answer and, if a follow-up can build on it, the turn to remember. */
  async ask(question: string, context: AgentContext): Promise<{ answer: Answer; turn?: Turn }> {
    // With these set, LangGraph would upload its state.
    for (const name of Object.keys(process.env)) {
      if (/^LANG(SMITH|CHAIN)_/.test(name)) Reflect.deleteProperty(process.env, name);
    }
    const inquiry = new Inquiry(question, context);
    // The steps watch the signal themselves, so that a cancelled run ends only once its work has.
    await this.#graph.invoke(
      { doubts: [], attempts: [] },
      { configurable: { inquiry }, recursionLimit: 60 },
    );
    if (!inquiry.outcome) throw new Error('The graph ended without an answer');
    return { ...inquiry.outcome, answer: inquiry.complete(inquiry.outcome.answer) };
  }
}
