// Nothing runs this. The type checker must find each mistake that is marked, and no other.

import { component, Entity, event, field, OnClick, onResume, optional, Position2D, publish, query, resource, single, spawn, Sprite, store, system, Time, write } from "caffeine";

const Health = component("Health", { points: field.u32(), mood: field.oneOf(["calm", "cross"]), speed: 1, friends: field.list(field.entity(), 2) });
const Score = resource("Score", { best: 0 });
const Hit = event("Hit", { target: field.entity() });

system("typed", [query(Entity, write(Health), optional(Position2D)), optional(single(Sprite)), write(Score), Time, Hit, OnClick], (rows, sprite, score, time, hits, clicks) => {
  rows.forEach((entity, health, position) => {
    health.speed = 2;
    health.friends.push(entity);
    // @ts-expect-error It may be missing.
    health.points = position.x;
    // @ts-expect-error It is no case.
    health.mood = "sad";
    // @ts-expect-error It is only read.
    if (position) position.x = 1;
  });
  score.best = (sprite?.[0].layer ?? 0) + (time.tick % 2) + store.session.get("best", 0);
  // @ts-expect-error It is only read.
  time.dt = 0;
  hits[0]?.target.update(Health, (health) => health.points--);
  clicks.on("Go");
  // @ts-expect-error A hit has no name.
  hits.on("Go");
});

onResume([Score], (score, reason) => {
  // @ts-expect-error It is no reason.
  if (reason === "fresh") console.log(score.best);
  // @ts-expect-error There is no such field.
  spawn(Health({ point: 1 }));
  // @ts-expect-error A plain object is no component.
  spawn({ x: 1, y: 2 });
  // @ts-expect-error A component is no event.
  publish(Health());
  // @ts-expect-error A number is no entity.
  publish(Hit({ target: 1n }));
  spawn(Sprite({ texture: "art/coin.png", tint: "#f00", scale: { x: 1, y: 2 }, source: { width: 3 } }));
});

// @ts-expect-error A component belongs in a query.
system("loose", [Health], () => {});
