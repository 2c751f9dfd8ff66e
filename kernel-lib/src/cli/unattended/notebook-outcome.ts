import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import type { NotebookCell } from '../../checks/index.js';
import { createAnswer, OUTPUT_MIME, problemAnswer, type Answer } from '../../protocol/index.js';

const errorSchema = z.object({
  output_type: z.literal('error'),
  ename: z.string(),
  evalue: z.string(),
});
const redSchema = z.object({
  metadata: z.object({ askbook: z.object({ verdict: z.literal('red') }) }),
});
const unansweredSchema = z.object({
  data: z.object({
    [OUTPUT_MIME]: z.object({
      answer: z.object({ status: z.enum(['clarify', 'unavailable']), text: z.string() }),
    }),
  }),
});

/** A failed cell outranks a red check, and that a question without an answer. */
export function outcomeOf(cells: readonly NotebookCell[], path: string): Answer {
  const first = <Found extends object>(schema: z.ZodType<Found>, among = cells) =>
    among.flatMap(({ outputs, execution_count: count }) =>
      outputs.flatMap((output) => {
        const { data } = schema.safeParse(output);
        return data ? [{ ...data, cell: `Cell [${count ?? ' '}]` }] : [];
      }),
    )[0];
  const kept = `The executed notebook is ${path}.`;
  const mustPass = cells.filter(({ metadata }) => !metadata.tags.includes('raises-exception'));
  const error = first(errorSchema, mustPass);
  if (error) {
    const code = error.ename === 'Refused' ? 'not-allowed' : 'cell-failed';
    const cause = `${error.cell} failed. ${error.ename}: ${stripVTControlCharacters(error.evalue)}`;
    return problemAnswer({ code, cause, remedy: kept });
  }
  const red = first(redSchema);
  if (red) return createAnswer({ verdict: 'red', text: `${red.cell} has a red check. ${kept}` });
  const open = first(unansweredSchema);
  if (!open) return createAnswer({ text: `Every cell ran. ${kept}` });
  const { status, text } = open.data[OUTPUT_MIME].answer;
  return createAnswer({ status, text: `${open.cell}: ${text} ${kept}` });
}
