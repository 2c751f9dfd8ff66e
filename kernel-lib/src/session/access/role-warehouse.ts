import { randomBytes } from 'node:crypto';
import { roleCatalog, type GuardedQuery, type RoleCatalog } from '../../guard/index.js';
import type { Principal } from '../../identity/index.js';
import type { Catalog, Table } from '../../protocol/index.js';
import { checkBindable, type Warehouse } from '../../warehouse/index.js';

export const newResultPrefix = () => `r${randomBytes(6).toString('hex')}_`;

interface RoleWarehouseOptions {
  readonly resultPrefix: string;
  /** True when others use the warehouse too, so that closing must leave it open. */
  readonly isShared: boolean;
  readonly isOwnLogin: boolean;
}

/** A warehouse as one principal sees it. The guard finds the role's limits on its catalog. */
export class RoleWarehouse implements Warehouse {
  readonly #warehouse: Warehouse;
  readonly #bound = new Set<string>();
  #known: { stored: Catalog; visible: RoleCatalog } | undefined;

  constructor(
    warehouse: Warehouse,
    private readonly principal: Principal,
    private readonly options: RoleWarehouseOptions,
  ) {
    this.#warehouse = warehouse;
  }

  get label(): string {
    return this.#warehouse.label;
  }

  async catalog(options?: { readonly refresh?: boolean }): Promise<RoleCatalog> {
    const stored = await this.#warehouse.catalog(options);
    if (this.#known?.stored !== stored) {
      const { role, grants, isLimited } = this.principal;
      const reader = { ...this.options, role, grants: isLimited ? grants : undefined };
      this.#known = { stored, visible: roleCatalog(stored, reader) };
    }
    return this.#known.visible;
  }

  run(query: GuardedQuery, signal?: AbortSignal): Promise<Table> {
    return this.#warehouse.run(query, signal);
  }

  explain(query: GuardedQuery, signal?: AbortSignal): Promise<void> {
    return this.#warehouse.explain(query, signal);
  }

  async bindResult(name: string, table: Table): Promise<void> {
    checkBindable(name, table, await this.catalog());
    await this.#warehouse.bindResult(this.options.resultPrefix + name, table);
    this.#bound.add(name);
  }

  async unbindResult(name: string): Promise<void> {
    this.#bound.delete(name);
    await this.#warehouse.unbindResult(this.options.resultPrefix + name);
  }

  diagnose() {
    return this.#warehouse.diagnose();
  }

  async close(): Promise<void> {
    if (!this.options.isShared) return this.#warehouse.close();
    for (const name of [...this.#bound]) await this.unbindResult(name);
  }
}
