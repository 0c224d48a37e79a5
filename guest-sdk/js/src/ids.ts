import type { EntityMethods } from "./entity";

declare const brand: unique symbol;

/**
 * An entity's id. It is a bigint, so `===` compares it, it works as a key of a `Map`, and only `Entity.NONE` is falsy.
 */
export type Entity = bigint & EntityMethods;

/** As a term of a query, it gives each row's entity. */
export const Entity: { readonly NONE: Entity; readonly term: "entity" } = { NONE: 0n as Entity, term: "entity" };

/** A handle to a file of a package, the same in every run. Like an entity, it is a bigint. */
export type Asset = bigint & { readonly [brand]: "asset" };

/** `Asset.NONE` is no asset, and is falsy. */
export const Asset: { readonly NONE: Asset } = { NONE: 0n as Asset };
