import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { runAnalysis } from '../../../kernel-lib/src/session/reporting/index.js';
import { Workspace } from '../../../kernel-lib/src/session/workspace.js';
import { quoteText } from '../../../kernel-lib/src/protocol/index.js';
import { writeDuckDb } from '../../support/duckdb-file.js';
import { writeFolder } from '../../support/scratch-folder.js';
import { ERROR_809, startSearchStandIn } from '../../support/search-stand-in.js';
import { jobs, jobsCsv, openJobs as openProject, RULES, wordsOf } from './jobs.js';

// The usual rows are loaded once, and not by each session.
const folder = writeFolder(jobs);
const database = join(folder, 'jobs.duckdb');
beforeAll(() =>
  writeDuckDb(database, `CREATE TABLE jobs AS FROM ${quoteText(join(folder, 'jobs.csv'))}`),
);
afterAll(() => rmSync(folder, { recursive: true, force: true }));
const openJobs = (files = {}, options = {}) =>
  openProject(files, files['jobs.csv'] ? options : { db: [database], ...options });

const RED_CHECK = `${jobs['checks.yaml']}  - { name: codes, kind: nulls, table: jobs, column: code }\n`;
const failedJobs = (from, code) =>
  jobs['jobs.csv']
    .split('\n')
    .slice(1)
    .map((line) => line.split(','))
    .filter((row) => row[1] >= from && row[4] === 'failed' && row[5] === code).length;

describe('the taxonomy', () => {
  it('counts each failure once, under its first rule, and shows the rest as unclassified', async () => {
    const { analyse, reports } = openJobs();
    const answer = await analyse();
    expect(answer).toMatchObject({ status: 'answered', verdict: 'amber' });
    const timeouts = failedJobs('2026-03-08', 'TIMEOUT');
    const rate = (hits, rows) => `${((100 * hits) / rows).toFixed(1)}%`;
    const { comparison, plan } = reports();
    expect(comparison).toContain(`as logged ${timeouts + 49} of 700 ${rate(timeouts + 49, 700)}`);
    expect(comparison).toContain(
      `real failures ${timeouts + 14} of 665 ${rate(timeouts + 14, 665)}`,
    );
    expect(comparison).toContain(
      `Timeouts ${rate(timeouts, timeouts + 14)} (${timeouts}) 2.1% ${rate(timeouts, 665)} ▲ Rose`,
    );
    expect(comparison).toContain(`Unclassified ${rate(14, timeouts + 14)} (14) 2.1% 2.1% Steady`);
    expect(comparison).toContain('Never reached 0% (0)');
    expect(plan).toContain(
      `Timeouts rose ! Amber region West · ${failedJobs('2026-03-10', 'TIMEOUT') - 10} extra failures It began about 10 Mar.`,
    );
    expect(plan).toContain('Likely cause The queue is too long. Proposed fix Add workers.');
  });

  it('keeps rows that are reclassified as successes in the base', async () => {
    const { analyse, reports } = openJobs({
      'taxonomy.yaml': RULES.replace('as: ignored', 'as: success'),
    });
    await analyse();
    expect(reports().comparison).toContain(
      `real failures ${failedJobs('2026-03-08', 'TIMEOUT') + 14} of 700`,
    );
  });

  it('finds the segment without `by`, and never among personal columns', async () => {
    const { analyse, reports } = openJobs({ 'taxonomy.yaml': RULES.replace('by: [region]', '') });
    expect((await analyse()).text).toContain('Timeouts rose (region West)');
    expect(reports().html.join()).not.toContain('@example.test');
  });

  it.for([
    ['version: 1', 'version: 2', /taxonomy\.yaml, line 1/],
    ['name: Never reached', 'name: timeouts', /line 19.*no other rule/],
    ['search:', 'serach:', /line 18.*serach/],
  ])('refuses a file with %s as %s', async ([right, wrong, message]) => {
    const { analyse, cwd } = openJobs({ 'taxonomy.yaml': RULES.replace(right, wrong) });
    expect(await analyse()).toMatchObject({
      code: 'bad-project',
      text: expect.stringMatching(message),
    });
    expect(existsSync(join(cwd, 'askbook-reports'))).toBe(false);
  });

  it.for([
    ['cube: jobs', 'cube: job', 'Did you mean jobs?'],
    ['by: [region]', 'by: [owner_email]', 'owner_email is personal'],
    ["code = 'TIMEOUT'", 'CAST(owner_email AS INTEGER) = 1', 'owner'],
  ])('finishes, and is not green, with %s as %s', async ([right, wrong, notice]) => {
    const { analyse, reports } = openJobs({ 'taxonomy.yaml': RULES.replace(right, wrong) });
    const { verdict, notices } = await analyse();
    expect([verdict, notices.join()]).toEqual(['amber', expect.stringContaining(notice)]);
    expect(reports().plan).toContain('Failure taxonomy It could not run.');
    expect(reports().html.join()).not.toContain('@example.test');
  });

  it('is not green on days without rows', async () => {
    const { analyse, reports } = openJobs({}, { today: '2027-01-01' });
    expect((await analyse()).verdict).toBe('amber');
    expect(reports().comparison).toContain('There are no jobs from 2026-12-25 on');
  });
});

