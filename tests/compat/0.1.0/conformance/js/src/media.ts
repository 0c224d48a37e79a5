// Files, sound, models, drawing, widgets, options and mods.

import { AnimationMachine, Animator, Color, Name, SkeletalAnimator, Sprite, Vec2, Vec3 } from "caffeine";
import {
  animation,
  assets,
  audio,
  camera,
  dataFile,
  draw,
  game,
  input,
  log,
  models,
  mods,
  named,
  profiler,
  scenes,
  spawn,
  store,
  text,
  ui,
  vec2,
} from "caffeine";
import { note, throws } from "./notes";

const rules = dataFile("data/rules.json", ({ lives, bonus }) => {
  if (!Number.isInteger(lives) || lives < 0) throw new TypeError("`lives` is no whole number");
  return { lives: Number(lives), bonus: scenes.checkPrefab(bonus) };
});

export function files(): void {
  const [coin, missing] = [assets.loadNow("coin.png"), assets.loadNow("missing.png")];
  const size = assets.imageSize(coin)!;
  note("assets.coin", assets.status(coin) === "loaded", assets.progress(coin), `${size.x} ${size.y}`);
  note("assets.kind", assets.path(coin), assets.kind(assets.load("coin.png")) === "image");
  note("assets.missing", assets.status(missing) === "failed", assets.problem(missing) !== undefined);
  assets.retain(coin);
  assets.release(coin);
  assets.unload(missing);
  assets.collect();
  note("assets.stats", `${assets.stats().budgetBytes}`);
  note("assets.files", assets.list("data").join("+"), assets.readText("data/motto.txt"));
  // The mod `kinder` changes the lives, and `breaker` is left out.
  note("assets.rules", `${rules.get().lives}`, rules.get().bonus);

  const { session } = store;
  session.set("a/one", 1);
  session.set("a/two", 2);
  session.delete("a/one");
  note("store", session.keys("a/").join("+"), `${session.get("a/two", 0)}`, session.get("a/one") === undefined);
}

export function sounds(): void {
  const voice = audio.play("beep.wav").volume(0.5).pan(-0.5).pitch(2).looped().priority(3).realTime(false);
  voice.linger().at(vec2(10, 0), 50, 400).atMostEvery(0.1).fadeIn(0.1).seek(0.25).pause();
  note("audio.voice", voice.isPaused(), voice.time(), audio.duration("beep.wav"));
  voice.stop();
  audio.stopAll();
  const music = audio.playMusic("beep.wav");
  note("audio.music", audio.music()?.id === music.id);
  audio.stopMusic();
  audio.setVolume("music", 0.25);
  audio.setPaused(true);
}

export function rigs(): void {
  const [rig, model] = [named("Rig"), assets.loadNow("rig.gltf")];
  const [bones, hand] = [models.bones(model), models.findBone(model, "hand")!];
  note("models.bones", `${bones.length}`, bones[1]?.name, `${bones[1]?.parent} ${hand}`);
  note("models.hand", models.boneTransform(rig, hand).transformPoint(Vec3.X));
  const { min, max } = models.bounds(model)!;
  note("models.bounds", min, max, models.morphTargets(model).join("+"));
  const [clip] = animation.clips(model);
  note("animation.clips", clip?.name, clip?.seconds);
  rig.insert(SkeletalAnimator, AnimationMachine.load(animation.define("arm", { states: { reach: {} } })));
}

export function drawing(): void {
  profiler.scope("drawing", () => {
    console.log("drawing %d things", 3);
    log.category("art").warn("%d crooked", 1);
    draw.line(Vec2.ZERO, vec2(50, 50), Color.WHITE);
    draw.text(vec2(0, -40), "Ça va", Color.WHITE);
    draw.colliders();
  });
  note("text", text.measure("Ça va", { size: 20 }));
  note("camera.flat", camera.worldToScreen(vec2(10, 20)), camera.screenToWorld(Vec2.ZERO));
  const ray = camera.ray(vec2(320, 180));
  note("camera.deep", ray.origin, ray.direction, camera.project(ray.at(4)));
}

export function widgets(): void {
  const button = ui.button("Go").spawn();
  ui.focus(button);
  ui.reveal(button);
}

export function controls(): void {
  input.bindAction("Wave", ["Q", "PadNorth"]);
  input.bindAxis("Lean", ["-J", "+L"]);
  note(
    "input.refused",
    throws(() => input.bindAction("Wave", ["NoSuchKey"])),
  );
  input.setRelativeMouse(false);
  game.setFullscreen(true);
}

export function sheet(): void {
  const spin = animation.defineSheet("spin", "coin.png", [
    [0, 0, 8, 8],
    [4, 6, 10, 12],
  ]);
  spawn(Name({ value: "Spinner" }), Animator({ sheet: spin, clip: "1" }));
}

/** What the calls of two ticks ago have led to. */
export function later(): void {
  const button = named("Go");
  note("ui", ui.focused() === button, ui.hovered() === undefined, ui.rect(button)?.size());
  note("audio.later", audio.volume("music"), audio.isPaused(), audio.music() === undefined);
  const { texture, source } = named("Spinner").get(Sprite)!;
  note("animation.sheet", texture === assets.load("coin.png"), source.min(), source.size());
  const [actions, axes] = [input.actions(), input.axes()];
  note("input.names", actions[0], actions.slice(-2).join("+"), axes[0], axes.at(-1));
  note("input.bound", input.actionBindings("Wave").join("+"), `${input.axisBindings("Lean").length}`);
  note("game.fullscreen", game.isFullscreen());
  game.saveOptions();
  input.resetBindings();
}

export function modMenu(): void {
  const all = mods.list();
  const { name, version, description, status } = all[0]!;
  note("mods", `${all.length}`, name, version, description, status === "on");
  mods.setEnabledHere("kinder", true);
  mods.setEnabled("breaker", false);
  mods.refresh();
}
