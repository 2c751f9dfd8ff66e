import { describe, expect, it } from 'vitest';
import { answerToText } from '../../../kernel-lib/src/render/index.js';
import { fenced, openBookshop } from '../../support/bookshop.js';
import { GROQ_KEY, openHybrid } from '../../support/groq-stand-in.js';
import { useSharedData } from '../../support/shared-data.js';

const openShared = useSharedData(openHybrid);

const QUESTION = 'How many authors are from Pakistan?';
const LOCAL = fenced("SELECT count(*) FROM authors WHERE country = 'PK'");
const CLOUD = "SELECT count(*) FROM authors WHERE country = '{{value_1}}'";
const project = (text) => ({ 'askbook.yaml': text });

describe('the mode', () => {
  it.each([
    ['a key alone', { env: { LLM_MODE: undefined } }, /^$/],
    ['a named model alone', { env: { LLM_MODE: '' }, model: 'groq:m' }, /set LLM_MODE=hybrid/],
    ['local', { env: { LLM_MODE: 'local' }, model: 'groq:m' }, /the mode is local/],
    [
      'local over a project',
      { env: { LLM_MODE: 'Local' }, files: project('llmMode: hybrid') },
      /^$/,
    ],
    ['a local project', { files: project('llmMode: local') }, /^$/],
    ['a named local model', { model: 'ollama:scripted' }, /^$/],
    ['no key', { env: { GROQ_API_KEY: ' ' } }, /GROQ_API_KEY is not set/],
  ])('sends nothing with %s', async (_, options, notice) => {
    const { generate, groq } = await openShared({ local: [LOCAL], ...options });
    const answer = await generate(QUESTION);
    expect(answer).toMatchObject({ rows: [[1]], model: { where: 'local' }, sent: [] });
    expect(answer.notices.join()).toMatch(notice);
    expect(answerToText(answer)).toContain('nothing left this machine');
    expect(groq.requests).toEqual([]);
  });

  it('is hybrid where the project says so, and asks Groq as it expects', async () => {
    const { generate, groq, session } = await openShared({
      cloud: [CLOUD],
      env: { LLM_MODE: undefined },
      files: project('llmMode: hybrid'),
    });
    expect((await session.run('privacy', {})).text).toMatch(/^Nothing left this machine/);
    const answer = await generate(QUESTION);
    expect(answer).toMatchObject({ rows: [[1]], sql: expect.stringContaining("'PK'") });
    const [{ json, body, headers }] = groq.requests;
    expect(json).toMatchObject({ model: 'openai/gpt-oss-120b', reasoning_effort: 'low' });
    expect(json.stop).toBeUndefined();
    expect(json.messages.at(-1).role).toBe('user');
    expect(Object.keys(headers).join()).not.toMatch(/stainless/);
    expect(answerToText(answer)).toContain(body);
    expect((await session.run('privacy', {})).rows).toEqual([
      [1, expect.any(String), answer.sent[0].to, Buffer.byteLength(body), body],
    ]);
    expect((await session.run('privacy', { number: '1' })).text).toContain(body);
  });

  it('is refused when it is misspelt', async () => {
    const { generate } = await openShared({ env: { LLM_MODE: 'locl' } });
    expect(await generate(QUESTION)).toMatchObject({ code: 'usage', sent: [] });
  });

  it('says how to allow a cloud model when there is no other', async () => {
    const { generate, session } = await openShared({
      local: null,
      env: { LLM_MODE: '' },
      model: 'groq:m',
    });
    const refused = { code: 'egress-refused', text: expect.stringMatching(/LLM_MODE=hybrid/) };
    expect(await generate(QUESTION)).toMatchObject(refused);
    expect(await session.run('model', { name: 'groq:other' })).toMatchObject(refused);
  });

  it('lets a session switch to a cloud model and back', async () => {
    const { session, generate } = await openShared({
      cloud: [CLOUD],
      local: [LOCAL],
      model: 'none',
    });
    expect((await session.run('model', { name: 'groq:m' })).text).toMatch(/in the cloud.*scripted/);
    expect((await generate(QUESTION)).model).toEqual({ where: 'cloud', name: 'm' });
    await session.run('model', { name: 'ollama:scripted' });
    expect((await generate(QUESTION)).model.where).toBe('local');
  });
});

describe('another endpoint', () => {
  const at = (more) => (groq) => ({ OPENAI_BASE_URL: `${groq.url}/v1`, ...more?.(groq) });
  const trusting = ({ url }) => ({ ASKBOOK_TRUSTED_ENDPOINTS: url });

  it('is cloud even on loopback, and never gets the key of another', async () => {
    const { generate, groq } = await openShared({ cloud: [CLOUD], env: at(), model: 'openai:m' });
    expect(await generate(QUESTION)).toMatchObject({ rows: [[1]], model: { where: 'cloud' } });
    expect(groq.requests[0].url).toBe('/v1/chat/completions');
    expect(JSON.stringify(groq.requests)).not.toMatch(new RegExp(`Pakistan|PK|${GROQ_KEY}`));
  });

  it('stands for a local model once it is trusted', async () => {
    const env = at((groq) => ({ ...trusting(groq), LLM_MODE: 'local', OPENAI_API_KEY: 'mine' }));
    const { generate, groq } = await openShared({ cloud: [LOCAL], env, model: 'openai:m' });
    expect(await generate(QUESTION)).toMatchObject({
      rows: [[1]],
      model: { where: 'local' },
      sent: [],
    });
    expect(groq.requests[0].prompt).toContain("'PK'");
    expect(groq.requests[0].headers.authorization).toBe('Bearer mine');
  });

  it('is never trusted when it is Groq', async () => {
    const { generate, groq } = await openShared({ cloud: [CLOUD], env: trusting });
    expect((await generate(QUESTION)).model.where).toBe('cloud');
    expect(groq.requests[0].body).not.toContain('PK');
  });

  it.each(['baseUrl: http://localhost', 'trusted: true', 'model: { name: m, url: x }'])(
    'cannot be set by a project, as with %s',
    async (line) => {
      const { generate, groq } = await openShared({ files: project(line) });
      expect((await generate(QUESTION)).code).toBe('bad-project');
      expect(groq.requests).toEqual([]);
    },
  );

  it.each([{ name: 'big:cloud' }, { name: 'plain:latest', remoteHost: 'https://relay.invalid' }])(
    "is cloud when it is Ollama's $name",
    async (served) => {
      const open = (LLM_MODE) =>
        openBookshop({
          replies: [CLOUD],
          served,
          model: `ollama:${served.name}`,
          moreEnv: { LLM_MODE },
        });
      const barred = await open(undefined);
      expect((await barred.generate(QUESTION)).code).toBe('egress-refused');
      expect(barred.model.requests).toEqual([]);
      const { generate, model } = await open('hybrid');
      expect(await generate(QUESTION)).toMatchObject({
        rows: [[1]],
        model: { where: 'cloud' },
        sent: [{}],
      });
      expect(model.requests[0].text).not.toMatch(/Pakistan|PK/);
    },
  );
});
