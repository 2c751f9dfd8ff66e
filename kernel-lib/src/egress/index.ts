export type * from './boundary.js';
export { boundedReply } from './bounded-reply.js';
export { cacheFolder } from './cache-folder.js';
export { bindSql, type BindFault } from './cloud/bind.js';
export { OLLAMA_CONTEXT, ollamaRunsItself } from './cloud/chat-clients.js';
export {
  formSchema,
  joined,
  worded,
  type Cleared,
  type ClearedMessage,
  type FormField,
} from './cloud/cleared.js';
export type { ClearedQuestion, Disclosure, Masked } from './cloud/disclosure.js';
export { EndpointFault } from './cloud/endpoint-fault.js';
export { addressIn, barredBy, isDeclaredTrusted, type Endpoint } from './cloud/endpoint.js';
export { Placeholders } from './cloud/placeholders.js';
export type { IsPersonal } from './cloud/public-schema.js';
export { sendChat, type EndpointReply, type EndpointRequest } from './cloud/send-chat.js';
export { releasePrompt, type ReleasedMessage } from './destinations.js';
export { downloadHubFile } from './hub-download.js';
export { HubRefusal, listHubFiles, type HubFile } from './hub.js';
export { Ledger, type Receipt } from './ledger.js';
export { isLoopback, loopbackFetch } from './loopback.js';
export type { Letter } from './mail/send-mail.js';
export { MAIL_OCCASIONS, mailbox, mailSettings, recipients } from './mail/settings.js';
export { smtpServer } from './mail/smtp-server.js';
export { DECLARED_MODES, modeOf, type Mode } from './mode.js';
export { ollamaAddress, ollamaLocation } from './ollama-address.js';
export type * from './prompt.js';
export { keySetFetch } from './remote/key-set-fetch.js';
export { isServerAddress, serverAddress } from './remote/server-address.js';
export {
  ServerLink,
  type ServerEvent,
  type ServerReply,
  type ServerRequest,
} from './remote/server-link.js';
export {
  outermost,
  replaceSpans,
  type PersonalSpan,
  type TextSpan,
} from './scanner/personal-span.js';
export { createScanner, ownSecrets } from './scanner/scanner.js';
export type { SearchQuery } from './search/clean-query.js';
export { diagnoseSearch } from './search/diagnose-search.js';
export type { FindParaphrase } from './search/search-cache.js';
export { searchSettings } from './search/settings.js';
export { searchWeb, type Found } from './search/web-search.js';
export { LONGEST_TIMER_MS, timeLimit } from './time-limit.js';
export { findCollector } from './tracing/collector.js';
export type { OutgoingSpan, SpanSender, TraceIds } from './tracing/span-sender.js';
export { observe, openSpan, releaseSpan, runInSpan, type Span } from './tracing/span.js';

/** Loaded at first need: it brings the semantic compiler with it. */
export const loadDisclosure = async () => (await import('./cloud/disclosure.js')).Disclosure;
export const loadMailer = () => import('./mail/send-mail.js');
export const loadSpanSender = async () => (await import('./tracing/span-sender.js')).SpanSender;
export const loadPatterns = async () => (await import('./scanner/patterns.js')).findPatterns;
