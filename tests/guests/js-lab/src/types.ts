import {
  Color,
  component,
  type Entity,
  event,
  type Events,
  field,
  type Position2D,
  Quat,
  type Query,
  record,
  Rect,
  resource,
  state,
  Timer,
  type Value,
  vec2,
  vec3,
  vec4,
} from "caffeine";

export const Slot = record("Slot", { count: field.u8(1), label: field.text(3), place: vec3() });

export const Sample = component("Sample", {
  flag: false,
  small: field.i8(),
  huge: field.u64(),
  byte: field.u8(),
  short: field.i16(),
  motto: field.text(9),
  word: field.u16(),
  int: field.i32(),
  count: field.u32(),
  long: field.i64(),
  tick: field.u53(),
  single: 0,
  precise: field.f64(),
  flat: vec2(),
  deep: vec3(),
  wide: vec4(),
  turn: Quat.IDENTITY,
  tint: Color.WHITE,
  box: new Rect(),
  timer: Timer.once(1),
  friend: field.entity(),
  mood: field.oneOf(["calm", "very_cross", "2d"]),
  best: Slot({ count: 2 }),
  grid: field.array(field.array(field.u16(), 2), 2),
  slots: field.list(Slot, 3),
});
export type Sample = Value<typeof Sample>;

export const Wild = component("Wild");
export const Score = resource("Score", { points: field.u32(), best: Slot });
export const Points = resource("lab.Score", { points: field.u32() }, { view: true });
export const Purse = resource("Purse", { coins: 0, place: vec2(), slots: field.list(Slot, 2) });
export const Ping = event("Ping", { strength: 0 });
export const diary = state("Diary", { days: 0 });

/** What the lab's system takes. */
export interface Bench {
  samples: Query<[Entity, Sample, Position2D | undefined]>;
  viewed: Query<[Entity, Sample, Position2D | undefined]>;
  places: Query<[Readonly<Position2D>]>;
  score: Readonly<Value<typeof Score>>;
  purse: Value<typeof Purse>;
  pings: Events<Value<typeof Ping>>;
}

/** A case may `yield`, to go on in the next tick. */
export type Cases = Record<string, (bench: Bench) => unknown>;
