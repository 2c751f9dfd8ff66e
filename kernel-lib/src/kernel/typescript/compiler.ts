import { join } from 'node:path';
import type { Converter, ConvertResult, Diagnostic } from 'tslab/dist/converter.js';
import { packageRoot } from '../../disk/index.js';
import { CellError } from '../cell/errors.js';
import type { Completion } from '../completion/sql-names.js';
import type { Variables } from '../results/variables.js';
import type { Tslab } from './load-tslab.js';
import { mountPackage } from './mount-package.js';
import { AWAIT_HOOK, rewrite, type Rewritten } from './rewrite.js';
import { shareVariables } from './share-variables.js';

const MODULE_NOT_FOUND = 2307;

/** tslab's converter, with the declarations of every cell so far. */
export class Compiler {
  readonly #tslab: Tslab;
  readonly #variables: Variables;
  readonly #modules = new Map<string, Parameters<Converter['addModule']>>();
  #opened: Converter | undefined;
  #declared = '';

  /** `globals` declares the helpers that derive from the session's operations. */
  constructor(tslab: Tslab, variables: Variables, globals: string) {
    this.#tslab = tslab;
    this.#variables = variables;
    const { sys } = tslab.ts;
    // A change in a watched folder, such as an autosave, makes tslab's next compile throw.
    sys.watchDirectory = () => ({ close: () => undefined });
    // The converter stays in the notebook's folder, so that imports start there. Global types are
    // named by path instead: that folder may have none, or dozens that this compiler cannot read.
    const list = sys.getDirectories.bind(sys);
    sys.getDirectories = (path) => (path.endsWith('@types') ? [] : list(path));
    const own = `${mountPackage(sys, packageRoot())}/kernel-lib/types/globals`;
    const types = [join(tslab.nodeTypes, 'index'), own];
    const imports = types.map((path) => `import ${JSON.stringify(path)};`).join('\n');
    const hook = `function ${AWAIT_HOOK}<Value>(value: Value): Value;`;
    this.addModule('askbook_globals', `${imports}\ndeclare global {\n${globals}\n${hook}\n}`);
  }

  /** For a cell that starts with tslab's `@module` tag. Throws its type errors. */
  addModule(...module: Parameters<Converter['addModule']>): void {
    const problems = this.#converter.addModule(...module).map(({ messageText }) => messageText);
    this.#modules.set(module[0], module);
    if (problems[0]) throw new CellError('TypeScriptError', problems.join('\n'));
  }

  /** Throws the type errors. Otherwise the cell's variables are declared from now on. */
  compile(typed: string): ConvertResult {
    const rewritten = rewrite(this.#tslab.ts, typed);
    const result = this.#converter.convert(this.#declarations(), rewritten.code);
    if (result.diagnostics.some(({ code }) => code === MODULE_NOT_FOUND)) {
      // It would remember the module as missing, even once it is written or installed.
      this.#opened?.close();
      this.#opened = undefined;
    }
    if (result.diagnostics.length > 0) {
      const lines = result.diagnostics.map((each) => explain(each, typed, rewritten));
      throw new CellError('TypeScriptError', [...new Set(lines)].join('\n'));
    }
    // Even if the cell then throws: what it had assigned by then stays usable.
    this.#declared = result.declOutput ?? '';
    return { ...result, output: shareVariables(this.#tslab, result.output ?? '') };
  }

  complete(code: string, cursor: number): Completion {
    const { candidates, start, end, original } = this.#converter.complete(
      this.#declarations(),
      code,
      cursor,
    );
    // Inside a string, as in row["dep, tslab neither filters nor replaces what is typed.
    const span = start === end ? original?.optionalReplacementSpan : undefined;
    const typed = span ? code.slice(span.start, cursor) : '';
    const matches = candidates.filter((name) => name.startsWith(typed) && name !== AWAIT_HOOK);
    return { matches, start: start - typed.length, end };
  }

  inspect(code: string, cursor: number): string {
    // After an opening bracket, the function before it is what the person is asking about.
    const at = code.slice(0, cursor).replace(/\($/, '').length;
    const info = this.#converter.inspect(this.#declarations(), code, at) as
      ReturnType<Converter['inspect']> | undefined;
    return info ? this.#tslab.inspect.printQuickInfo(info) : '';
  }

  get #converter(): Converter {
    if (this.#opened) return this.#opened;
    this.#opened = this.#tslab.converter.createConverter();
    for (const module of this.#modules.values()) this.#opened.addModule(...module);
    return this.#opened;
  }

  /** Brings in the types of newly bound results, through a cell that is compiled but never run. */
  #declarations(): string {
    const types = this.#variables.takeNewTypes();
    if (types.length === 0) return this.#declared;
    const cell = types.map(([name, type]) => `let ${name}: ${type ?? 'never'};`).join('\n');
    const declared = this.#converter.convert(this.#declared, cell).declOutput ?? this.#declared;
    const removed = types
      .filter(([, type]) => !type)
      .map(([name]) => `declare let ${name}: never;`);
    const kept = declared.split(/\r?\n/).filter((line) => !removed.includes(line));
    return (this.#declared = kept.join('\n'));
  }
}

function explain(
  { fileName, start, messageText }: Diagnostic,
  typed: string,
  { typedOffset }: Rewritten,
): string {
  if (fileName) return `${fileName}, line ${start.line + 1}: ${messageText}`;
  const above = typed.slice(0, typedOffset(start.offset)).split('\n');
  return `Line ${above.length}, column ${(above.at(-1)?.length ?? 0) + 1}: ${messageText}`;
}