describe('under a role', () => {
  // The measure keeps both dimensions in the role's model, out of a question's reach.
  const model = `cubes:
  - name: jobs
    sql_table: jobs
    measures: [{ name: western, type: count, filters: [{ sql: "{region} = 'West'" }] }]
    dimensions:
      - { name: day, type: time, sql: day }
      - { name: region, type: string, sql: region }`;
  const openHiding = (members) =>
    openJobs(
      {
        'model/jobs.yaml': model,
        'policies.yaml': `version: 1
roles: { reader: { operations: [query, analysis], tables: all, hiddenMembers: [${members}] } }
users: { ann: { role: reader } }`,
      },
      { as: 'ann' },
    );

  it('names the segment only if its dimension is for the role', async () => {
    expect((await openHiding('').analyse()).text).toContain('Timeouts rose (region West)');
    const { analyse, reports } = openHiding('jobs.region');
    expect((await analyse()).text).toContain('Timeouts rose');
    expect(reports().html.join()).not.toContain('West');
  });

  it('counts nothing by a date that is hidden', async () => {
    const { analyse, reports } = openHiding('jobs.day');
    expect((await analyse()).notices.join()).toContain('not permitted for the role reader');
    expect(reports().plan).not.toContain('Timeouts');
  });
});

describe('with a part missing', () => {
  it('gives a plan from checks alone', async () => {
    const { analyse, reports } = openJobs({ 'taxonomy.yaml': undefined, 'checks.yaml': RED_CHECK });
    expect((await analyse()).verdict).toBe('red');
    expect(reports().plan).toMatch(/Missing code in jobs.*Proposed fix.*has no taxonomy\.yaml/);
  });

  it('gives one from a taxonomy alone, and refuses with neither', async () => {
    const alone = await openJobs({ 'checks.yaml': undefined }).analyse();
    expect([alone.verdict, alone.notices[0]]).toEqual([
      'amber',
      expect.stringContaining('no checks'),
    ]);
    const neither = openJobs({ 'checks.yaml': undefined, 'taxonomy.yaml': undefined });
    expect((await neither.analyse()).code).toBe('bad-project');
  });
});

describe('fix research', () => {
  it("sends the project's words once, and cites only trusted sites", async () => {
    const stranger = { ...ERROR_809, url: 'https://other.example/a', title: 'A stranger' };
    const search = await startSearchStandIn({ results: [stranger, ERROR_809] });
    const { analyse, reports } = openJobs({}, { env: { SEARXNG_URL: search.url } });
    expect((await analyse()).sent).toHaveLength(1);
    expect((await analyse()).sent).toEqual([]);
    expect(search.requests.map(({ query }) => query)).toEqual(['job queue timeout']);
    expect(reports().html[0]).toContain(`href="${ERROR_809.url}"`);
    expect(reports().plan).not.toContain('A stranger');
  });

  it('says so when search is down', async () => {
    const search = await startSearchStandIn((response) => void response.writeHead(503).end());
    const { analyse, reports } = openJobs({}, { env: { SEARXNG_URL: search.url } });
    expect((await analyse()).status).toBe('answered');
    expect(reports().plan).toMatch(/Add workers.*What is missing Sources for fixes are missing/);
    expect(reports().html.join()).not.toContain('127.0.0.1');
  });

  it.for([
    ['local mode', {}, { LLM_MODE: 'local' }],
    ['trustedDomains', { 'askbook.yaml': 'db: jobs.csv' }, {}],
  ])('sends nothing, and names %s', async ([reason, files, env]) => {
    const search = await startSearchStandIn();
    const { notices } = await openJobs(files, {
      env: { SEARXNG_URL: search.url, ...env },
    }).analyse();
    expect([search.requests, notices.join()]).toEqual([[], expect.stringContaining(reason)]);
  });
});

