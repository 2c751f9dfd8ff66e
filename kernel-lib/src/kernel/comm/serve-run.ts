import { OUTPUT_MIME, problemAnswer } from '../../protocol/index.js';
import type { Answer, RunEvent, RunOptions, ToKernel } from '../../protocol/index.js';
import { renderAnswer } from '../../render/index.js';
import { errorAnswer, type OperationInputs, type Session } from '../../session/index.js';
import type { Client } from './client.js';
import type { Decisions } from './decisions.js';

/** A model may write faster than a Jupyter server will pass messages on. */
const DETAIL_MS = 50;

type Run = Extract<ToKernel, { kind: 'run' }>;

/** Runs one operation for a client, and always replies. */
export async function serveRun(
  { id, operation: name, input, reply }: Run,
  { client, session, decisions }: { client: Client; session: Session; decisions: Decisions },
): Promise<void> {
  const operation = session.operations.find((each) => each.name === name);
  const controller = new AbortController();
  const { signal } = controller;
  const tell = (event: RunEvent) => client.send({ kind: 'event', id, event });
  const draw = (answer: Answer) =>
    renderAnswer(answer, { chart: operation?.queries ?? false })[OUTPUT_MIME];
  const finish = (answer: Answer) =>
    client.send(
      reply === 'output'
        ? { kind: 'reply', id, answer: { ...answer, rows: [] }, output: draw(answer) }
        : { kind: 'reply', id, answer },
    );

  let step = { label: '', at: 0 };
  let early: NodeJS.Timeout | undefined;
  const options: RunOptions = {
    signal,
    approve: (request) =>
      decisions.wait(request, signal, (approval) => tell({ kind: 'approval', approval })),
    onEvent(event) {
      if (event.kind === 'bytes') client.sendBytes(id, event.bytes);
      else if (event.kind === 'answer') {
        if (reply !== 'output') return;
        // A final answer in the same tick takes its place.
        clearTimeout(early);
        early = setTimeout(() => tell({ kind: 'output', output: draw(event.answer) }));
      } else if (event.kind !== 'step') tell(event);
      else if (event.label !== step.label || performance.now() - step.at >= DETAIL_MS) {
        step = { label: event.label, at: performance.now() };
        tell(event);
      }
    },
  };

  client.runs.set(id, controller);
  try {
    // The session checks the input against the operation's schema.
    const typed = input as OperationInputs[keyof OperationInputs];
    finish(operation ? await session.run(operation.name, typed, options) : unknown(name));
  } catch (error) {
    finish(errorAnswer(error));
  } finally {
    clearTimeout(early);
    client.runs.delete(id);
  }
}

function unknown(name: string): Answer {
  return problemAnswer({
    code: 'usage',
    cause: `This kernel has no operation “${name.slice(0, 100)}”.`,
    remedy: 'If Askbook was updated, restart the kernel and reload the page.',
  });
}
