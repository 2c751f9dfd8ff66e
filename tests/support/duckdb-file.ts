import { DuckDBInstance } from '@duckdb/node-api';

export async function writeDuckDb(file, sql) {
  const instance = await DuckDBInstance.create(file);
  const connection = await instance.connect();
  await connection.run(sql);
  connection.closeSync();
  instance.closeSync();
}
