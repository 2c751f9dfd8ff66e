import { ask } from './ask.js';
import { connect } from './connect.js';
import { describe } from './describe.js';
import { importOperation } from './import.js';
import { init } from './init.js';
import { model } from './model.js';
import { seed } from './seed.js';
import { sql } from './sql.js';
import { tables } from './tables.js';
import { validate } from './validate.js';

export const operations = {
  ask,
  sql,
  connect,
  tables,
  describe,
  model,
  seed,
  init,
  import: importOperation,
  validate,
};
