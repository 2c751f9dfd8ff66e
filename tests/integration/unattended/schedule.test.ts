import { describe, expect, test } from 'vitest';
import { checkOperation } from '../../../kernel-lib/src/session/index.js';
import { askbookInProcess } from '../../support/command-in-process.js';
import { askbook } from '../../support/command-line.js';
import { scratchFolder } from '../../support/scratch-folder.js';
import { silentDatabase } from './silent-database.js';

const EVERY_SECOND = '* * * * * *';

describe('askbook schedule', { timeout: 60_000 }, () => {
  test('lists the next times in the time zone', async () => {
    const args = ['--dry-run', '--time-zone', 'Asia/Kathmandu', '30 7 * * 1', 'tables'];
    const { code, stdout } = await askbook(['schedule', ...args]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^(Mon \d{4}-\d\d-\d\d 07:30:00 Asia\/Kathmandu\n){5}$/);
  });

  test.for([
    [['0 7 * *', 'tables'], 'is not a cron expression'],
    [['0 7 30 2 *', 'tables'], 'never comes'],
    [['--time-zone', 'Mars/Olympus', '0 7 * * *', 'tables'], 'is not a time zone'],
    [['0 7 * * *', 'reprot'], "unknown command 'reprot'"],
    [['0 7 * * *', 'tables', '--mial'], "unknown option '--mial'"],
  ])('refuses %j at once', async ([args, cause]) => {
    const { code, stderr } = await askbookInProcess(['schedule', ...args]);
    expect(stderr).toContain(cause);
    expect(code).toBe(2);
  });

  const SENDER = { SMTP_FROM: 'askbook@example.com' };
  test.for([
    [['report', '--mail'], /no recipient.*askbook\.yaml/s],
    [['report', '--mail', '--project', 'shop'], /No mail server is set.*Set SMTP_URL/s],
    [['report', '--to', 'team@example.com'], /No mail server is set/],
    [['report', '--when', 'red'], /Add --mail/],
    [['report', '--mail', '--when', 'often'], /Wrong when/],
    [['check', '--project', 'gone'], /gone has no askbook\.yaml/],
    [['run', 'gone.ipynb'], /gone\.ipynb cannot be read.*Give the path of a notebook/s],
    [['export', 'later.ipynb', '--out', 'later.txt'], /not the name of a page/],
  ])('refuses to start with %j, which would fail at its time', async ([command, problem]) => {
    const cwd = scratchFolder({ 'shop/askbook.yaml': 'mail: { to: [team@example.com] }\n' });
    const args = ['schedule', '--runs', '1', '0 7 * * *', ...command];
    const { code, stderr } = await askbookInProcess(args, {
      cwd,
      env: { ...SENDER, SMTP_URL: '' },
    });
    expect(stderr).toMatch(problem);
    expect(code).toBe(2);
  });

  test('asks for no mail server where none will be used', async () => {
    const options = { cwd: scratchFolder(), env: SENDER };
    const mail = { to: 'team@example.com' };
    await expect(checkOperation('report', mail, options)).rejects.toThrow('No mail server');
    await checkOperation('report', { ...mail, dryRun: true }, options);
    // The tests' settings point this at a port that refuses every connection.
    const server = process.env.OLLAMA_HOST;
    await checkOperation('report', { mail: true }, { ...options, db: [server] });
  });

  test('goes on after a run that fails, and ends with the last exit code', async () => {
    const cwd = scratchFolder();
    const args = ['--runs', '2', EVERY_SECOND, 'sql', 'DROP TABLE sales'];
    const { code, stderr } = await askbook(['schedule', ...args], { cwd });
    expect(stderr.match(/Ended with exit code 3/g)).toHaveLength(2);
    expect(code).toBe(3);
  });

  test('never overlaps, even with another scheduler, and stops a run that is late', async () => {
    const cwd = scratchFolder();
    const endless = ['tables', '--db', await silentDatabase()];
    const args = ['schedule', '--runs', '1', '--timeout-minutes', '0.05', EVERY_SECOND, ...endless];
    const both = await Promise.all([askbook(args, { cwd }), askbook(args, { cwd })]);
    const log = both.flatMap(({ stderr }) => stderr.split('\n')).join('\n');
    expect(log).toContain('Skipped: the last run is still going.');
    expect(log).toContain('Skipped: another scheduler is running this command.');
    expect(both.map(({ code }) => code)).toEqual([1, 1]);
    const times = (word) => [...log.matchAll(new RegExp(`(\\S+ \\S+) \\S+ {2}${word}`, 'g'))];
    const [starts, ends] = ['Started', 'It took'].map((word) =>
      times(word)
        .map(([, at]) => at)
        .sort(),
    );
    expect(starts[1] >= ends[0]).toBe(true);
  });
});
