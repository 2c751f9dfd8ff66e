import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { fenced } from '../../support/bookshop.js';
import { FAULTS, GROQ_KEY, openHybrid } from '../../support/groq-stand-in.js';
import { absentOllama } from '../../support/scripted-model.js';
import { useSharedData } from '../../support/shared-data.js';

const openShared = useSharedData(openHybrid);

const QUESTION = 'How many authors are from Pakistan?';
const LOCAL = fenced("SELECT count(*) FROM authors WHERE country = 'PK'");
const CLOUD = "SELECT count(*) FROM authors WHERE country = '{{value_1}}'";
const BROKEN = 'SELECT count(nothing) FROM authors';

describe('when Groq does not answer', () => {
  it.each([
    ['dailyCap', /daily cap.*resets within 10 min/],
    ['dailyCapInWords', /daily cap.*resets within 63 min/],
    ['longLimit', /rate limit/],
    ['unknownModel', /may be retired/],
    ['retired', /may be retired/],
    ['badKey', /refused the key.*GROQ_API_KEY/],
    ['tooLarge', /prompt of this size/],
    ['noCapacity', /not available \(HTTP 498\)/],
    ['outage', /not available \(HTTP 503\)/],
    ['notJson', /could not be read/],
    ['redirect', /HTTP 307/],
    ['cut', /not available/],
    ['hang', /in time/],
  ])('the local model carries on after %s', async (fault, reason) => {
    const { generate, groq, model } = await openShared({
      cloud: [FAULTS[fault]],
      local: [LOCAL],
      env: fault === 'hang' ? { ASKBOOK_MODEL_TIMEOUT: '2' } : {},
    });
    const labels = [];
    const answer = await generate(QUESTION, { onEvent: ({ label }) => labels.push(label) });
    expect(answer).toMatchObject({ rows: [[1]], model: { where: 'local', name: 'scripted' } });
    expect(answer.notices.join()).toMatch(reason);
    expect(JSON.stringify(answer)).not.toContain(GROQ_KEY);
    expect(labels).toContain('Carrying on with scripted');
    expect(answer.sent.map(({ text }) => text)).toEqual(groq.requests.map(({ body }) => body));
    expect(groq.requests).toHaveLength(1);
    expect(model.requests[0].text).toMatch(/authors.country = 'PK'\nQuestion: .*Pakistan/);
  });

  it('a refused connection is an outage', async () => {
    const env = { GROQ_BASE_URL: `http://${await absentOllama()}` };
    const { generate } = await openShared({ local: [LOCAL], env });
    expect((await generate(QUESTION)).notices.join()).toMatch(/ECONNREFUSED/);
  });

  it('the local model starts afresh in mid-repair, with two attempts', async () => {
    const { generate, model } = await openShared({
      cloud: [BROKEN, FAULTS.dailyCap],
      local: () => fenced('SELECT count(nobody) FROM authors'),
    });
    expect(await generate(QUESTION)).toMatchObject({ code: 'unverified', sent: [{}, {}] });
    expect(model.requests).toHaveLength(2);
    expect(model.requests[0].text).not.toMatch(/\{\{|nothing/);
  });

  it('a short limit is waited out', async () => {
    const { generate } = await openShared({ cloud: [FAULTS.shortLimit, CLOUD] });
    const labels = [];
    expect(await generate(QUESTION, { onEvent: ({ label }) => labels.push(label) })).toMatchObject({
      rows: [[1]],
      model: { where: 'cloud', name: 'openai/gpt-oss-120b' },
      sent: [{}, {}],
    });
    expect(labels.join()).toMatch(/Waiting 1 s/);
  });

  it('a cap is remembered by other sessions until it resets', async () => {
    const first = await openShared({ cloud: [FAULTS.dailyCap], local: [LOCAL] });
    await first.generate(QUESTION);
    const { groq } = first;
    const second = await openShared({ groq, local: [LOCAL] });
    const answer = await second.generate(QUESTION);
    expect(answer).toMatchObject({ rows: [[1]], sent: [] });
    expect(answer.notices.join()).toMatch(/daily cap/);

    const other = await openShared({ groq, local: [LOCAL], model: 'groq:openai/gpt-oss-20b' });
    groq.replies.push(FAULTS.briefCap, CLOUD);
    expect((await other.generate(QUESTION)).sent).toHaveLength(1);
    await sleep(1100);
    expect((await other.generate(QUESTION)).model.where).toBe('cloud');
  });

  it('with no local model, the error gives both causes and keeps the receipt', async () => {
    const { generate } = await openShared({ cloud: [FAULTS.badKey], local: null });
    const answer = await generate(QUESTION);
    expect(answer).toMatchObject({ status: 'failed', model: null, sent: [{}] });
    expect(answer.text).toMatch(/refused the key.*No local model.*GROQ_API_KEY.*model add/);
  });

  it.each(['hang', 'waitingLimit'])(
    'a question cancelled at %s keeps its receipt',
    async (fault) => {
      const { generate, groq, model } = await openShared({ cloud: [FAULTS[fault]] });
      const stop = new AbortController();
      const asking = generate(QUESTION, { signal: stop.signal });
      await vi.waitUntil(() => groq.requests.length === 1, 60_000);
      await sleep(100);
      stop.abort();
      expect(await asking).toMatchObject({
        status: 'cancelled',
        sent: [{ to: `${groq.url}/openai/v1/chat/completions`, text: groq.requests[0].body }],
      });
      expect(model.requests).toEqual([]);
    },
  );

  it('a reply that spent its room on reasoning is not run', async () => {
    const cutOff = { content: 'SELECT count(*) FROM authors', finish: 'length' };
    const { generate } = await openShared({ cloud: [cutOff, `<think>SELECT 1</think>${CLOUD}`] });
    expect(await generate(QUESTION)).toMatchObject({ rows: [[1]], sent: [{}, {}] });
  });
});
