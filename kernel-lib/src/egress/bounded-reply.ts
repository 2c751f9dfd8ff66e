/** Thousands of tokens, each in a JSON line of its own, take a tenth of this. */
const MOST_BYTES = 8_000_000;

interface Reply {
  readonly body: unknown;
  readonly status: number;
  readonly headers: Iterable<[string, string]>;
}

/**
 * A model server's reply, which fails where it goes on without end or where a line of Ollama's
 * stream is not JSON. Ollama's client would skip that line, and with it a word such as NOT.
 */
export function boundedReply(url: URL, { body, status, headers }: Reply): Response {
  const isLines = url.pathname.endsWith('/api/chat');
  const decoder = new TextDecoder();
  let [bytes, unfinished] = [0, ''];
  const checked = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      if ((bytes += chunk.length) > MOST_BYTES) throw new Error('its reply does not end');
      if (isLines) {
        const [first = '', ...others] = decoder.decode(chunk, { stream: true }).split('\n');
        const lines = [unfinished + first, ...others];
        unfinished = lines.pop() ?? '';
        lines.forEach(checkLine);
      }
      next.enqueue(chunk);
    },
    flush: () => checkLine(unfinished),
  });
  const stream = (body as ReadableStream<Uint8Array> | null)?.pipeThrough(checked);
  return new Response(stream, { status, headers: [...headers] });
}

function checkLine(line: string): void {
  if (line.trim() === '') return;
  try {
    if (JSON.parse(line) instanceof Object) return;
  } catch {
    // The parser's message would quote the line.
  }
  throw new Error('its reply is not valid JSON');
}
