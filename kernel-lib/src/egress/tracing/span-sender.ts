import { randomBytes } from 'node:crypto';
import { ROOT_CONTEXT, SpanStatusCode, trace, TraceFlags, type Context } from '@opentelemetry/api';
import { ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { BatchSpanProcessor, TracerProvider, type ReadableSpan } from '@opentelemetry/sdk-trace';
import undici from 'undici';
import { dispatcherFor } from '../proxy.js';
import { timeLimit } from '../time-limit.js';
import type { Collector } from './collector.js';

/** All that a collector is told of a span. */
export interface OutgoingSpan {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly failed: boolean;
  readonly attributes: Readonly<Record<string, string | number | boolean | undefined>>;
  readonly children: readonly OutgoingSpan[];
}

export interface TraceIds {
  readonly traceId: string;
  /** The caller's span, if it sent a trace context. */
  readonly parentId?: string | undefined;
}

const SEND_MS = 5000;
const CLOSE_MS = 1000;

/** Sends spans as OTLP protobuf, in the background. Those that cannot be sent are dropped. */
export class SpanSender {
  readonly #provider: TracerProvider;
  readonly #closed = new AbortController();
  readonly #sending = new Set<Promise<unknown>>();
  #traceId = '';

  constructor(
    private readonly collector: Collector,
    private readonly env: NodeJS.ProcessEnv,
    onFault: (reason: string) => void,
  ) {
    const exporter = {
      export: (spans: ReadableSpan[], done: (result: { code: number }) => void) => {
        const sending = this.#post(spans)
          .catch((error: unknown) => onFault(reasonOf(error)))
          .finally(() => {
            this.#sending.delete(sending);
            done({ code: 0 });
          });
        this.#sending.add(sending);
      },
      shutdown: () => Promise.resolve(),
    };
    this.#provider = new TracerProvider({
      resource: resourceFromAttributes({
        'service.name': 'askbook',
        'openinference.project.name': collector.project,
      }),
      // The audit record has the trace's id before any span is made.
      idGenerator: {
        generateTraceId: () => this.#traceId,
        generateSpanId: () => randomBytes(8).toString('hex'),
      },
      spanProcessors: [new BatchSpanProcessor({ exporter, scheduledDelayMillis: 500 })],
    });
  }

  send(root: OutgoingSpan, { traceId, parentId: spanId }: TraceIds): void {
    this.#traceId = traceId;
    const parent = spanId && { traceId, spanId, traceFlags: TraceFlags.SAMPLED, isRemote: true };
    this.#record(root, parent ? trace.setSpanContext(ROOT_CONTEXT, parent) : ROOT_CONTEXT);
  }

  async close(): Promise<void> {
    const timer = setTimeout(() => this.#closed.abort(), CLOSE_MS);
    await Promise.allSettled([this.#provider.shutdown(), ...this.#sending]);
    clearTimeout(timer);
  }

  #record({ name, start, end, failed, attributes, children }: OutgoingSpan, parent: Context): void {
    const tracer = this.#provider.getTracer('askbook');
    const span = tracer.startSpan(name, { startTime: start, attributes }, parent);
    for (const child of children) this.#record(child, trace.setSpan(parent, span));
    span.setStatus({ code: failed ? SpanStatusCode.ERROR : SpanStatusCode.OK }).end(end);
  }

  async #post(spans: ReadableSpan[]): Promise<void> {
    const { url, key } = this.collector;
    const dispatcher = await dispatcherFor(url, this.env);
    try {
      const { statusCode, body } = await undici.request(url, {
        method: 'POST',
        headers: {
          'content-type': 'application/x-protobuf',
          ...(key && { authorization: `Bearer ${key}` }),
        },
        body: ProtobufTraceSerializer.serializeRequest(spans),
        signal: timeLimit(SEND_MS, this.#closed.signal),
        dispatcher,
      });
      await body.dump();
      if (statusCode >= 300) throw new Error(`status ${statusCode}`);
    } finally {
      await dispatcher.destroy();
    }
  }
}

function reasonOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return typeof code === 'string' ? code : message;
}
