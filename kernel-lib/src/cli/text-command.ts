import { Command, type ParseOptionsResult } from 'commander';

const OPTION = /^(--?[a-z][\w-]*(=.*)?|--)$/i;

/** Takes SQL that opens with a comment, or a question that opens with "-5", for text and not an option. */
export class TextCommand extends Command {
  override parseOptions(args: string[]): ParseOptionsResult {
    const { operands, unknown } = super.parseOptions(args);
    return unknown.some((arg) => OPTION.test(arg))
      ? { operands, unknown }
      : { operands: [...operands, ...unknown], unknown: [] };
  }
}