describe('from run to run', () => {
  it('compares with the last analysis, whatever checks ran since, or with a baseline', async () => {
    const calm = openJobs({}, { today: '2026-03-08' });
    expect(await calm.analyse()).toMatchObject({ verdict: 'green', figures: { changed: true } });
    expect((await calm.analyse()).figures.changed).toBe(false);

    writeFileSync(join(calm.cwd, 'checks.yaml'), RED_CHECK);
    const { analyse, reports, session } = openJobs({}, { cwd: calm.cwd });
    await session.run('check', {});
    expect((await analyse()).figures.changed).toBe(true);
    expect(reports().comparison).toMatch(
      /▲ Worse Timeouts: normal → above usual ▲ Worse .*new → red/,
    );
    expect((await analyse()).figures.changed).toBe(false);
    expect(reports().comparison).toContain('Since the last run No change');
    expect((await analyse({ baseline: '2026-03-08' })).figures.changed).toBe(false);
    expect(reports().comparison).toContain(
      'Changed since the baseline 2026-03-08 ▲ Worse Timeouts',
    );
    expect(await analyse({ baseline: 'nothing' })).toMatchObject({ code: 'usage' });
  });

  it('reads the analysis that release 1 kept with a run', async () => {
    const { analyse, reports, cwd } = openJobs();
    await analyse();
    const runs = join(cwd, '.askbook', 'checks');
    const file = join(
      runs,
      readdirSync(runs, { recursive: true }).find((name) => name.endsWith('.json')),
    );
    const analysis = {
      version: 1,
      broken: false,
      rate: 0.5,
      categories: [{ name: 'Timeouts', rate: 0.432, rising: false }],
    };
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), analysis }));
    await analyse();
    expect(reports().comparison).toMatch(/normal → above usual.*2\.1% 43\.2%/);
  });

  it.for([
    'Running the checks',
    'Sorting the failures',
    'Looking for fixes',
    'Writing the reports',
  ])('leaves nothing behind when stopped at “%s”', async (step) => {
    const { analyse, cwd } = openJobs();
    const stop = new AbortController();
    const onEvent = ({ label }) => label === step && stop.abort();
    expect((await analyse({}, { signal: stop.signal, onEvent })).status).toBe('cancelled');
    expect(existsSync(join(cwd, 'askbook-reports'))).toBe(false);
    expect((await analyse()).figures.changed).toBe(true);
  });

  it('keeps no run whose reports could not be written', async () => {
    const { analyse } = openJobs();
    expect(await analyse({ out: 'jobs.csv' })).toMatchObject({
      code: 'usage',
      text: expect.stringContaining('cannot be written'),
    });
    expect((await analyse()).figures.changed).toBe(true);
  });

  it('gives a mail its summary and pictures, and keeps the run only when told', async () => {
    const workspace = new Workspace(openJobs({ 'jobs.csv': jobsCsv('We\nst') }).settings);
    onTestFinished(() => workspace.close());
    const run = () =>
      runAnalysis(workspace, { receipt: workspace.ledger.newReceipt() }, { keep: false });
    await run();
    const outcome = await run();
    expect(outcome).toMatchObject({
      changed: true,
      headline: expect.stringMatching(/^Amber · .*We\\nst\)$/),
    });
    const { html, text, images } = await outcome.summary();
    for (const words of [wordsOf(html), text]) expect(words).toContain('Timeouts rose');
    expect([...html.matchAll(/src="cid:(.*?)"/g)].map(([, cid]) => cid)).toEqual(
      images.map(({ cid }) => cid),
    );
    expect(images.map(({ png }) => png.toString('latin1', 1, 4))).toEqual(['PNG', 'PNG']);
    await outcome.keep();
    expect((await run()).changed).toBe(false);
  });
});

describe('the pages', () => {
  it('keep data, rules and search results as text, and fetch nothing', async () => {
    const text = '<img src=x>{{kind}} & "more"';
    const search = await startSearchStandIn({ results: [{ ...ERROR_809, title: 'a < b & c' }] });
    const { analyse, reports } = openJobs(
      {
        'jobs.csv': jobsCsv(text),
        'taxonomy.yaml': RULES.replace('name: Timeouts', `name: <b>It's {late}</b>`).replace(
          'Add workers.',
          '</style><script>',
        ),
        'checks.yaml': `${jobs['checks.yaml']}statements:\n  - { name: regions, sql: SELECT DISTINCT region FROM jobs }\n  - { name: owners, sql: SELECT owner_email FROM jobs }`,
      },
      { env: { SEARXNG_URL: search.url } },
    );
    await analyse();
    const { html, plan, comparison } = reports();
    for (const page of html)
      expect(page).not.toMatch(/<(script|img|svg|details|link)|<b>It|url\(|@import|@example/);
    for (const words of [plan, comparison])
      expect(words).toContain(
        "&lt;b&gt;It's {late}&lt;/b&gt; rose: region &lt;img src=x&gt;{{kind}} &amp;",
      );
    for (const page of html) expect(page.slice(0, 200)).toContain('charset="utf-8"');
    expect(plan).toContain('a &lt; b &amp; c');
    expect(comparison).toContain('could show personal data');
  });

  it("take a project's own template, and its style", async () => {
    const { analyse, reports } = openJobs({
      'reports/templates/overview.mustache': '\ufeff<h1>Ours: {{verdict}}</h1>',
      'reports/templates/style.css': 'h1 { color: teal }',
    });
    await analyse();
    for (const page of reports().html)
      expect(page).toContain('<h1 style="color:teal">Ours: 1 finding needs attention</h1>');
  });

  it.for([
    ['{{#ranking}}{{{title}}}{{/ranking}}', 'without escaping'],
    ['{{#ranking}}', 'Unclosed section'],
    ['{{>overview}}', 'includes itself'],
    ['{{>absent}}', 'no template absent'],
  ])('refuse the template %s', async ([template, cause]) => {
    const { code, text } = await openJobs({
      'reports/templates/overview.mustache': template,
    }).analyse();
    expect([code, text]).toEqual(['bad-project', expect.stringContaining(cause)]);
  });
});
