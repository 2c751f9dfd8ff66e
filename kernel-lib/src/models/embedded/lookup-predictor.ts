import { TokenPredictor, type Token } from 'node-llama-cpp';

const SHORTEST_MATCH = 2;
const LONGEST_MATCH = 6;
const GUESSED_TOKENS = 3;

/**
 * Prompt-lookup decoding: SQL copies names from the schema and from itself, so the tokens that
 * followed the same words before are a good guess. The model checks them all in one pass.
 */
export class LookupPredictor extends TokenPredictor {
  #tokens: Token[] = [];

  reset({ stateTokens }: { stateTokens: Token[] }): void {
    this.#tokens = [...stateTokens];
  }

  pushTokens(tokens: Token[]): void {
    this.#tokens.push(...tokens);
  }

  predictTokens(): Token[] {
    const tokens = this.#tokens;
    const last = tokens.length - 1;
    let best = { length: SHORTEST_MATCH - 1, end: last };
    for (let end = last - 1; end >= 0 && best.length < LONGEST_MATCH; end--) {
      let length = 0;
      while (length < LONGEST_MATCH && tokens[end - length] === tokens[last - length]) length++;
      if (length > best.length) best = { length, end };
    }
    return tokens.slice(best.end + 1, best.end + 1 + GUESSED_TOKENS);
  }
}
