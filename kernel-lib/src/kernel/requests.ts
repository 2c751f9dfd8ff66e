import { release, type Session } from '../session/index.js';
import type { Comms } from './comm/comms.js';
import { complete, inspect, isComplete } from './completion/assist.js';
import type { History } from './history.js';
import type { Notebook } from './notebook.js';
import { PROTOCOL_VERSION, textOf, type Content } from './wire/message.js';
import type { Request } from './wire/wire.js';

/** Returns the reply's content, or nothing for a message that takes no reply. */
type Handler = (request: Request) => Promise<Content> | Content | undefined;

/** The messages that are answered at once, even while a cell runs. */
export function requestHandlers(parts: {
  comms: Comms;
  session: Session;
  notebook: Notebook;
  history: History;
}): ReadonlyMap<string, Handler> {
  const { comms, session, notebook, history } = parts;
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
    ['comm_info_request', (request) => comms.info(request)],
    ['comm_open', (request) => comms.open(request)],
    ['comm_msg', (request) => comms.receive(request)],
    ['comm_close', (request) => comms.close(request)],
  ]);
}

/** Jupyter counts code points, and JavaScript counts UTF-16 units. */
function readCursor(content: Content): { code: string; cursor: number } {
  const code = textOf(content.code);
  const points = typeof content.cursor_pos === 'number' ? content.cursor_pos : undefined;
  return { code, cursor: Array.from(code).slice(0, points).join('').length };
}

function kernelInfo(): Content {
  const { version } = release();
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
