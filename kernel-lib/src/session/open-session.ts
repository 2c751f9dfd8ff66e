import { sqlName, sqlTableName } from '../protocol/index.js';
import { permittedOperations } from './access/permitted-operations.js';
import { previewing } from './access/previewing.js';
import { summarise, type Operation } from './operation.js';
import { operations } from './operations/index.js';
import { perform } from './perform.js';
import { connectable } from './remote/connectable.js';
import type { OperationName, Session, SessionOptions } from './session.js';
import { Workspace } from './workspace.js';

export function describeOperations(): Session['operations'] {
  return Object.entries<Operation>(operations).map(([name, operation]) =>
    summarise(name as OperationName, operation),
  );
}

export function openSession(options: SessionOptions = {}): Session {
  const workspace = new Workspace(options);
  if (options.readAhead) workspace.connector.warmUp();
  return connectable(previewing(workspace, sessionOn), workspace);
}

export function sessionOn(workspace: Workspace): Session {
  const operationNames = Object.keys(operations);
  const permitted = permittedOperations(workspace.options.principal, workspace.isShared);
  return {
    operations: describeOperations().filter(
      ({ name, commandOnly }) => !commandOnly && permitted.includes(name),
    ),

    async run(name, input, run = {}) {
      const started = performance.now();
      const receipt = workspace.ledger.newReceipt();
      const performing = perform(workspace, name, input, {
        ...run,
        receipt,
        operationNames,
        sessionOn,
      });
      const answer = await workspace.idle.holdDuring(performing);
      const totalMs = Math.round(performance.now() - started);
      return { ...answer, sent: receipt.sent, timings: { ...answer.timings, totalMs } };
    },

    async bindResult(name, table) {
      await (await workspace.connection()).bindResult(name, table);
    },

    async unbindResult(name) {
      await (await workspace.openConnection())?.warehouse.unbindResult(name);
    },

    async names() {
      const connection = await workspace.openConnection();
      if (connection && (await workspace.access())?.principal.may('sql') === false) return [];
      const catalog = await connection?.catalog();
      return (
        catalog?.tables.map((table) => ({
          table: sqlTableName(table, catalog),
          columns: table.columns.map(({ name }) => sqlName(name, catalog)),
        })) ?? []
      );
    },

    close: () => workspace.close(),
  };
}
