// The second version, whose types and state have gained, lost and renamed things.

import { arrayOf, component, Entity, field, mapOf, named, onResume, setOf, state, system, vec2, Voice } from "caffeine";

class Pet {
  tailLength = 1;
  tricks = ["sit"];

  describe() {
    return `${this.tailLength} ${this.tricks}`;
  }
}

const Champion = component(
  "Champion",
  {
    health: field.u32().renamedFrom("hitPoints"),
    mood: field.oneOf(["angry", "calm"], "calm", { renamedFrom: { angry: "cross" } }),
    speed: 1.5,
  },
  { renamedFrom: "Hero" },
);
const purse = state(
  "Purse",
  {
    gold: 0,
    added: "new",
    trail: arrayOf(vec2()),
    pets: arrayOf(new Pet()),
    seen: mapOf(Entity.NONE, { times: 0, liked: true }),
    keys: setOf(""),
    voice: new Voice(),
    loose: [],
  },
  { renamedFrom: "Bag", fieldsRenamedFrom: { gold: "goldCoins" } },
);
state("Clash", { value: 0 });

onResume((reason) => {
  const { gold, added, trail, keys, voice, loose } = purse;
  console.log(reason, named("Hero").get(Champion));
  console.log(
    { gold, added, trail, keys, voice },
    "dropped" in purse,
    purse.pets[0]?.describe(),
    purse.seen.get(named("Hero")),
  );
  console.log(loose);
});
system("answer", () => {});
