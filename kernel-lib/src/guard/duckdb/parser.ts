import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { Engine, Parsed } from '../engine.js';
import type { Node } from './tree.js';

interface Serialized {
  readonly error: boolean;
  readonly error_message?: string;
  readonly position?: string;
  readonly statements?: readonly { readonly node: Node }[];
}

const MOST_KEPT_CHARACTERS = 1_000_000;

/** DuckDB's own parser, on an empty in-memory instance that runs one statement of ours. */
export function createParser(): Required<Pick<Engine, 'parse' | 'close'>> {
  let opening: ReturnType<typeof open> | undefined;
  // The prepared statement holds one value at a time, so callers take turns.
  const inTurn = pLimit(1);
  // A role's views come with every query. They are kept as text, so each caller has its own tree.
  const recent = new LRUCache<string, string>({
    maxSize: MOST_KEPT_CHARACTERS,
    sizeCalculation: (json, sql) => json.length + sql.length,
  });
  return {
    parse: (sql) =>
      inTurn(async () => {
        const { serialize } = await (opening ??= open());
        const json = recent.get(sql) ?? (await serialize(sql));
        recent.set(sql, json);
        return toParsed(JSON.parse(json) as Serialized, sql);
      }),
    close: () =>
      inTurn(async () => {
        const opened = opening;
        opening = undefined;
        (await opened)?.close();
      }),
  };
}

async function open() {
  const { DuckDBInstance } = (await import('@duckdb/node-api')).default;
  const instance = await DuckDBInstance.create(':memory:', {
    threads: '1',
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    enable_external_access: 'false',
    lock_configuration: 'true',
  });
  const connection = await instance.connect();
  const statement = await connection.prepare(
    'SELECT json_serialize_sql($1::VARCHAR, skip_null := true, skip_empty := true)',
  );
  return {
    serialize: async (sql: string) => {
      statement.bindVarchar(1, sql);
      return (await statement.run()).getChunk(0).getColumnValues(0)[0] as string;
    },
    close: () => {
      statement.destroySync();
      connection.closeSync();
      instance.closeSync();
    },
  };
}

function toParsed(result: Serialized, sql: string): Parsed {
  const { error, error_message: message = '', position, statements = [] } = result;
  if (!error) return { kind: 'statements', trees: statements.map(({ node }) => node) };
  if (message.startsWith('Only SELECT')) return { kind: 'not-select' };
  const before = position && Buffer.from(sql).toString('utf8', 0, Number(position));
  return { kind: 'error', message, at: before === undefined ? before : Array.from(before).length };
}
