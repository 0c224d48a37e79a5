// What TypeScript infers from a declaration.

import type { Asset } from "../ids";
import type { Color, ColorLike } from "../math/color";
import type { Vec2Like } from "../math/vec2";
import type { Vec3Like } from "../math/vec3";
import type { Vec4Like } from "../math/vec4";
import type { Field } from "./field-base";

declare const role: unique symbol;

/** Marks a value as made by a type with this role, so that a plain object cannot pass for it. */
export interface Made<R> {
  readonly [role]: R;
}

/** What may be given for a field. */
export type Like<T> = T extends Asset
  ? Asset | string
  : T extends bigint | number | string | boolean
    ? T
    : T extends Readonly<Color>
      ? ColorLike
      : T extends Made<unknown>
        ? Init<T>
        : T extends Vec4Like
          ? Vec4Like
          : T extends Vec3Like
            ? Vec3Like
            : T extends readonly (infer Item)[]
              ? readonly Like<Item>[]
              : T extends Vec2Like & { angle(): number }
                ? Vec2Like
                : Init<T>;

/** Any of the fields of a value. The others take their defaults. */
export type Init<V> = {
  readonly [K in keyof V as K extends string ? (V[K] extends (...values: never[]) => unknown ? never : K) : never]?:
    Like<V[K]> | undefined;
};

/** Calling it makes a value, as in `Health({ points: 3 })`. */
export interface Type<V, R> {
  (fields?: Init<V>): V;
  readonly role: R;
  /** The name that it was declared with. */
  readonly name: string;
}

/** A type that entities have. */
export interface ComponentType<V = Made<"component">> extends Type<V, "component"> {}

/** A type that is published and read. */
export interface EventType<V = Made<"event">> extends Type<V, "event"> {}

/** A type that is only a field of others. */
export interface RecordType<V = Made<"record">> extends Type<V, "record"> {}

/** A type of which a world has one value. */
export interface ResourceType<V = Made<"resource">> extends Type<V, "resource"> {
  /** A copy of the value, with the changes so far of a system that takes it with `write`. */
  get(): V;
  /** Replaces the value. Fields that are left out take their defaults. */
  set(value: Init<V>): void;
  /** Lets `change` work on the value. In a system that takes it with `write`, that is the same object. */
  update<R>(change: (value: V) => R): R;
}

/** Any type with this role. */
export interface AnyType<R> {
  (): unknown;
  readonly role: R;
}

/** The values of a type, as in `Value<typeof Health>`. */
export type Value<T extends AnyType<unknown>> = ReturnType<T>;

type Writable<T> = T extends { readonly x: number } | { readonly r: number } ? { -readonly [K in keyof T]: T[K] } : T;

/** The value of a field that is declared as `F`. */
export type FieldValue<F> =
  F extends Field<infer T>
    ? T
    : F extends AnyType<"record">
      ? ReturnType<F>
      : F extends number
        ? number
        : F extends boolean
          ? boolean
          : Writable<F>;

/** The values of a type that is declared with these fields. */
export type ValueOf<F, R> = { -readonly [K in keyof F]: FieldValue<F[K]> } & Made<R>;
