import { expected, string } from "../host/checks";
import { Color } from "../math/color";
import { Quat } from "../math/quat";
import { Rect } from "../math/rect";
import { Vec2 } from "../math/vec2";
import { Vec3 } from "../math/vec3";
import { Vec4 } from "../math/vec4";
import { Timer } from "../timer";
import * as kinds from "./kinds";
import { LAYOUT, Layout, type Member } from "./layout";
import type { AnyType, Made } from "./types";

/**
 * What declares a field: one from `field`, a record type, or a default whose type is plain to see. A number is an
 * `f32`.
 */
export type FieldLike =
  | Field<unknown>
  | AnyType<"record">
  | Made<unknown>
  | number
  | boolean
  | Readonly<Vec2 | Vec3 | Vec4 | Quat | Color | Rect | Timer>;

type Parts = Omit<Member, "key">;

/** A field's type and default. */
export class Field<T> {
  /** For inference alone. */
  declare readonly value: T;
  readonly #parts: Parts;

  /** @internal */
  constructor(kind: kinds.Kind, initial: unknown, more: Partial<Parts> = {}) {
    this.#parts = { name: "", renamedFrom: [], doc: "", ...more, kind, initial: kind.take(initial) };
  }

  /** Keeps the values that it had under earlier names, through a swap and in saved games. */
  renamedFrom(...names: string[]): Field<T> {
    return this.#with({ renamedFrom: names.map(string) });
  }

  /** Gives it a name for scenes and other guests, in place of its property's in snake case. */
  named(name: string): Field<T> {
    return this.#with({ name: string(name) });
  }

  /** Describes it, for `caffeine types`. */
  doc(doc: string): Field<T> {
    return this.#with({ doc: string(doc) });
  }

  #with(more: Partial<Parts>): Field<T> {
    return new Field(this.#parts.kind, this.#parts.initial, { ...this.#parts, ...more });
  }

  /** @internal */
  static parts(declared: unknown): Parts {
    return (declared instanceof Field ? declared : infer(declared)).#parts;
  }
}

function builtIn(
  title: string,
  prototype: object,
  fields: Record<string, number | boolean>,
  numbers: kinds.Kind,
): Layout {
  const members = Object.entries(fields).map(([key, initial]) => {
    return { key, name: key, kind: initial === false ? kinds.bool : numbers, initial, renamedFrom: [], doc: "" };
  });
  return new Layout(title, "record", members, "", prototype);
}

builtIn("Rect", Rect.prototype, { x: 0, y: 0, width: 0, height: 0 }, kinds.f32);
builtIn("Timer", Timer.prototype, { duration: 0, elapsed: 0, repeating: false, running: false }, kinds.f64);

const CLASSES = [
  [Vec2, kinds.vec2],
  [Vec3, kinds.vec3],
  [Vec4, kinds.vec4],
  [Quat, kinds.quat],
  [Color, kinds.color],
] as const;

function infer(value: unknown): Field<unknown> {
  if (typeof value === "number") return new Field(kinds.f32, value);
  if (typeof value === "boolean") return new Field(kinds.bool, value);
  const layout = (value as { [LAYOUT]?: Layout } | undefined)?.[LAYOUT];
  if (layout) return new Field(layout, typeof value === "function" ? {} : value);
  const kind = CLASSES.find(([Class]) => value instanceof Class)?.[1];
  if (kind) return new Field(kind, value);
  if (typeof value === "string") throw new TypeError("a text needs a capacity in bytes, as in field.text(32)");
  if (Array.isArray(value))
    throw new TypeError("an array needs a type and a capacity, as in field.list(field.u32(), 8)");
  if (typeof value === "bigint")
    throw new TypeError("a bigint may be field.entity(), field.asset(), field.u64() or field.i64()");
  return expected("a field, such as field.u32(), a number, a vector or a record", value);
}
