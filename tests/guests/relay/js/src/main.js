// One runner of a relay that is swapped from language to language. Each lays the baton's fields out in another order.

import { arrayOf, component, field, onResume, onStart, query, resource, state, system, vec2, write } from "caffeine";

const RUNNER = "js";

const Baton = component("Baton", {
  grip: field.oneOf(["loose", "very_firm"]),
  splits: field.list(field.f64(), 4),
  engraving: field.text(16),
  ticks: field.u32(),
  owner: field.entity(),
  place: vec2(),
  serial: field.u64(),
});
const Board = resource("Board", { runners: field.text(64) });
const race = state("Race", { runners: arrayOf("") });

function sign() {
  race.runners.push(RUNNER);
  Board.set({ runners: race.runners.join(" ") });
}

onStart(sign);
onResume(sign);

system("carry", [query(write(Baton))], (batons) => {
  batons.forEach((baton) => {
    baton.ticks += 1;
    baton.place.add(vec2(0.5, -1));
  });
});
