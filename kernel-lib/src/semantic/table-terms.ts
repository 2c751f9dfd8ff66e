import { sqlName, sqlTableName } from '../protocol/index.js';
import { cubeTable, findCube } from './lookup.js';
import type { Schema } from './sql/expression.js';

/** A model that writes SQL knows tables, not cubes, and their names may differ. */
export function inTableTerms(sql: string, { model, catalog }: Schema): string {
  return sql.replace(/'(?:[^']|'')*'|(?<![\w.])"?(\w+)"?(?=\.[\w"])/g, (text, name?: string) => {
    const cube = name === undefined ? undefined : findCube(model, name);
    const table = cube && text === sqlName(cube.name, catalog) && cubeTable(cube, catalog);
    return table ? sqlTableName(table, catalog) : text;
  });
}
