// The way to the main scene: `start`, `side` twice above it, a saved game, `middle` behind a `curtain`, and `main`.

import {
  type Events,
  inScenes,
  input,
  onFirstTick,
  onResume,
  OnSaved,
  OnSceneReturned,
  onStart,
  onStop,
  saves,
  scenes,
  state,
  system,
  vec2,
} from "caffeine";
import { note } from "./notes";

const diary = state("Diary", { ticks: 0, returned: "" });

export function add(): void {
  inScenes("scenes/start.json", () => {
    onStart(() => {
      scenes.preload("scenes/side.json");
      scenes.preloadNow("scenes/middle.json");
    });
    onFirstTick("controls", controls);
    system("leave", [OnSceneReturned, OnSaved], leave);
    onResume((reason) => note("start.resumed", diary.returned, reason === "loaded"));
  });
  inScenes("scenes/side.json", () => {
    system("side", side);
    onStop(() => note("side.stopped", scenes.current()));
  });
  inScenes("scenes/curtain.json", () => system("curtain", curtain));
  inScenes("scenes/middle.json", () => system("middle", middle));
}

function controls(): void {
  const [jump, key] = [input.action("Jump"), input.button("D")];
  note("input.buttons", jump.pressed, jump.justPressed, jump.justReleased, key.pressed);
  note("input.axis", input.axis("MoveX"), input.axisDelta("MoveX"), input.movement());
  note("input.first", input.firstPressed());
  note("input.mouse", input.mousePosition(), input.mouseDelta(), input.mouseWheel());
  note("input.pads", `${input.pads().length}`, input.deviceInUse() === "gamepad");
}

function leave(returns: Events<OnSceneReturned>, saved: Events<OnSaved>): void {
  diary.ticks += 1;
  if (diary.ticks === 3) {
    const path = "scenes/middle.json";
    note("scenes.preloaded", scenes.status(path) === "loaded", scenes.progress(path));
    scenes.dropPreload(path);
    scenes
      .pushOver("scenes/side.json", { word: "hello", count: -3, place: vec2(1.5, -2) })
      .slide(0.05, "left")
      .blocking();
  }
  for (const back of returns) {
    diary.returned = back.value("");
    saves.save("one", diary.returned);
  }
  for (const event of saved) {
    if (event.slot === "two") {
      note("saves.slots", saves.slots().join("+"));
      saves.delete("two");
      scenes.switch("scenes/middle.json").drivenBy("scenes/curtain.json");
    } else if (event.resumed) {
      saves.saveBelow("two");
    } else {
      note("saves.one", saves.summary("one", ""), saves.savedAt("one") !== undefined);
      diary.returned = "forgotten";
      saves.load("one").fade(0.05);
    }
  }
}

function side(): void {
  if (scenes.isChanging()) return;
  const parcel = scenes.argument({ word: "", count: 0, place: vec2() });
  if (parcel.count === -3) return void scenes.switchOver("scenes/side.json", { ...parcel, count: -4 }).cut();
  note("side.argument", parcel.word, `${parcel.count}`, parcel.place);
  note("side.stack", scenes.stack().join("+"));
  scenes.pop("thanks").cut();
}

function curtain(): void {
  if (scenes.phase() === "revealing") {
    note("curtain", scenes.changeProgress());
    scenes.finish();
  } else {
    scenes.proceed();
  }
}

function middle(): void {
  if (!scenes.isChanging()) scenes.switchAll("scenes/main.json", 7).cut();
}
