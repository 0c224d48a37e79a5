// Calls every function of the WIT, and notes what it was told.

import { arrayOf, assets, game, inScenes, log, mods, onResume, onStart, scenes, state, system, time } from "caffeine";
import * as media from "./media";
import { note, spawnAll, throws } from "./notes";
import * as tour from "./tour";
import * as world from "./world";

const progress = state("Progress", { step: 0, words: arrayOf("") });

tour.add();
inScenes("scenes/main.json", () => {
  onStart(() => note("main.argument", `${scenes.argument(0)}`));
  onResume((reason) => note("main.resumed", `${progress.step}`, progress.words.join("+"), reason === "swapped"));
  system({ name: "script", priority: 70, always: true }, script);
  world.add();
});

function script(): void {
  progress.step += 1;
  if (progress.step === 1) {
    world.entities();
    world.hierarchy();
    world.events();
    media.files();
    media.sounds();
    media.widgets();
    media.controls();
    media.sheet();
  } else if (progress.step === 3) {
    world.bodies();
    world.cells();
    world.dice();
    media.rigs();
    media.drawing();
    media.later();
    progress.words = ["kept", "über"];
    game.swap("main", "main.wasm");
  } else if (progress.step === 8) {
    media.modMenu();
  } else if (progress.step === 12) {
    note("mods.after", mods.isEnabled("kinder"), mods.isEnabled("breaker"));
    note("time", `${time().tick}`, time().dt, time().scale);
    spawnAll();
    game.quit();
  } else if (progress.step >= 14) {
    throw new Error("the game has quit");
  }
  // The test gives this file to the game for a second run, which is to end in a fault.
  log.mark("the last check");
  if (!throws(() => assets.read("fail.txt"))) throw new Error("told to fail");
}
