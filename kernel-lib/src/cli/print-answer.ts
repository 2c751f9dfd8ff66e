import { fstatSync, writeFileSync } from 'node:fs';
import { diskFull, isDiskFull } from '../disk/index.js';
import { PROBLEM_KINDS, type Answer } from '../protocol/index.js';

/** Prints the answer and sets the exit code that goes with it. */
export async function printAnswer(answer: Answer, json: boolean): Promise<void> {
  process.exitCode = exitCode(answer);
  if (json) {
    printOut(`${JSON.stringify(answer.tables ? { tables: answer.tables } : answer)}\n`);
    return;
  }
  const { answerToText } = await import('../render/index.js');
  const text = `${answerToText(answer)}\n`;
  if (answer.status === 'failed' && answer.rows.length === 0) process.stderr.write(text);
  else printOut(text);
}

/** Sent to a file, Node's stream takes the part that fits on a full disk for the whole. */
function printOut(text: string): void {
  const { fd } = process.stdout;
  try {
    if (fstatSync(fd).isFile()) writeFileSync(fd, text);
    else process.stdout.write(text);
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    process.exitCode = 1;
    process.stderr.write(`${diskFull('the output, which is cut off').message}\n`);
  }
}

function exitCode({ status, code, verdict }: Answer): number {
  if (status === 'answered') return verdict === 'red' ? 4 : 0;
  if (status === 'cancelled') return 130;
  if (status !== 'failed') return 3;
  return code !== undefined && PROBLEM_KINDS[code] === 'input' ? 2 : 1;
}
