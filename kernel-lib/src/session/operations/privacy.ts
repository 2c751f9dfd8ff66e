import { z } from 'zod';
import { modeOf } from '../../egress/index.js';
import { createAnswer } from '../../protocol/index.js';
import { counted } from '../../semantic/index.js';
import { listing } from '../listing.js';
import { defineOperation } from '../operation.js';

const MODES = {
  default: 'No cloud model is used unless LLM_MODE is hybrid.',
  hybrid: 'The mode is hybrid: a cloud model may see the schema and the question, never the data.',
  local: 'The mode is local: cloud models and search are forbidden.',
};

export const privacy = defineOperation({
  summary: 'List everything that has left this machine in this session',
  example: 'privacy',
  input: z.strictObject({
    number: z.string().trim().regex(/^\d*$/, 'expected the number of a payload').optional(),
  }),
  argument: 'number',
  permission: 'browse',
  served: true,
  sessionOnly: true,
  async handle(workspace, { number }) {
    const { settings } = await workspace.currentProject();
    const mode = MODES[modeOf(workspace.env, settings.llmMode)];
    const { entries } = workspace.ledger;
    const here = workspace.isShared ? 'the server' : 'this machine';
    if (entries.length === 0) return createAnswer({ text: `Nothing left ${here}. ${mode}` });
    const chosen = number ? entries[Number(number) - 1] : undefined;
    if (chosen) return createAnswer({ text: `Sent to ${chosen.to}:\n${chosen.text}` });
    return createAnswer({
      ...listing(
        entries.map(({ at, to, text }, index) => ({
          number: index + 1,
          time: at.toISOString(),
          to,
          bytes: Buffer.byteLength(text),
          sent: text,
        })),
      ),
      text: `${counted(entries.length, 'payload')} left ${here}; \`%privacy 1\` shows the first in full. ${mode}`,
    });
  },
});
