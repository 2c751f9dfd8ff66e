import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { AskbookError } from '../../protocol/index.js';
import { checkSource } from '../yaml/check-source.js';
import { readAnySource } from '../yaml/read-yaml.js';
import type { YamlPath } from '../yaml/yaml-source.js';
import type { Origin } from './omissions.js';

export interface SourceDocument {
  readonly file: string;
  /** True for JSON, which a program wrote: its unknown keys are bookkeeping and not typos. */
  readonly generated: boolean;
  readonly keys: readonly string[];
  readonly originOf: (...path: YamlPath) => Origin;
  readonly parse: <T>(schema: z.ZodType<T>) => T;
}

const MOST_BYTES = 400e6;
/** What dbt builds or installs repeats a project's own definitions, or holds other people's. */
const SKIPPED = /^(\..*|target|dbt_packages|node_modules|venv|logs|dbt_project\.yml)$/;
const SEMANTIC = /^(\W*|\s+)(semantic_models?|metrics|saved_queries)"?\s*:/m;

export async function readDocuments(paths: readonly string[]): Promise<SourceDocument[]> {
  const files = new Set<string>();
  for (const path of paths) {
    const found = await stat(path).catch((cause: unknown) => {
      const remedy = 'Give a dbt project, its YAML files or manifest, or an OSI file.';
      throw new AskbookError('bad-source', `There is no file or folder ${path}.`, remedy, {
        cause,
      });
    });
    for (const file of found.isDirectory() ? await semanticFiles(path) : [path]) files.add(file);
  }
  const documents: SourceDocument[] = [];
  for (const file of files) {
    if ((await stat(file)).size > MOST_BYTES) {
      const remedy = 'Give semantic_manifest.json or the YAML files, which are far smaller.';
      throw new AskbookError('too-large', `${file} is larger than 400 MB.`, remedy);
    }
    documents.push(await (/\.json$/i.test(file) ? readJson(file) : readYamlDocument(file)));
  }
  return documents;
}

async function semanticFiles(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true }))
    .filter(({ name }) => !SKIPPED.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const manifest = ['semantic_manifest.json', 'manifest.json'].find((wanted) =>
    entries.some(({ name }) => name === wanted),
  );
  const found: string[] = [];
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) found.push(...(await semanticFiles(path)));
    else if (/\.ya?ml$/i.test(entry.name)) {
      // Other YAML may hold templates that no parser accepts. UTF-16 is found, to be refused aloud.
      if (SEMANTIC.test((await readFile(path, 'utf8')).replaceAll('\0', ''))) found.push(path);
    }
  }
  return found.length === 0 && manifest ? [join(folder, manifest)] : found;
}

async function readYamlDocument(file: string): Promise<SourceDocument> {
  const source = await readAnySource(file);
  return {
    file,
    generated: false,
    keys: keysOf(source.data),
    originOf: (...path) => ({ file, line: source.lineOf(path) }),
    parse: (schema) => checkSource(source, schema),
  };
}

async function readJson(file: string): Promise<SourceDocument> {
  const fail = (reason: string, cause: unknown) =>
    new AskbookError('bad-source', `${file} ${reason}.`, 'Export it again.', { cause });
  let data: unknown;
  try {
    data = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file)));
  } catch (error) {
    throw fail(`cannot be read as JSON in UTF-8 (${(error as Error).message})`, error);
  }
  return {
    file,
    generated: true,
    keys: keysOf(data),
    originOf: () => ({ file }),
    parse(schema) {
      const parsed = schema.safeParse(data);
      if (parsed.success) return parsed.data;
      const [issue] = parsed.error.issues;
      const where = z.core.toDotPath(issue?.path ?? []);
      throw fail(`is not valid at ${where} (${issue?.message ?? ''})`, parsed.error);
    },
  };
}

function keysOf(data: unknown): string[] {
  return typeof data === 'object' && data !== null ? Object.keys(data) : [];
}
