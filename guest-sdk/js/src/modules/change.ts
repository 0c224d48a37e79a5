import { host } from "../host";
import { Color, type ColorLike } from "../math/color";
import { encode } from "../values/passed";

/** This tick's change of scene, to say how it is shown. Times are real seconds, up to 60. */
export interface Change {
  /** With no transition. */
  cut(): Change;
  /** Fades to a colour, by default black, and back. */
  fade(seconds: number, color?: ColorLike): Change;
  /** The new picture pushes the old one off the screen. */
  slide(seconds: number, direction: "left" | "right" | "up" | "down"): Change;
  /**
   * Leaves the transition to another scene, which is given `value`. It calls `scenes.proceed`, and then
   * `scenes.finish`.
   */
  drivenBy(scene: string, value?: unknown): Change;
  /** Has the game stand still while the change loads, instead of running on. */
  blocking(): Change;
}

export const change: Change = {
  cut() {
    host.scenes.cut();
    return change;
  },
  fade(seconds, color = Color.BLACK) {
    const { r, g, b } = Color.from(color);
    host.scenes.fade(seconds, r, g, b);
    return change;
  },
  slide(seconds, direction) {
    host.scenes.slide(seconds, direction);
    return change;
  },
  drivenBy(scene, value) {
    host.scenes.drive(scene, encode(value));
    return change;
  },
  blocking() {
    host.scenes.block();
    return change;
  },
};
