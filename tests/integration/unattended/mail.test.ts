import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { askbookInProcess } from '../../support/command-in-process.js';
import { askbook } from '../../support/command-line.js';
import { hasMailpit, startMailpit } from '../../support/mailpit.js';
import { scratchFolder } from '../../support/scratch-folder.js';

const WHOLE = 'region,amount\nWest,1\nEast,2\n';
const BROKEN = 'region,amount\nWest,1\nEast,\n';

const project = () =>
  scratchFolder({
    'askbook.yaml':
      'db: sales.csv\nmail:\n  from: Askbook <askbook@example.com>\n  to: [team@example.com]\n  subject: "[Sales]"\n',
    'checks.yaml': 'checks:\n  - kind: nulls\n    table: sales\n    column: amount\n',
    'sales.csv': WHOLE,
  });

test('a dry run needs no server, and writes the mail beside the reports', async () => {
  const cwd = project();
  const { code, stdout } = await askbookInProcess(
    ['report', '--mail', '--dry-run', '--out', 'out'],
    {
      cwd,
    },
  );
  expect(stdout).toContain('Dry run: the mail to team@example.com');
  expect(code).toBe(0);
  expect(readFileSync(join(cwd, 'out/mail.eml'), 'utf8')).toMatch(/filename=action-plan\.html/);
});

test.for([
  [['--mail'], 'No mail server is set'],
  [['--to', 'a@example.com\nBcc: b@example.com'], 'expected one address'],
  [['--dry-run'], 'Add --mail'],
  [['--mail', '--when', 'never'], 'Wrong when'],
])('report %j is refused', async ([args, cause]) => {
  const run = await askbookInProcess(['report', ...args], {
    cwd: project(),
    env: { SMTP_URL: '' },
  });
  expect(run.stderr).toContain(cause);
  expect(run.code).toBe(2);
});

describe.skipIf(!hasMailpit)('with a real mail server', { timeout: 60_000 }, () => {
  let server;
  beforeAll(async () => {
    server = await startMailpit({ tls: false });
  });
  beforeEach(async () => void (await server.clear()));
  afterAll(() => server?.stop());
  const report = (cwd, args, env = {}) =>
    askbookInProcess(['report', '--mail', ...args], { cwd, env: { ...server.env, ...env } });

  test('mails on a change alone, and tells a change whose mail failed', async () => {
    const cwd = project();
    const onChange = async (env?) => (await report(cwd, ['--when', 'change'], env)).code;
    expect([await onChange(), await onChange()]).toEqual([0, 0]);
    expect(await server.messages()).toHaveLength(1);

    writeFileSync(join(cwd, 'sales.csv'), BROKEN);
    expect(await onChange({ SMTP_PASSWORD: 'wrong' })).toBe(1);
    expect([await onChange(), await onChange()]).toEqual([4, 4]);
    const [latest, ...earlier] = await server.messages();
    expect(earlier).toHaveLength(1);
    expect(latest.Subject).toMatch(/^\[Sales\] .*red/i);
    expect(latest.Attachments.map(({ FileName }) => FileName)).toEqual([
      'action-plan.html',
      'comparison.html',
    ]);
  });

  test('tells a change to each who has not heard of it, whoever ran the analysis since', async () => {
    const cwd = project();
    const onChange = (to) => report(cwd, ['--when', 'change', '--to', to]);
    for (const to of ['a@example.com', 'b@example.com']) await onChange(to);
    await server.clear();
    writeFileSync(join(cwd, 'sales.csv'), BROKEN);
    await askbookInProcess(['report'], { cwd });
    for (const to of ['a@example.com', 'b@example.com', 'a@example.com']) await onChange(to);
    const mails = await server.messages();
    expect(mails.map(({ To }) => To[0].Address)).toEqual(['b@example.com', 'a@example.com']);
    expect(mails[0].Text).toContain('green → red');
  });

  test('mails on red alone', async () => {
    const cwd = project();
    expect((await report(cwd, ['--when', 'red'])).stdout).toContain('no check is red');
    writeFileSync(join(cwd, 'sales.csv'), BROKEN);
    expect((await report(cwd, ['--when', 'red'])).code).toBe(4);
    expect(await server.messages()).toHaveLength(1);
  });
});

// Node reads NODE_EXTRA_CA_CERTS as it starts, so each of these has a process of its own.
describe.skipIf(!hasMailpit)('with a mail server that insists on TLS', () => {
  async function send(scheme, env = {}) {
    const server = await startMailpit({ scheme });
    onTestFinished(server.stop);
    const run = await askbook(['report', '--mail', '--to', 'a@example.com'], {
      cwd: project(),
      env: { ...server.env, ...env },
    });
    return { ...run, mails: await server.messages() };
  }

  test('sends nothing to a certificate that it cannot verify', async () => {
    const run = await send('smtp', { NODE_EXTRA_CA_CERTS: '' });
    expect(run.stderr).toContain('NODE_EXTRA_CA_CERTS');
    expect(run.stderr).not.toContain('p@ss');
    expect(run.code).toBe(1);
    expect(run.mails).toEqual([]);
  });

  test.for(['smtp', 'smtps'])('sends to an %s address', async (scheme) => {
    const { code, mails } = await send(scheme);
    expect(code).toBe(0);
    expect(mails[0].To).toEqual([{ Name: '', Address: 'a@example.com' }]);
  });
});
