import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { endsInLoop } from '../../../kernel-lib/src/models/repetition.js';
import { ReplyText } from '../../../kernel-lib/src/models/reply-text.js';

function feed(pieces, shape = {}) {
  let streamed = '';
  const reply = new ReplyText({ ...shape, onText: (piece) => (streamed += piece) });
  let cut;
  for (const piece of pieces) if ((cut = reply.add(piece))) break;
  return { text: reply.end(), streamed, cut };
}

const times = (count, make, separator) => Array.from({ length: count }, make).join(separator);

describe('ReplyText', () => {
  it('ends before the stop and streams exactly the text, however it is split', () => {
    const pieces = fc.array(fc.stringMatching(/^[ab`; ]{0,4}$/), { maxLength: 20 });
    fc.assert(
      fc.property(pieces, fc.constantFrom('', '```sql\n'), (written, replyStart) => {
        const { text, streamed } = feed(written, { stop: ['```', ';'], replyStart });
        expect(text).toBe(replyStart + written.join('').split(/```|;/)[0]);
        expect(streamed).toBe(text);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('leaves a closing space for the model to write, once', () => {
    expect(new ReplyText({ replyStart: 'SELECT ' }).opening).toBe('SELECT');
    expect(feed([' a'], { replyStart: 'SELECT ' }).text).toBe('SELECT a');
  });

  it('does not double a start that the model says again', () => {
    const shape = { replyStart: '```sql\nSELECT', stop: ['```'] };
    expect(feed(['```', 'sql\n', 'SELECT', ' 1', '```'], shape).text).toBe('```sql\nSELECT 1');
  });

  it('keeps a bracket that follows a bracket', () => {
    expect(feed(['(', 'a))'], { replyStart: '(' }).text).toBe('((a))');
  });

  it('lets a schema overrule the start and the stops', () => {
    const shape = { schema: {}, replyStart: 'SELECT', stop: [';'] };
    expect(feed(['{"a":";"}'], shape).text).toBe('{"a":";"}');
  });
});

describe('endsInLoop', () => {
  const anywhere = (text) => [...text].some((_, end) => endsInLoop(text.slice(0, end + 1)));

  it.each([' AND a = 1', '\n', ` UNION SELECT ${times(20, (_, i) => `column_${i}`, ', ')} FROM t`])(
    'sees %j over and over',
    (unit) => expect(anywhere(`SELECT 1${unit.repeat(Math.ceil(1000 / unit.length))}`)).toBe(true),
  );

  it.each([
    times(24, (_, i) => `SUM(CASE WHEN hour = ${i} THEN amount ELSE 0 END) AS h${i}`, ',\n'),
    times(12, (_, i) => `SELECT '${i}' AS month, count(*) FROM orders`, ' UNION ALL '),
    `SELECT 'total', ${times(20, () => 'NULL', ', ')}`,
    `SELECT ${times(8, () => 'CAST(NULL AS VARCHAR)', ', ')}`,
    `WHERE id IN (${times(200, (_, i) => 1000 + i, ', ')})`,
  ])('lets repetitive SQL be (%#)', (sql) => expect(anywhere(sql)).toBe(false));
});
