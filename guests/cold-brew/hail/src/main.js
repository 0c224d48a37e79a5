// At each milestone of a streak, hail strikes the chilled enemies of Night Shift.

import { Color, Entity, Lifetime, Position2D, Sprite, Velocity2D } from "caffeine";
import { publish, query, spawn, system, vec2 } from "caffeine";
import { Chill } from "./frost.js";
import { Milestone } from "./streak.js";
import { Damage } from "./survivors.js";

/** To an enemy that is frozen through. */
const DAMAGE = 12;
/** So that a milestone costs no more in a large horde. */
const MOST = 40;
/** How long a stone shows, and how fast it falls. */
const SECONDS = 0.2;
const SPEED = 240;

system("strike", [Milestone, query(Entity, Chill, Position2D)], (milestones, chilled) => {
  if (milestones.length === 0) return;
  let struck = 0;
  chilled.forEach((target, chill, position) => {
    if (struck++ >= MOST) return;
    publish(Damage({ target, amount: Math.ceil(DAMAGE * chill.amount), weapon: "hail" }));
    spawn(
      Position2D({ x: position.x, y: position.y + SPEED * SECONDS }),
      Velocity2D({ y: -SPEED }),
      Sprite.solid(vec2(2, 7), new Color(0.85, 0.96, 1, 1), { layer: 3 }),
      Lifetime({ seconds: SECONDS }),
    );
  });
});
