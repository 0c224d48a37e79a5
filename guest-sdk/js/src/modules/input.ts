// The keyboard, the mouse and gamepads. A name that is no action, axis or button throws, and the error suggests the
// nearest.

import { host } from "../host";
import { Vec2 } from "../math/vec2";

/** An action or a button in this tick. */
export interface ButtonState {
  /** It is down, or went down since the last tick. */
  readonly pressed: boolean;
  /** It went down since the last tick. Each press shows in exactly one tick, however short it was. */
  readonly justPressed: boolean;
  /** It went up since the last tick. */
  readonly justReleased: boolean;
}

/** What a player has in their hands. The mouse goes with the keyboard. */
export type Device = "keyboard" | "gamepad";

/** An action, such as `Jump` or one from `caffeine.toml`. */
export const action = (name: string): ButtonState => host.input.action(name);
/** A key or button by its own name, such as `F5` or `MouseLeft`. Prefer actions, which players can rebind. */
export const button = (name: string): ButtonState => host.input.button(name);
/** An axis, from -1 to 1. `MoveY` is -1 for up. */
export const axis = (name: string): number => host.input.axis(name).value;
/** How much an axis changed since the last tick. */
export const axisDelta = (name: string): number => host.input.axis(name).delta;
/** `MoveX` and `MoveY` as a direction in the world, where y is up. It is no longer than 1. */
export const movement = (): Vec2 => new Vec2(axis("MoveX"), 0 - axis("MoveY")).clampLength(1);
/** The name of the first button that went down since the last tick, for a menu that asks for a new binding. */
export const firstPressed = (): string | undefined => host.input.firstPressed() ?? undefined;
/** The pointer, in pixels from the top left of the screen. */
export const mousePosition = (): Vec2 => Vec2.from(host.input.mousePosition());
/** The point of the world under the pointer. */
export const mouseWorld = (): Vec2 => Vec2.from(host.camera.screenToWorld(host.input.mousePosition()));
/** How far the mouse moved since the last tick. */
export const mouseDelta = (): Vec2 => Vec2.from(host.input.mouseDelta());
/** Notches of the wheel since the last tick: x to the right, y away from the player. */
export const mouseWheel = (): Vec2 => Vec2.from(host.input.mouseWheel());
/** Hides the pointer and keeps it in the window, so that only `mouseDelta` changes. */
export const setRelativeMouse = (relative: boolean): void => host.input.setRelativeMouse(relative);
/** The numbers of the connected gamepads. */
export const pads = (): number[] => host.input.pads();
/** The device on which a button last went down, to show its prompts. */
export const deviceInUse = (): Device => (host.input.usesGamepad() ? "gamepad" : "keyboard");
/** The device of a button, by its name. */
export const deviceOf = (name: string): Device => (/^\s*pad/i.test(name) ? "gamepad" : "keyboard");
/** The name of every action: the engine's, and then those of the game and of mods. */
export const actions = (): string[] => host.input.actions();
/** The name of every axis, in the same kind of order. */
export const axes = (): string[] => host.input.axes();
/** What an action is bound to. */
export const actionBindings = (name: string): string[] => host.input.actionBindings(name);
/** What an axis is bound to. */
export const axisBindings = (name: string): string[] => host.input.axisBindings(name);
/** Replaces the bindings of an action, or adds the action, from the next tick. */
export const bindAction = (name: string, bindings: readonly string[]): void => host.input.bindAction(name, bindings);
/** Replaces the bindings of an axis, or adds the axis, from the next tick. */
export const bindAxis = (name: string, bindings: readonly string[]): void => host.input.bindAxis(name, bindings);
/** Gives every action and axis of the engine and the manifests the bindings that it has there, from the next tick. */
export const resetBindings = (): void => host.input.resetBindings();

/** Binds an action to one button in the place of its others of that device, as a "press a key" menu wants. */
export function rebind(name: string, to: string): void {
  bindAction(name, [to, ...actionBindings(name).filter((other) => deviceOf(other) !== deviceOf(to))]);
}

/** The first button of a device that an action is bound to, for a prompt. */
export function buttonFor(name: string, device: Device = deviceInUse()): string | undefined {
  return actionBindings(name).find((bound) => deviceOf(bound) === device);
}
