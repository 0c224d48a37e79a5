// Types, entities, queries, events, physics, tiles and chance.

import { Color, Enemy, Entity, MapObject, Name, Parent, Position2D, Quat, Vec2 } from "caffeine";
import { component, event, field, optional, query, record, resource, system, vec2, vec3, vec4, write } from "caffeine";
import { entityCount, find, named, physics, publish, random, scenes, spawn, spawnPrefab, tiles } from "caffeine";
import { note, throws } from "./notes";

const Slot = record("Slot", { count: field.u8(1), weight: 0.25 });

/** Every type of field. */
const Sample = component("Sample", {
  flag: false,
  small: field.i8(),
  byte: field.u8(),
  short: field.i16(),
  word: field.u16(),
  int: field.i32(),
  count: field.u32(),
  long: field.i64(),
  huge: field.u64(),
  single: 0,
  precise: field.f64(),
  flat: vec2(),
  deep: vec3(),
  wide: vec4(),
  turn: Quat.IDENTITY,
  tint: Color.TRANSPARENT,
  friend: field.entity(),
  picture: field.asset(),
  mood: field.oneOf(["calm", "very_cross"]),
  motto: field.text(16),
  best: Slot,
  trio: field.array(field.u16(), 3),
  slots: field.list(Slot, 4),
});

const Mote = component("Mote", { speed: 2, age: field.u32() });
const Heavy = component("Heavy", { mass: 0 });
const Height = component("Position2D", { y: 0 }, { view: true });
const Totals = resource("Totals", { heard: field.list(field.i32(), 8), light: field.u32() });
const Ping = event("Ping", { strength: field.i32() });

export function add(): void {
  system(
    "drift",
    [query(write(Height), Mote, optional(Heavy)), query(Entity).with(Mote).without(Heavy), write(Totals)],
    (motes, light, totals) => {
      motes.forEach((height, mote, heavy) => (height.y += mote.speed - (heavy?.mass ?? 0)));
      light.forEach((entity) => (totals.light += Number(entity.isAlive())));
    },
  );
  system({ name: "age", parallel: true }, [query(write(Mote))], (motes) => motes.forEach((mote) => mote.age++));
  // It hears the first pings, and none after them.
  system({ name: "listen", after: "muffle" }, [Ping, write(Totals)], (pings, totals) => {
    for (const ping of pings) totals.heard.push(ping.strength);
    if (pings.length > 0) pings.unsubscribe();
  });
  system({ name: "muffle", before: "drift" }, [Ping], (pings) => {
    pings.intercept((ping, cancel) => {
      if (ping.strength === 2) cancel();
      else ping.strength *= 10;
    });
  });
}

export function events(): void {
  publish(Ping({ strength: 1 }));
  publish(Ping({ strength: 2 }));
  publish(Ping({ strength: 3 }), 5);
}

export function entities(): void {
  note("entities.count", `${entityCount()}`, find("Nobody") === undefined);
  const old = named("Sample").get(Sample)!;
  note("sample", `${old.small}`, old.motto, old.mood === "very_cross", old.friend === named("Wall"));
  note("sample.slots", `${old.slots.length} ${old.slots[1]?.count}`, old.slots[0]?.weight, old.best.weight);
  const copy = Sample({
    ...old,
    flag: true,
    byte: 255,
    short: -300,
    word: 60_000,
    int: -2_000_000_000,
    count: 4_000_000_000,
    long: -(1n << 62n) - 1n,
    huge: (1n << 64n) - 1n,
    single: 0.1,
    precise: 0.1,
    flat: vec2(1, 2).plus(vec2(3, 4).times(2)),
    deep: vec3(1, 0, 0).cross(vec3(0, 2, 0)),
    wide: vec4(1, 2, 3, 4),
    turn: new Quat(0, 1, 0, 0),
    tint: new Color(1, 0.5, 0.25, 0.75),
    motto: "a motto that is too long",
    best: { count: 9, weight: 2 },
    trio: [1, 2, 3],
  });
  spawn(Name.of("Copy"), copy);

  const first = spawn(Name.of("First"), Position2D({ x: 1 }), Mote);
  const second = spawn(Name.of("Second"), Position2D({ x: 2 }), Mote({ speed: 4, age: 10 }), Enemy);
  second.insert(Heavy({ mass: 0.5 }));
  second.remove(Enemy);
  note("entities.set", first.set(Position2D({ x: -1, y: 8 })), first.set(Heavy({ mass: 1 })));
  note("entities.has", second.has(Heavy), second.has(Enemy), first.get(Heavy) === undefined);
  const doomed = spawn(Position2D);
  doomed.despawn();
  note("entities.alive", first.isAlive(), doomed.isAlive());
  spawnPrefab("spark.json", vec2(5, 6));
  scenes.setTimeScale(0.5);
}

export function hierarchy(): void {
  const top = spawn(Name.of("Top"), Position2D({ x: 10, y: 20 }));
  const child = spawn(Name.of("Child"), Position2D({ x: 1, y: 2 }), Parent.of(top));
  const guest = spawn(Name.of("Guest"), Position2D(vec2(15)));
  guest.setParentInPlace(top);
  note(
    "hierarchy",
    child.parent() === top,
    `${top.children().length}`,
    throws(() => top.setParent(child)),
  );
  note("hierarchy.places", child.worldTransform().position(), guest.position());
}

export function bodies(): void {
  const from = vec2(400, 300);
  const hit = physics.raycast(from, vec2(1, 0), 500)!;
  note("physics.ray", hit.entity === named("Wall"), hit.point, hit.normal, hit.distance);
  note("physics.miss", physics.raycast(from, vec2(0, 1), 500) === undefined);
  note(
    "physics.overlaps",
    `${physics.overlapCircle(from, 95).length} ${physics.overlapBox(from, vec2(400, 2)).length}`,
  );
  const near = physics.nearest(vec2(570, 300), 100)!;
  note("physics.nearest", near.entity === named("Ball"), near.position, near.distance);
  physics.setGravity(vec2(0, -50));
  publish(Ping({ strength: 4 }));
}

export function cells(): void {
  const map = tiles.map(named("Level"));
  const [info, ground, rock] = [map.info(), map.layer("Ground"), map.tile("rock")];
  note("tiles.map", info.cellSize, `${info.layers.length}`, String(info.properties["par"]));
  const tile = map.tileInfo(rock)!;
  note("tiles.tile", `${rock}`, tile.class, String(tile.properties["hardness"]));
  ground.set(Vec2.ZERO, rock);
  note(
    "tiles.cells",
    `${ground.get(vec2(1, 1))}`,
    ground.read(Vec2.ZERO, vec2(3, 1)).join("+"),
    ground.centerOf(vec2(1, 1)),
  );
  const door = named("Door").get(MapObject)!.info()!;
  note("tiles.object", door.name, door.layer, door.shape);
}

export function dice(): void {
  note("random", random.bits(), `${random.int(1, 6)} ${random.int(-1000, 1000)}`, random.float());
}
