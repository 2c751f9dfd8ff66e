import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { afterAll } from 'vitest';
import { openSession } from '../../kernel-lib/src/session/index.js';
import { sessionOn } from '../../kernel-lib/src/session/open-session.js';
import { Workspace } from '../../kernel-lib/src/session/workspace.js';
import { scratchFolder, writeFolder } from './scratch-folder.js';

/** Each session reads these for itself, so tests that differ only in them can share their data. */
const READ_BY_SESSION = /^(verified|specialists|evals|askbook\.pins)\.yaml$/;

/** A folder of the test's own, where each session opens the data afresh. */
export function ownData(files, db?) {
  const cwd = scratchFolder(files);
  return { cwd, open: (options) => openSession({ cwd, db, ...options }) };
}

/** Has a conversation, models, pins and receipts of its own, on the data that another has open. */
class Borrower extends Workspace {
  constructor(options, lender) {
    const misfit = ['as', 'db', 'project', 'rowCap'].find((name) => name in options);
    if (misfit) throw new Error(`A session on shared data cannot have its own ${misfit}.`);
    super({ cwd: lender.cwd, db: lender.options.db, ...options });
    this.lender = lender;
  }

  connection = (run) => this.lender.connection(run);
  openConnection = () => this.lender.openConnection();

  async subject(run, needsData) {
    const [own, lent] = [await super.subject(run, needsData), await this.lender.subject({}, false)];
    return Object.assign(own, { knowledge: (run) => lent.knowledge(run) });
  }
}

/**
 * Opening data costs as much as ten questions. This wraps a function whose `data` option is
 * `ownData` by default, so that a test file opens the same files once, and their folder is put back
 * at each call. It is not for a test that changes the data or the settings, or that connects.
 */
export function useSharedData(open) {
  const lenders = new Map();
  afterAll(async () => {
    for (const lender of lenders.values()) {
      await lender.close();
      rmSync(lender.cwd, { recursive: true, force: true });
    }
  });
  function data(files, db) {
    const key = JSON.stringify([
      db,
      Object.entries(files).filter(([name]) => !READ_BY_SESSION.test(name)),
    ]);
    if (lenders.has(key)) putBack(lenders.get(key).cwd, files);
    else lenders.set(key, new Workspace({ cwd: writeFolder(files), db, model: 'none' }));
    const lender = lenders.get(key);
    return { cwd: lender.cwd, open: (options) => sessionOn(new Borrower(options, lender)) };
  }
  return (options = {}) => open({ ...options, data });
}

function putBack(folder, files) {
  for (const name of readdirSync(folder, { recursive: true })) {
    const path = join(folder, name);
    if (statSync(path).isFile() && !(name.replaceAll(sep, '/') in files)) rmSync(path);
  }
  for (const [name, text] of Object.entries(files)) {
    const path = join(folder, name);
    // Writing a file again as it is would have it loaded again.
    if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
  }
}
