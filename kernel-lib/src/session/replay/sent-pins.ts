// A server keeps no pins. Its client sends the notebook's with a question, and saves the changes.
import { z } from 'zod';
import { pinKey, pinSchema, type Pin } from '../../agent/index.js';
import { parseInput } from '../parse-input.js';
import { asWritten } from './deferred-pins.js';

/** Without a pin, the one under the key is removed. */
export interface PinChange {
  readonly key: string;
  readonly pin?: Pin | undefined;
}

/** Stands in for the client's file. Like the file, it is not trusted: the role's limits apply. */
export class SentPins {
  readonly changes: PinChange[] = [];

  constructor(private readonly sent: unknown) {}

  byKey(): ReadonlyMap<string, Pin> {
    const pins = parseInput(z.array(pinSchema), this.sent, 'Send them as their file has them.');
    return new Map(pins.map((pin) => [pinKey(pin), pin]));
  }

  save(key: string, pin: Pin | undefined): Promise<string[]> {
    this.changes.push({ key, pin: pin && asWritten(pin) });
    return Promise.resolve([]);
  }
}
