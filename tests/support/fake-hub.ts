import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);

/** A GGUF file with a true header and no real weights: it can be stored and listed, not run. */
export function headerOnlyGguf({ parameters = 2e9, chat = true } = {}) {
  const entries = [
    [text('general.architecture'), u32(8), text('llama')],
    [text('llama.context_length'), u32(4), u32(4096)],
    [text(chat ? 'tokenizer.chat_template' : 'tokenizer.ggml.model'), u32(8), text('x')],
  ];
  const tensor = [text('output.weight'), u32(1), u64(parameters), u32(0), u64(100_000)];
  const header = [Buffer.from('GGUF'), u32(3), u64(1), u64(entries.length), entries, tensor];
  const weights = Buffer.from(Array.from({ length: 200_000 }, (_, index) => index % 251));
  return Buffer.concat([...header.flat(2), weights]);
}

/**
 * A loopback stand-in for the model hub, for injecting faults. Unknown repositories get a 403.
 * Each function in `faults` sends the body of one download.
 */
export async function startFakeHub(repositories) {
  const requests = [];
  const faults = [];
  const server = createServer(({ url, headers }, response) => {
    requests.push({ url, range: headers.range, authorization: headers.authorization });
    const [, repository, name] = /([^/]+\/[^/]+)\/(?:tree|resolve)\/main\/?(.*)/.exec(url) ?? [];
    const files = repositories[repository];
    if (!files) return response.writeHead(403).end();
    if (!name) {
      const listing = Object.entries(files).map(([path, body]) => {
        const oid = createHash('sha256').update(body).digest('hex');
        return { type: 'file', path, size: body.length, oid, lfs: { oid } };
      });
      return response.end(JSON.stringify(listing));
    }
    const from = Number(/\d+/.exec(headers.range ?? '') ?? 0);
    const body = Buffer.from(files[name]).subarray(from);
    response.statusCode = from ? 206 : 200;
    return faults.length ? faults.shift()(response, body) : response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    env: { HF_ENDPOINT: `http://127.0.0.1:${server.address().port}/` },
    requests,
    faults,
    downloads: () => requests.filter(({ url }) => url.includes('/resolve/')),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
