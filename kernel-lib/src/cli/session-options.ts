import { Option, type Command } from 'commander';
import type { SessionOptions } from '../session/index.js';

export type CommonOptions = SessionOptions & { readonly json?: boolean };

/** `without` lists the flags that mean nothing to the command. */
export function withSessionOptions(command: Command, without: readonly string[] = []): Command {
  const options = [
    new Option(
      '--db <source>',
      'postgres:// or trino:// URL, .duckdb file, data file, folder of data files or https:// server; repeatable',
    ).argParser((source, earlier: string[] | undefined) => [...(earlier ?? []), source]),
    new Option('--project <dir>', 'folder with askbook.yaml; default: the nearest one above'),
    new Option('--model <name>', 'none | ollama:NAME | groq:NAME | openai:NAME | embedded[:NAME]'),
    new Option('--today <date>', 'the day, as YYYY-MM-DD, from which relative dates count'),
    new Option('--as <user>', "a user of the project's policies"),
    new Option('--timeout-seconds <number>', 'stop a query after this long').argParser(Number),
    new Option('--json', 'print one JSON object'),
  ];
  for (const option of options) if (!without.includes(option.long ?? '')) command.addOption(option);
  return command;
}
