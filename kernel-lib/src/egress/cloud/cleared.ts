import type { LeavingKind } from '../may-leave.js';
import type { PromptMessage } from '../prompt.js';

/**
 * Text that may go to a cloud model. Outside egress only the type is exported, so the only ways to
 * one are a `Disclosure`, a cloud model's own reply, and words written in the source.
 */
export class Cleared {
  readonly #text: string;

  constructor(
    readonly kind: LeavingKind,
    text: string,
  ) {
    this.#text = text;
  }

  get text(): string {
    return this.#text;
  }

  static is(part: object): part is Cleared {
    return #text in part;
  }
}

export interface ClearedMessage extends PromptMessage {
  readonly parts: readonly Cleared[];
}

/** A tag for templates: fixed words, around pieces that are cleared already. */
export function worded(words: TemplateStringsArray, ...pieces: readonly Cleared[]): Cleared {
  if (!pieces.every((piece) => Cleared.is(piece))) throw new Error('A piece was not cleared');
  const text = words.map((word, at) => word + (pieces[at]?.text ?? '')).join('');
  return new Cleared(pieces[0]?.kind ?? 'instruction', text);
}

export function joined(pieces: readonly Cleared[], separator: Cleared): Cleared {
  const [first = worded``, ...rest] = pieces;
  return rest.reduce((whole, piece) => worded`${whole}${separator}${piece}`, first);
}

export interface FormField {
  readonly name: Cleared;
  readonly options: readonly Cleared[];
  readonly takes: 'one' | 'any';
}

/** A JSON schema that strict mode accepts: each field is required, and there are no bounds. */
export function formSchema(fields: readonly FormField[]): Cleared {
  const properties = fields.map(({ name, options, takes }) => {
    const one = { type: 'string', enum: options.map((option) => worded`${option}`.text) };
    return [worded`${name}`.text, takes === 'one' ? one : { type: 'array', items: one }] as const;
  });
  const schema = {
    type: 'object',
    properties: Object.fromEntries(properties),
    required: properties.map(([name]) => name),
    additionalProperties: false,
  };
  return new Cleared('definition', JSON.stringify(schema));
}
