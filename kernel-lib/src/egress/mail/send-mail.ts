import { Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTransport, type NodemailerError } from 'nodemailer';
import { AskbookError } from '../../protocol/index.js';
import type { Receipt } from '../ledger.js';
import type { Mailbox } from './settings.js';
import type { SmtpServer } from './smtp-server.js';

export interface Letter {
  readonly from: Mailbox;
  readonly to: readonly Mailbox[];
  readonly subject: string;
  readonly text: string;
  readonly html: string;
  /** One with a `cid` is a picture in the HTML. */
  readonly attachments: readonly {
    readonly filename: string;
    readonly content: string | Buffer;
    readonly cid?: string;
  }[];
}

export interface MailOptions {
  readonly receipt: Receipt;
  readonly signal?: AbortSignal;
  /** How long to wait before each further try. */
  readonly pausesMs?: readonly number[];
}

const TIMEOUTS = { connectionTimeout: 20_000, greetingTimeout: 20_000, socketTimeout: 60_000 };

/** The message as it goes over the wire, which is also what an .eml file holds. */
export async function composeMail(letter: Letter): Promise<Buffer> {
  const composer = createTransport({ streamTransport: true, newline: 'windows' });
  const { message } = await composer.sendMail({
    ...letter,
    to: [...letter.to],
    attachments: [...letter.attachments],
    subject: letter.subject.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' '),
    headers: { 'Auto-Submitted': 'auto-generated' },
    disableFileAccess: true,
    disableUrlAccess: true,
  });
  return Buffer.isBuffer(message) ? message : buffer(message);
}

/** Throws unless the server has taken it for every recipient. Nobody is sent it twice. */
export async function sendMail(letter: Letter, server: SmtpServer, sending: MailOptions) {
  const { receipt, signal, pausesMs = [2000, 10_000] } = sending;
  const raw = await composeMail(letter);
  const everyone = letter.to.map(({ address }) => address);
  const files = letter.attachments.map(({ filename }) => filename).join(', ');
  receipt.record({
    to: `mail server ${server.host}`,
    text: `To: ${everyone.join(', ')}\nSubject: ${letter.subject}\nAttached: ${files}\n\n${letter.text}`,
  });
  let waiting = everyone;
  for (let tries = 1; ; tries++) {
    const envelope = { from: letter.from.address, to: waiting };
    const faults = await deliver({ raw, envelope }, server, signal);
    const [fault] = faults;
    if (!fault) return;
    if (faults.every(({ recipient }) => recipient))
      waiting = faults.map(({ recipient }) => recipient ?? '');
    const pause = pausesMs[tries - 1];
    if (pause === undefined || !faults.some(mayPass)) {
      const whom = waiting.length < everyone.length ? ` to ${waiting.join(', ')}` : '';
      const after = tries > 1 ? ` in ${tries} tries` : '';
      const cause = `The mail was not sent${whom}${after}. ${server.host}:${server.port}: ${fault.message.trim()}.`;
      throw new AskbookError('mail-failed', cause, remedyFor(fault), { cause: fault });
    }
    await sleep(pause, undefined, { signal });
  }
}

async function deliver(
  message: { raw: Buffer; envelope: { from: string; to: string[] } },
  server: SmtpServer,
  signal: AbortSignal | undefined,
): Promise<NodemailerError[]> {
  signal?.throwIfAborted();
  // nodemailer takes no signal, but ends when its socket does.
  const socket = new Socket({ signal });
  try {
    const sent = await createTransport({ ...server, ...TIMEOUTS, socket }).sendMail(message);
    return sent.rejectedErrors ?? [];
  } catch (error) {
    signal?.throwIfAborted();
    return [error as NodemailerError];
  } finally {
    socket.destroy();
  }
}

const isAboutTls = ({ code, message }: NodemailerError) =>
  code === 'ETLS' || /certificate|SSL routines/i.test(message);

function mayPass(fault: NodemailerError): boolean {
  return fault.responseCode
    ? fault.responseCode < 500
    : !isAboutTls(fault) && fault.code !== 'EAUTH';
}

function remedyFor(fault: NodemailerError): string {
  if (fault.code === 'EAUTH' || fault.responseCode === 530)
    return 'Check SMTP_USER and SMTP_PASSWORD.';
  if (isAboutTls(fault))
    return 'Mail goes only over verified TLS: use smtp:// for STARTTLS and smtps:// for port 465, and name a private authority in NODE_EXTRA_CA_CERTS.';
  return fault.code === 'EENVELOPE'
    ? 'Check the sender and the recipients.'
    : 'Check SMTP_URL, and that the server is up.';
}
