// The types of fields. Each function takes the default. Whole numbers wrap round, as in a typed array.

import * as check from "../host/checks";
import type { Asset, Entity } from "../ids";
import { Field, type FieldLike } from "./field-base";
import * as kinds from "./kinds";
import type { FieldValue, Like } from "./types";

/** A whole number from 0 to 255. */
export const u8 = (initial = 0): Field<number> => new Field(kinds.u8, initial);
/** A whole number from 0 to 65,535. */
export const u16 = (initial = 0): Field<number> => new Field(kinds.u16, initial);
/** A whole number from 0 to 2³² − 1. */
export const u32 = (initial = 0): Field<number> => new Field(kinds.u32, initial);
/** A `u64` that is read as a number, and so is exact up to 2⁵³: a tick, say. */
export const u53 = (initial = 0): Field<number> => new Field(kinds.u53, initial);
/** A bigint from 0 to 2⁶⁴ − 1. */
export const u64 = (initial = 0n): Field<bigint> => new Field(kinds.u64, initial);
/** A signed number of 8 bits. */
export const i8 = (initial = 0): Field<number> => new Field(kinds.i8, initial);
/** A signed number of 16 bits. */
export const i16 = (initial = 0): Field<number> => new Field(kinds.i16, initial);
/** A signed number of 32 bits. */
export const i32 = (initial = 0): Field<number> => new Field(kinds.i32, initial);
/** A signed bigint of 64 bits. */
export const i64 = (initial = 0n): Field<bigint> => new Field(kinds.i64, initial);
/** A number with about 7 digits, as the engine's own mostly are. A bare number declares one too. */
export const f32 = (initial = 0): Field<number> => new Field(kinds.f32, initial);
/** A number with all of JavaScript's precision. */
export const f64 = (initial = 0): Field<number> => new Field(kinds.f64, initial);
/** An entity, which is `Entity.NONE` at first. */
export const entity = (): Field<Entity> => new Field(kinds.entity, 0n);
/** An asset, which is `Asset.NONE` at first. Where a value is made, a path does too. */
export const asset = (): Field<Asset> => new Field(kinds.asset, 0n);
/** A string of up to `capacity` bytes of UTF-8. What does not fit is left out. */
export const text = (capacity: number, initial = ""): Field<string> =>
  new Field(kinds.text(check.u32(capacity)), initial);

/** The field that a default declares, to go on with `renamedFrom`, `named` or `doc`. */
export function of<F extends FieldLike>(initial: F): Field<FieldValue<F>> {
  const parts = Field.parts(initial);
  return new Field(parts.kind, parts.initial, parts);
}

/** More about an enum. */
export interface EnumOptions<Case extends string> {
  /** The name of its type in what `caffeine types` writes. */
  title?: string;
  /** For each case that was renamed, what it was called. */
  renamedFrom?: Partial<Record<Case, string | readonly string[]>>;
}

/** One of up to 256 strings, and at first the first of them. Scenes write them as they are. */
export function oneOf<const Case extends string>(
  cases: readonly Case[],
  initial?: NoInfer<Case>,
  options: EnumOptions<NoInfer<Case>> = {},
): Field<Case> {
  const names = check.listOf(check.string)(cases);
  if (names.length === 0 || names.length > 256)
    throw new RangeError(`an enum has 1 to 256 cases, and this one has ${names.length}`);
  const { title = "", renamedFrom = {} } = check.keys(options, ["title", "renamedFrom"]);
  const earlier = new Map(Object.entries(check.keys(renamedFrom, names)));
  const json = {
    enum: { title, cases: names.map((name) => ({ name, renamed_from: [earlier.get(name) ?? []].flat() })) },
  };
  return new Field(kinds.enumeration(names, json), initial ?? names[0]);
}

/** An array of exactly `length` items. */
export function array<F extends FieldLike>(
  item: F,
  length: number,
  initial?: readonly Like<FieldValue<F>>[],
): Field<FieldValue<F>[]> {
  const parts = Field.parts(item);
  return new Field(
    kinds.sequence(parts.kind, check.u32(length), false),
    initial ?? Array.from({ length }, () => parts.initial),
  );
}

/** An array of up to `capacity` items. With more, handing it to the engine throws. */
export function list<F extends FieldLike>(
  item: F,
  capacity: number,
  initial: readonly Like<FieldValue<F>>[] = [],
): Field<FieldValue<F>[]> {
  return new Field(kinds.sequence(Field.parts(item).kind, check.u32(capacity), true), initial);
}
