import type { BindingName, Statement } from '@tslab/typescript-for-tslab';
import type { Tslab } from './load-tslab.js';

const OPENING = /^(var _|Object\.defineProperty\(exports, "__esModule"|(exports\.\S+ = )+void 0;$)/;
const GETTER = /^Object\.defineProperty\(exports, ("[^"]+"), (\{ enumerable[^]*\})\);$/;

/**
 * tslab leaves a cell's variables local and gives later cells copies, so a function would go on
 * reading a value that a later cell has replaced. This keeps each in one place, for all cells.
 */
export function shareVariables({ ts, converter }: Tslab, compiled: string): string {
  const file = ts.createSourceFile('cell.js', compiled, ts.ScriptTarget.Latest, true);
  // The compiler's own temporary variables are not exported, and must stay local.
  const isShared = (name: BindingName): boolean =>
    ts.isIdentifier(name)
      ? compiled.includes(`exports.${name.text} = `)
      : name.elements.some((element) => ts.isBindingElement(element) && isShared(element.name));
  const hoisted: string[] = [];
  const share = (statement: Statement): string => {
    const text = statement.getText();
    if (ts.isFunctionDeclaration(statement) && statement.name && isShared(statement.name)) {
      hoisted.push(`export var ${statement.name.text} = ${text};`);
      return '';
    }
    if (ts.isVariableStatement(statement)) {
      const shared = statement.declarationList.declarations.some(({ name }) => isShared(name));
      return shared ? `export ${text}` : text;
    }
    // An import arrives as a getter, which a later cell could not replace.
    return text.replace(GETTER, 'exports[$1] = $2.get();');
  };
  // The opening lines clear the variables, and so must come before the functions are set.
  const body = file.statements.findIndex((statement) => !OPENING.test(statement.getText()));
  if (body < 0) return compiled;
  const lines = file.statements.map(share);
  lines.splice(body, 0, ...hoisted);
  return converter.esModuleToCommonJSModule(lines.join('\n'), ts.ScriptTarget.ES2022);
}
