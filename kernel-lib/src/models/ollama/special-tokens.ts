const BARRED = /<(?=[|｜][^\s<>]*>|[^\s<>|]+\|>)/;
const NAMED = /<(?=\/?(?:s|bos|eos|pad|unk|think|start_of_turn|end_of_turn)>)/;
const BRACKETED = /\[(?=\/?(?:INST|SYSTEM_PROMPT)\])/;
const OPENERS = new RegExp([BARRED, NAMED, BRACKETED].map(({ source }) => source).join('|'), 'g');

/**
 * Ollama reads `<|im_end|>` and its like as control tokens wherever they stand, so a stored value
 * could end its turn. A zero-width space after the bracket keeps it text.
 */
export const defuseSpecialTokens = (text: string): string => text.replace(OPENERS, '$&\u200b');
