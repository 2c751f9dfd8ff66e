import * as Duck from '@duckdb/node-api';
import { isList, type Parameter } from '../../protocol/index.js';

function valueOf(parameter: Parameter): Duck.DuckDBValue {
  if (isList(parameter)) return Duck.listValue(parameter.map(valueOf));
  if (parameter instanceof Date) return Duck.timestampTZValue(BigInt(parameter.getTime()) * 1000n);
  return parameter;
}

/** The type that holds all of them. The driver looks at a list's first item only: [1, 2.5] is [1, 2]. */
function typeOf(parameters: readonly Parameter[]): Duck.DuckDBType {
  const present = parameters.filter((parameter) => parameter !== null);
  const all = (test: (parameter: Parameter) => boolean) => present.every(test);
  const isInteger = (value: Parameter) => typeof value === 'bigint' || Number.isSafeInteger(value);
  const fits = (bits: number) =>
    all((value) => isInteger(value) && BigInt.asIntN(bits, toBigInt(value)) === toBigInt(value));
  if (present.length === 0) return Duck.SQLNULL;
  if (present.every(isList)) return Duck.LIST(typeOf(present.flat()));
  if (fits(32)) return Duck.INTEGER;
  if (fits(64)) return Duck.BIGINT;
  if (fits(128)) return Duck.HUGEINT;
  if (all(isInteger)) return Duck.BIGNUM;
  if (all((value) => typeof value === 'number')) return Duck.DOUBLE;
  if (all((value) => typeof value === 'boolean')) return Duck.BOOLEAN;
  if (all((value) => value instanceof Date)) return Duck.TIMESTAMPTZ;
  if (all((value) => typeof value === 'string')) return Duck.VARCHAR;
  throw new TypeError('A list given as a parameter must hold values of one type.');
}

const toBigInt = (value: Parameter) => BigInt(value as number | bigint);

function conform(value: Duck.DuckDBValue, type: Duck.DuckDBType): Duck.DuckDBValue {
  if (value instanceof Duck.DuckDBListValue && type instanceof Duck.DuckDBListType) {
    return Duck.listValue(value.items.map((item) => conform(item, type.valueType)));
  }
  if (typeof value !== 'number' && typeof value !== 'bigint') return value;
  return type === Duck.INTEGER || type === Duck.DOUBLE ? Number(value) : BigInt(value);
}

/** Unlike the driver's run(), this refuses several statements. */
export async function withPrepared<Result>(
  connection: Duck.DuckDBConnection,
  sql: string,
  parameters: readonly Parameter[],
  work: (statement: Duck.DuckDBPreparedStatement) => Result | Promise<Result>,
): Promise<Result> {
  const statement = await connection.prepare(sql);
  try {
    bindParameters(statement, parameters);
    return await work(statement);
  } finally {
    statement.destroySync();
  }
}

function bindParameters(
  statement: Duck.DuckDBPreparedStatement,
  parameters: readonly Parameter[],
): void {
  for (let index = 1; index <= statement.parameterCount; index += 1) {
    const parameter = parameters[Number(statement.parameterName(index)) - 1];
    if (parameter === undefined) continue;
    const type = typeOf([parameter]);
    statement.bindValue(index, conform(valueOf(parameter), type), type);
  }
}
