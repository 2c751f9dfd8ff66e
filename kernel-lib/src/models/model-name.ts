import { AskbookError } from '../protocol/index.js';

type ModelName =
  | { readonly backend: 'automatic' }
  | { readonly backend: 'none' }
  | { readonly backend: 'embedded'; readonly name?: string }
  | { readonly backend: 'ollama' | 'groq' | 'openai'; readonly name: string };

export function parseModelName(text: string | undefined): ModelName {
  if (text === undefined) return { backend: 'automatic' };
  const [, prefix, name] = /^([a-z]+)(?::(\S.*))?$/i.exec(text.trim()) ?? [];
  const backend = prefix?.toLowerCase();
  if (backend === 'embedded') return { backend, name };
  if (backend === 'none' && !name) return { backend };
  if ((backend === 'ollama' || backend === 'groq' || backend === 'openai') && name)
    return { backend, name };
  throw new AskbookError(
    'usage',
    `"${text}" does not name a model.`,
    'Use none, embedded, embedded:NAME, ollama:NAME, groq:NAME or openai:NAME. `askbook model` lists the names.',
  );
}
