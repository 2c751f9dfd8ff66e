import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { expect } from 'vitest';
import { layout } from '../../kernel-lib/setup/layout.js';

const NOBODY = 65534;
const OWN_SETTINGS = /^(npm_|XDG_|JUPYTER|ASKBOOK_(CACHE|CHECK_RUNS|MODELS)$|INIT_CWD$|VITEST)/i;

/**
 * A user who is not root, with an empty home that has a space and an accent in its path, and a
 * clone of the last commit in it. ASKBOOK_TEST_NPM_CACHE names a cache to keep between runs.
 */
export function newcomer() {
  const top = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'askbook-install-')));
  const home = join(top, 'Zoë Ana');
  const identity = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const clone = join(home, 'askbook');
  execFileSync('git', ['clone', '--quiet', '--no-hardlinks', layout().root, clone]);
  if (identity.uid) execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, top]);

  const folders = process.env.PATH.split(delimiter).filter((it) => !it.includes('node_modules'));
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([it]) => !OWN_SETTINGS.test(it))),
    HOME: home,
    PATH: [dirname(process.execPath), ...folders].join(delimiter),
    ASKBOOK_MODEL: 'none',
    npm_config_cache: process.env.ASKBOOK_TEST_NPM_CACHE ?? join(home, '.npm'),
    npm_config_audit: 'false',
  };

  const start = ([program, ...args], { cwd = home, env: more = {} } = {}) =>
    spawn(program, args, { ...identity, cwd, env: { ...env, ...more } });

  async function run(command, { code = 0, ...options } = {}) {
    const child = start(command, options);
    const output = { stdout: '', stderr: '' };
    for (const name of Object.keys(output))
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    const [ended] = await once(child, 'close');
    expect(ended, `${command.join(' ')}\n${output.stdout}\n${output.stderr}`).toBe(code);
    return { ...output, json: () => JSON.parse(output.stdout) };
  }

  async function folder(name, files = {}) {
    const path = join(home, name);
    await run(['mkdir', '-p', path]);
    for (const [file, content] of Object.entries(files))
      fs.writeFileSync(join(path, file), content);
    return path;
  }

  /** `command` is `askbook lab` or `jupyter-lab`. */
  async function startLab(command, options) {
    const token = crypto.randomUUID();
    const lab = start([...command, '--no-browser', '--ip=127.0.0.1', '--port=0'], {
      ...options,
      env: { ...options.env, JUPYTER_TOKEN: token },
    });
    const closed = once(lab, 'close');
    let output = '';
    const url = await new Promise((resolve, reject) => {
      lab.stdout.resume();
      lab.stderr.on('data', (chunk) => {
        const found = /(http:\/\/127\.0\.0\.1:[1-9]\d*)\//.exec((output += chunk));
        if (found) resolve(found[1]);
      });
      closed.then(() => reject(new Error(`JupyterLab ended:\n${output}`)), reject);
    });
    return { url, token, stop: () => (lab.kill('SIGTERM'), closed) };
  }

  function remove() {
    execFileSync('chmod', ['-R', 'u+w', top]);
    fs.rmSync(top, { recursive: true, force: true });
  }

  return { home, clone, env, run, folder, startLab, remove };
}
