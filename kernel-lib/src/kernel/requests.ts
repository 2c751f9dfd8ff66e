import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Session } from '../session/index.js';
import { complete, inspect, isComplete } from './completion/assist.js';
import type { History } from './history.js';
import type { Notebook } from './notebook.js';
import { packageRoot } from './package-root.js';
import { PROTOCOL_VERSION, textOf, type Content } from './wire/message.js';
import type { Request, Wire } from './wire/wire.js';

/** Returns the reply's content, or nothing for a message that takes no reply. */
type Handler = (request: Request) => Promise<Content> | Content | undefined;

/** The messages that are answered at once, even while a cell runs. */
export function requestHandlers(parts: {
  wire: Wire;
  session: Session;
  notebook: Notebook;
  history: History;
}): ReadonlyMap<string, Handler> {
  const { wire, session, notebook, history } = parts;
  return new Map<string, Handler>([
    ['kernel_info_request', kernelInfo],
    ['history_request', ({ content }) => ({ history: history.answer(content) })],
    ['is_complete_request', ({ content }) => isComplete(notebook, textOf(content.code))],
    [
      'complete_request',
      async ({ content }) => {
        const { code, cursor } = readCursor(content);
        const { matches, start, end } = await complete(notebook, session, code, cursor);
        const points = (offset: number) => Array.from(code.slice(0, offset)).length;
        return { matches, cursor_start: points(start), cursor_end: points(end), metadata: {} };
      },
    ],
    [
      'inspect_request',
      async ({ content }) => {
        const { code, cursor } = readCursor(content);
        const text = await inspect(notebook, session, code, cursor);
        return { found: text !== '', data: text ? { 'text/plain': text } : {}, metadata: {} };
      },
    ],
    // The kernel has no comm targets, so it closes whatever a client opens.
    ['comm_info_request', () => ({ comms: {} })],
    [
      'comm_open',
      ({ header, content }) => {
        wire.publish('comm_close', { comm_id: content.comm_id, data: {} }, header);
        return undefined;
      },
    ],
    ['comm_msg', () => undefined],
    ['comm_close', () => undefined],
  ]);
}

/** Jupyter counts code points, and JavaScript counts UTF-16 units. */
function readCursor(content: Content): { code: string; cursor: number } {
  const code = textOf(content.code);
  const points = typeof content.cursor_pos === 'number' ? content.cursor_pos : undefined;
  return { code, cursor: Array.from(code).slice(0, points).join('').length };
}

function kernelInfo(): Content {
  const manifest = readFileSync(join(packageRoot(), 'package.json'), 'utf8');
  const { version } = JSON.parse(manifest) as { version: string };
  return {
    protocol_version: PROTOCOL_VERSION,
    implementation: 'askbook',
    implementation_version: version,
    language_info: {
      name: 'typescript',
      version: '5.0',
      mimetype: 'text/typescript',
      file_extension: '.ts',
      pygments_lexer: 'typescript',
      codemirror_mode: 'typescript',
    },
    banner: `Askbook ${version}. Type %help for the magics.`,
    debugger: false,
    help_links: [],
  };
}
