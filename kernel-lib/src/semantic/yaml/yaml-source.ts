import type { Node } from 'yaml';
import { AskbookError, refuseNewer } from '../../protocol/index.js';

export type YamlPath = readonly PropertyKey[];

/** A parsed file that still knows where each value stood and how it was typed. */
export interface YamlSource {
  readonly file: string;
  readonly text: string;
  readonly data: unknown;
  /** The line of the value, or of the nearest thing around it that exists. */
  readonly lineOf: (path: YamlPath) => number;
  readonly typedText: (path: YamlPath) => string | undefined;
}

export function projectError(
  location: { readonly file: string; readonly line: number } | undefined,
  cause: string,
  remedy: string,
): AskbookError {
  const where = location ? `${location.file}, line ${location.line}: ` : '';
  return new AskbookError('bad-project', where + cause, remedy);
}

/** For a file in one of Askbook's own formats. Without a version, it has the first. */
export function ofKnownVersion(source: YamlSource): YamlSource {
  refuseNewer(source.data, `${source.file}, line ${source.lineOf(['version'])}: The file`);
  return source;
}

const SYNTAX_REMEDIES: Readonly<Record<string, string>> = {
  DUPLICATE_KEY: 'Keep one of the two.',
  TAB_AS_INDENT: 'Indent with spaces.',
  MULTIPLE_DOCS: 'Remove the "---" line, or split the file.',
};
const QUOTE_IT = 'Check the indentation, and quote text that holds ": " or starts with { or [.';

/** For what comes along, unseen or unnoticed, with text that is copied from a page. */
function pastedRemedy(line = ''): string | undefined {
  if (line.startsWith('```')) return 'Remove the Markdown fence.';
  return line.includes('\u00A0') ? 'Replace the no-break spaces with plain ones.' : undefined;
}

export async function parseSource(text: string, file: string): Promise<YamlSource> {
  const { isAlias, isMap, isScalar, isSeq, LineCounter, parseDocument, visit } = (
    await import('yaml')
  ).default;
  const lineCounter = new LineCounter();
  const options = { lineCounter, merge: true, stringKeys: true, prettyErrors: false };
  const lines = text.split(/\r\n?|\n/);
  const document = parseDocument(lines.join('\n'), options);
  const at = (offset = 0) => ({ file, line: lineCounter.linePos(offset).line });

  // A warning, such as an unknown tag, means that a value would be read as something else.
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const location = at(error.pos[0]);
    const remedy =
      pastedRemedy(lines[location.line - 1]) ?? SYNTAX_REMEDIES[error.code] ?? QUOTE_IT;
    throw projectError(location, `This is not valid YAML (${error.message}).`, remedy);
  }

  const resolve = (node: unknown) => (isAlias(node) ? node.resolve(document) : node);
  function entry(parent: unknown, key: PropertyKey): { at: unknown; value: unknown } | undefined {
    const node = resolve(parent);
    if (isSeq(node)) {
      const item = node.items[Number(key)];
      return item ? { at: item, value: item } : undefined;
    }
    if (!isMap(node)) return undefined;
    const named = (name: PropertyKey) =>
      node.items.find((pair) => isScalar(pair.key) && pair.key.source === name);
    const own = named(key);
    if (own) return { at: own.key, value: own.value };
    const merged = resolve(named('<<')?.value);
    return (isSeq(merged) ? merged.items : [merged]).map((map) => entry(map, key)).find(Boolean);
  }
  function walk(path: YamlPath): { at: unknown; value: unknown } {
    let found: { at: unknown; value: unknown } = { at: undefined, value: document.contents };
    for (const key of path) found = entry(found.value, key) ?? { at: found.at, value: undefined };
    return found;
  }

  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: 10_000 }) ?? {};
  } catch (fault) {
    let offset: number | undefined;
    visit(document, {
      Alias(_, alias) {
        if (!alias.resolve(document)) offset ??= alias.range?.[0];
      },
    });
    const cause = `An alias cannot be expanded (${(fault as Error).message}).`;
    throw projectError(at(offset), cause, 'Define each &anchor above its use, or quote the text.');
  }
  return {
    file,
    text,
    data,
    lineOf: (path) => at((walk(path).at as Node | undefined)?.range?.[0]).line,
    typedText(path) {
      const node = resolve(walk(path).value);
      return isScalar(node) ? node.source : undefined;
    },
  };
}
