import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { renderAnswer } from '../../../kernel-lib/src/render/index.js';
import { openJobs, wordsOf } from './jobs.js';

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const markdown = (source, more) => ({ cell_type: 'markdown', source, metadata: {}, ...more });
const code = (source, outputs, tags = []) => ({
  cell_type: 'code',
  source,
  outputs,
  execution_count: 1,
  metadata: { tags },
});
const shown = (data) => ({ output_type: 'display_data', data, metadata: {} });
const printed = (text) => ({ output_type: 'stream', name: 'stdout', text });

async function exported(cells, input = {}, env = {}) {
  const { session, cwd } = openJobs(
    { 'my work.ipynb': `\ufeff${JSON.stringify({ nbformat: 4, cells })}` },
    { env },
  );
  const answer = await session.run('export', { notebook: ['my work.ipynb'], ...input });
  return { answer, page: readFileSync(join(cwd, 'my work.html'), 'utf8') };
}

describe('exporting a notebook', () => {
  it('keeps prose, cards, charts and pictures, and hides the code', async () => {
    const sql = 'SELECT region, count(*) AS jobs FROM jobs GROUP BY 1 ORDER BY 1';
    const card = renderAnswer(await openJobs().session.run('sql', { sql }), { chart: true });
    const cells = [
      markdown(['# Weekly & more\n', '\n', 'Some **bold** words. ![dot](attachment:dot.png)'], {
        attachments: { 'dot.png': { 'image/png': PIXEL } },
      }),
      code('theCode()', [
        shown(card),
        shown({ 'image/png': `${PIXEL}\n` }),
        printed(['\u001b[31ma < b\u001b[0m\n']),
      ]),
      code('theCode()', [
        { output_type: 'error', ename: 'Oops', evalue: 'no', traceback: ['theCode()'] },
      ]),
      code('hidden()', [printed('private')], ['remove_cell']),
      code('quiet()', [printed('private')], ['remove-output']),
    ];
    const { page, answer } = await exported(cells);
    expect(answer.notices).toEqual([]);
    expect(page).toMatch(/<p style="margin:6px 0">Some/);
    expect(wordsOf(page)).toMatch(/Weekly &amp; more Some bold words.*East 875/);
    expect(page.match(/<img[^>]*src="data:image\/(png|svg\+xml)/g)).toHaveLength(3);
    expect(page).toMatch(/<title>Weekly &amp; more<.*>a &lt; b\n<.*Oops: no/s);
    expect(page).not.toMatch(/theCode|private|<details[^>]* open/);
    const withCode = (await exported(cells, { code: true })).page;
    expect([withCode.includes('theCode()'), withCode.includes('hidden()')]).toEqual([true, false]);
  });

  it('heads an answer with its question, unless the input is shown or removed', async () => {
    const answer = await openJobs().session.run('ask', { question: 'how many jobs by region' });
    const card = shown(renderAnswer({ ...answer, question: 'jobs <b>by</b> region' }, {}));
    const heading = /<h3[^>]*>jobs &lt;b&gt;by/;
    expect((await exported([code('ask()', [card])])).page).toMatch(heading);
    expect((await exported([code('ask()', [card])], { code: true })).page).not.toMatch(heading);
    expect((await exported([code('ask()', [card], ['remove-input'])])).page).not.toMatch(heading);
  });

  it('carries nothing that runs or fetches, and says what it left out', async () => {
    const active = `<script>run()</script><p onclick="run()" style="background:url(//cdn.example/a)">Kept</p>
      <iframe src="//cdn.example"></iframe><link rel="stylesheet" href="//cdn.example/a.css"><style>@import "//cdn.example";</style>
      <a href="javascript:run()">link</a><form action="//cdn.example"><input></form><svg onload="run()"></svg><img src="//cdn.example/a.png" alt="<script>">`;
    const { page, answer } = await exported([
      markdown(
        `${active.replace(/\n +/g, '')}\n\n[safe](https://docs.example/a) [not](javascript:run())`,
      ),
      code('', [
        shown({ 'text/html': active }),
        shown({ 'text/html': '<div></div><script>run()</script>' }),
        shown({ 'application/javascript': 'run()' }),
      ]),
      { ...code('later()', []), execution_count: null },
    ]);
    expect(page).not.toMatch(/run\(\)|cdn\.example|<(script|iframe|link|form|input|svg)/);
    expect(page).toMatch(/Kept.*href="https:\/\/docs\.example\/a"/s);
    expect(answer.notices).toEqual([
      expect.stringMatching(/not been run.*1\./),
      expect.stringMatching(/need a script: 2\./),
      expect.stringMatching(/links to them: 2\./),
    ]);
  });

  it('carries no secret, even with the code', async () => {
    const url = 'postgres://ann:hunter2*x@db.example/shop';
    const { page } = await exported(
      [
        markdown(`# ${url}\nSee <${url}> and [this](https://ann:hunter2@db.example/).`),
        code(`%connect ${url}`, [printed('Connected to internal-host')]),
        code(`const key = 'key<hunter2>';`, [
          printed(`${url} password=hunter2 key<hunter2>`),
          shown({
            'text/html': `<p title="${url}">${url} key&lt;hunter2&gt; ${url.replace('*', '&amp;')}</p>`,
          }),
          shown({ 'image/svg+xml': `<svg><text>${url}</text></svg>` }),
        ]),
      ],
      { code: true },
      { GROQ_API_KEY: 'key<hunter2>' },
    );
    const pictures = [...page.matchAll(/base64,([^"]+)/g)].map(([, data]) => atob(data));
    expect(pictures).toHaveLength(1);
    expect(page + pictures.join()).not.toMatch(/hunter2|internal-host/);
  });

  it.for([
    [{ notebook: ['absent.ipynb'] }, 'cannot be read'],
    [{ notebook: ['jobs.csv'] }, 'is not a notebook'],
    [{ notebook: ['a.ipynb'], out: 'a.ipynb' }, 'End it with .html'],
  ])('refuses %j', async ([input, cause]) => {
    const { status, text } = await openJobs().session.run('export', input);
    expect([status, text]).toEqual(['failed', expect.stringContaining(cause)]);
  });
});
