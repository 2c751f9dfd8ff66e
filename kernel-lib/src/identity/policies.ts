import { AskbookError } from '../protocol/index.js';
import { matchesHash, matchesText } from './passwords.js';
import type { PolicyData } from './policy-schema.js';
import { Principal } from './principal.js';
import { policyError, Role, type Locate } from './role.js';

type Claims = Readonly<Record<string, unknown>>;

function refusal(cause: string): AskbookError {
  return new AskbookError('not-permitted', cause, 'Ask an administrator for access.');
}

/** A project's roles and users. Whatever it does not grant is refused. */
export class Policies {
  readonly roles: ReadonlyMap<string, Role>;
  readonly #users: ReadonlyMap<string, PolicyData['users'][string]>;
  readonly #claims: PolicyData['claims'];

  constructor(data: PolicyData, locate: Locate) {
    this.roles = new Map(
      Object.entries(data.roles).map(([name, role]) => [
        name,
        new Role(name, role, (path) => locate(['roles', name, ...path])),
      ]),
    );
    this.#users = new Map(Object.entries(data.users));
    this.#claims = data.claims;
    for (const [name, user] of this.#users) {
      const role = this.roles.get(user.role);
      if (!role) {
        const remedy = `Use one of: ${[...this.roles.keys()].join(', ')}.`;
        throw policyError(
          locate(['users', name, 'role']),
          `No role is named ${user.role}.`,
          remedy,
        );
      }
      const missing = role.attributes.find((key) => !Object.hasOwn(user.attributes, key));
      if (missing === undefined) continue;
      const cause = `${name} has no attribute ${missing}, which the role ${role.name} filters rows by.`;
      throw policyError(locate(['users', name]), cause, `Add attributes: { ${missing}: … }.`);
    }
  }

  get users(): string[] {
    return [...this.#users.keys()];
  }

  /** Throws a `not-permitted` error for an unknown user. */
  principal(name: string): Principal {
    const user = this.#users.get(name);
    const role = user && this.roles.get(user.role);
    if (!role) throw refusal(`The project's policies have no user ${name}.`);
    const attributes = Object.entries(user.attributes).map(
      ([key, it]) => [key, texts(it)] as const,
    );
    return new Principal(`user:${name}`, name, role, Object.fromEntries(attributes));
  }

  /** From the claims of a token whose signature, issuer, audience and age are already checked. */
  principalFromClaims(claims: Claims): Principal {
    const named = this.#claims;
    if (!named) throw refusal("The project's policies accept no outside issuer.");
    const [user, another] = texts(claimAt(claims, named.user));
    if (user === undefined || another) throw refusal(`The token has no single ${named.user}.`);
    if (named.role === undefined) return this.principal(user);

    const held = new Set(texts(claimAt(claims, named.role)));
    const [role, rival] = [...this.roles.values()].filter(({ name }) => held.has(name));
    if (!role) throw refusal(`The token gives ${user} none of the project's roles.`);
    if (rival) throw refusal(`The token gives ${user} two roles, ${role.name} and ${rival.name}.`);
    const attributes = Object.entries(named.attributes).map(
      ([key, claim]) => [key, texts(claimAt(claims, claim))] as const,
    );
    const id = `issuer:${JSON.stringify([claims.iss, user])}`;
    return new Principal(id, user, role, Object.fromEntries(attributes));
  }

  /** Undefined for a wrong name or password alike. A demo password counts only with `demo`. */
  async logIn(name: string, password: string, { demo = false } = {}) {
    const { passwordHash, demoPassword } = this.#users.get(name) ?? {};
    const isDemo = demo && demoPassword !== undefined && matchesText(password, demoPassword);
    return isDemo || (await matchesHash(password, passwordHash)) ? this.principal(name) : undefined;
  }

  /** Changes when the user's password does. It is as secret as the file. */
  passwordMark(name: string): string {
    const { passwordHash, demoPassword } = this.#users.get(name) ?? {};
    return JSON.stringify([name, passwordHash, demoPassword]);
  }

  /** One principal for each role and set of attributes that the file spells out. */
  audiences(): Principal[] {
    const plain = [...this.roles.values()]
      .filter(({ attributes }) => attributes.length === 0)
      .map((role) => new Principal(`role:${role.name}`, role.name, role, {}));
    const all = [...plain, ...this.users.map((name) => this.principal(name))];
    return [...new Map(all.map((principal) => [principal.viewKey, principal])).values()];
  }
}

/** A claim by its whole name, which may be a URL, or else by a path such as `realm_access.roles`. */
function claimAt(claims: Claims, name: string): unknown {
  const own = (value: unknown, key: string) =>
    value && typeof value === 'object' && Object.hasOwn(value, key)
      ? (value as Claims)[key]
      : undefined;
  return own(claims, name) ?? name.split('.').reduce(own, claims);
}

function texts(value: unknown): string[] {
  return [value]
    .flat()
    .filter((it) => typeof it === 'string' || typeof it === 'number')
    .map(String)
    .filter((text) => text !== '' && !text.includes('\0'));
}
