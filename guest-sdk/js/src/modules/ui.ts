// Menus and HUDs. A widget is an entity: build it here, and change it through its components.

import * as engine from "../engine-types";
import { host } from "../host";
import { type Asset, Entity } from "../ids";
import { Color } from "../math/color";
import { Rect } from "../math/rect";
import type { AnyType, Init } from "../schema/types";
import { type Child, type Options, Widget } from "./widget";

export type { Binding, Child, Options, Widget } from "./widget";

/** The options of a widget whose own component is a `T`. They may have its fields too. */
export type OptionsOf<T> = Options & Omit<Init<T>, keyof Options>;
/** Options, if there are any, and then children. */
export type Content<T> = [options: OptionsOf<T>, ...children: Child[]] | Child[];

/** A colour of a style that is left to the theme. */
export const THEMED: Readonly<Color> = Object.freeze(new Color(0, 0, 0, -1));

/** Covers the screen, and centres its children in a column. */
export const canvas = (...content: Content<engine.Canvas>): Widget => new Widget(engine.Canvas, {}, content);
/** A box, whose children form a column. */
export const panel = (...content: Content<engine.Panel>): Widget => new Widget(engine.Panel, {}, content);
/** Puts its children side by side. */
export const row = (...content: Content<engine.Row>): Widget => new Widget(engine.Row, {}, content);
/** Puts its children below one another. */
export const column = (...content: Content<engine.Column>): Widget => new Widget(engine.Column, {}, content);
/** A column that scrolls. */
export const list = (...content: Content<engine.ScrollList>): Widget => new Widget(engine.ScrollList, {}, content);
/** Takes the room that is left in a row or a column. */
export const spacer = (): Widget => column({ grow: 1 });
/** A text, which wraps where it must. */
export const label = (text: string, ...content: Content<engine.Label>): Widget =>
  new Widget(engine.Label, { text }, content);
/** A large text. */
export const title = (text: string, ...content: Content<engine.Label>): Widget =>
  new Widget(engine.Label, { text, kind: "title" }, content);
/** A bold text. */
export const heading = (text: string, ...content: Content<engine.Label>): Widget =>
  new Widget(engine.Label, { text, kind: "heading" }, content);
/** A small, faint text. */
export const caption = (text: string, ...content: Content<engine.Label>): Widget =>
  new Widget(engine.Label, { text, kind: "caption" }, content);
/** A picture. */
export const image = (texture: string | Asset, ...content: Content<engine.UIImage>): Widget =>
  new Widget(engine.UIImage, { texture }, content);
/** A bar that is filled to `value` of `max`. */
export const progressBar = (value: number, max: number, ...content: Content<engine.ProgressBar>): Widget =>
  new Widget(engine.ProgressBar, { value, max }, content);
/** A button, which is named as it is labelled unless it is given a `name`. */
export const button = (text: string, ...content: Content<engine.Button>): Widget =>
  new Widget(engine.Button, { text, name: text }, content);
/** A box to tick, which is named in the same way. */
export const checkbox = (text: string, ...content: Content<engine.Checkbox>): Widget =>
  new Widget(engine.Checkbox, { text, name: text }, content);
/** A number to drag, which starts at `min` unless it is given a `value`. */
export const slider = (min: number, max: number, ...content: Content<engine.Slider>): Widget =>
  new Widget(engine.Slider, { value: min, min, max }, content);
/** A line to type on, which shows `placeholder` while it is empty. */
export const textField = (placeholder: string, ...content: Content<engine.TextField>): Widget =>
  new Widget(engine.TextField, { placeholder }, content);

/** Gives the focus to a control, or to the first one in a widget, from the next tick. */
export const focus = (widget: Entity): void => host.ui.focus(widget);
/** Takes the focus away, which gives the keys back to the game. A widget with `autofocus` takes it again. */
export const clearFocus = (): void => focus(Entity.NONE);
/** The widget that has the focus. */
export const focused = (): Entity | undefined => host.ui.focused() || undefined;
/** The widget under the pointer. */
export const hovered = (): Entity | undefined => host.ui.hovered() || undefined;
/** Scrolls the lists around a widget until it shows. */
export const reveal = (widget: Entity): void => host.ui.reveal(widget);

/** Where a widget was on the screen when this tick began, if it showed. */
export function rect(widget: Entity): Rect | undefined {
  const place = host.ui.rect(widget);
  return place ? new Rect(place[0].x, place[0].y, place[1].x, place[1].y) : undefined;
}

function change(widget: Entity, types: AnyType<"component">[], fields: object): void {
  types.some((type) => widget.update(type, (value) => Object.assign(value as object, fields)));
}

/** Changes what a label, a button or a checkbox says, or what a text field holds. */
export const setText = (widget: Entity, text: string): void =>
  change(widget, [engine.Label, engine.Button, engine.Checkbox, engine.TextField], { text });
/** Changes the value of a slider or a bar. */
export const setValue = (widget: Entity, value: number): void =>
  change(widget, [engine.Slider, engine.ProgressBar], { value });
/** Ticks or clears a checkbox. */
export const setChecked = (widget: Entity, checked: boolean): void => change(widget, [engine.Checkbox], { checked });
/** Shows or hides a widget and all in it. */
export const setVisible = (widget: Entity, visible: boolean): void =>
  widget.insert(engine.UIWidget({ ...widget.get(engine.UIWidget), visible }));
/** Turns a widget and all in it on or off for input. */
export const setInteractable = (widget: Entity, interactable: boolean): void =>
  widget.insert(engine.UIWidget({ ...widget.get(engine.UIWidget), interactable }));
