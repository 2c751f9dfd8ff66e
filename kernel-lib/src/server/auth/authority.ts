import { createHmac } from 'node:crypto';
import { createRemoteJWKSet, customFetch, decodeJwt, errors, jwtVerify, SignJWT } from 'jose';
import pLimit from 'p-limit';
import { keySetFetch } from '../../egress/index.js';
import type { Policies } from '../../identity/index.js';
import { errorAnswer, logLine, type Host } from '../../session/index.js';
import { HttpProblem, tooMany } from '../http-problem.js';
import type { Caller } from '../service.js';
import type { Settings } from '../settings.js';

const OWN_ISSUER = 'askbook';
const POLICY_AGE_MS = 1000;
const MOST_WAITING_LOGINS = 100;

export function notLoggedIn(cause: string, remedy = 'Log in again.'): HttpProblem {
  return new HttpProblem(401, 'not-logged-in', cause, remedy, { 'www-authenticate': 'Bearer' });
}

/** Turns a password into a token, and a token into the user as the policies have them now. */
export class Authority {
  readonly #secret: Uint8Array | undefined;
  /** So that a token got with a demo password is worth nothing to a real server. */
  readonly #audience: string;
  readonly #outside;
  #read: { at: number; policies: Promise<Policies> } | undefined;
  #fault = '';
  readonly #logins = pLimit(1);

  constructor(
    private readonly host: Host,
    private readonly settings: Settings,
  ) {
    const { secret, demo, url, outside, env } = settings;
    this.#secret = secret === undefined ? undefined : Buffer.from(secret);
    this.#audience = demo ? 'askbook-demo' : (url?.href ?? 'askbook');
    this.#outside = outside && {
      ...outside,
      keys: createRemoteJWKSet(outside.keys, { [customFetch]: keySetFetch(env) }),
    };
  }

  /** A file with an error lets nobody in: the edit may have been meant to shut somebody out. */
  policies(): Promise<Policies> {
    const now = performance.now();
    if (this.#read && now - this.#read.at < POLICY_AGE_MS) return this.#read.policies;
    const policies = this.host.policies().catch((error: unknown) => {
      const { text } = errorAnswer(error);
      if (text !== this.#fault) this.settings.session.log?.(logLine('error', text));
      this.#fault = text;
      const remedy = 'Ask an administrator to run `askbook validate`.';
      throw new HttpProblem(503, 'bad-project', "The server's policies have an error.", remedy);
    });
    this.#read = { at: now, policies };
    return policies;
  }

  async logIn(user: string, password: string): Promise<Caller> {
    if (!this.#secret)
      throw notLoggedIn('This server takes no passwords.', 'Use a token from its issuer.');
    const policies = await this.policies();
    const principal = await this.#checkPassword(policies, user, password);
    if (!principal) throw notLoggedIn('The user name or the password is wrong.', 'Try again.');
    const expiresAt = Math.ceil(Date.now() / 1000 + this.settings.tokenMinutes * 60);
    const token = await new SignJWT({ pwd: this.#passwordStamp(policies, user) })
      .setProtectedHeader({ alg: 'HS256' })
      .setSubject(principal.user)
      .setIssuer(OWN_ISSUER)
      .setAudience(this.#audience)
      .setIssuedAt()
      .setExpirationTime(expiresAt)
      .sign(this.#secret);
    return { principal, token, expiresAt };
  }

  /** With `at`, the token's age is judged as of then. */
  async identify(token: string, at = new Date()): Promise<Caller> {
    const policies = await this.policies();
    const { claims, isOwn } = await this.#verify(token, at).catch((error: unknown) => {
      if (error instanceof errors.JWTExpired) throw notLoggedIn('The login has expired.');
      if (error instanceof errors.JOSEError && !isKeySetFault(error))
        throw notLoggedIn('The token is not valid for this server.');
      const cause = "The issuer's keys cannot be fetched.";
      throw new HttpProblem(503, 'connection-failed', cause, 'Try again later.');
    });
    const principal = isOwn
      ? policies.principal(claims.sub ?? '')
      : policies.principalFromClaims(claims);
    if (isOwn && claims.pwd !== this.#passwordStamp(policies, principal.user))
      throw notLoggedIn('The password has changed since this login.');
    return { principal, token, expiresAt: claims.exp ?? 0 };
  }

  /** Keyed, because whoever holds a token can read it. */
  #passwordStamp(policies: Policies, user: string): string {
    const keyed = createHmac('sha256', this.#secret ?? '');
    return keyed.update(policies.passwordMark(user)).digest('base64url').slice(0, 22);
  }

  async #verify(token: string, currentDate: Date) {
    const rules = { currentDate, requiredClaims: ['exp'] };
    if (this.#outside && decodeJwt(token).iss === this.#outside.issuer) {
      const { keys, issuer, audience } = this.#outside;
      const { payload } = await jwtVerify(token, keys, { ...rules, issuer, audience });
      return { claims: payload, isOwn: false };
    }
    if (!this.#secret) throw new errors.JWTInvalid();
    const own = { issuer: OWN_ISSUER, audience: this.#audience, algorithms: ['HS256'] };
    const { payload } = await jwtVerify(token, this.#secret, { ...rules, ...own });
    return { claims: payload, isOwn: true };
  }

  /** One at a time: a hash takes one of the four threads that DuckDB's queries need too. */
  async #checkPassword(policies: Policies, user: string, password: string) {
    if (this.#logins.activeCount + this.#logins.pendingCount >= MOST_WAITING_LOGINS)
      throw tooMany('Many people are logging in.', 5000);
    return this.#logins(() => policies.logIn(user, password, this.settings));
  }
}

const isKeySetFault = ({ code }: errors.JOSEError) =>
  ['ERR_JOSE_GENERIC', 'ERR_JWKS_TIMEOUT', 'ERR_JWKS_INVALID'].includes(code);
