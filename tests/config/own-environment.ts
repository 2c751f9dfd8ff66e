import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const OWN_SETTINGS =
  /^(PG[A-Z]+|LLM_MODE|(GROQ|OPENAI|PRESIDIO|SEARXNG|OLLAMA|LANGSMITH|LANGCHAIN|ASKBOOK)_\w+)$/;
const ABOUT_THE_MACHINE = /^ASKBOOK_(MODELS|CHROMIUM|POSTGRES_BIN|PYTHON|TEST_\w+)$/;

/** Keeps every test away from the developer's own servers, keys and settings. */
export default async function setup() {
  for (const name of Object.keys(process.env)) {
    if (OWN_SETTINGS.test(name) && !ABOUT_THE_MACHINE.test(name)) delete process.env[name];
  }
  const home = mkdtempSync(join(tmpdir(), 'askbook-settings-'));
  const refusing = await holdRefusingPort();
  Object.assign(process.env, {
    OLLAMA_HOST: `http://127.0.0.1:${refusing.port}`,
    GROQ_BASE_URL: `http://127.0.0.1:${refusing.port}`,
    PGPASSFILE: join(home, 'pgpass'),
    XDG_CONFIG_HOME: home,
    XDG_STATE_HOME: home,
    ASKBOOK_CACHE: join(home, 'cache'),
    ASKBOOK_CHECK_RUNS: join(home, 'check-runs'),
    ASKBOOK_TEST_CLUSTER: join(home, 'postgres'),
  });
  return () => {
    refusing.release();
    rmSync(home, { recursive: true, force: true });
  };
}

/** The near end of an open connection: nothing listens on it, and no server will be given it. */
async function holdRefusingPort() {
  const server = createServer((socket) => socket.on('error', () => {})).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const socket = connect({ port, host: '127.0.0.1', localAddress: '127.0.0.1' });
  await once(socket, 'connect');
  return {
    port: socket.localPort,
    release() {
      socket.destroy();
      server.close();
    },
  };
}
