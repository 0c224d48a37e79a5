// Between the world and the screen. To move a camera, take `write(Camera2D)` or `write(Camera3D)`.

import { Camera2D, Screen } from "../engine-types";
import { host } from "../host";
import { Ray } from "../math/ray";
import { Rect } from "../math/rect";
import { Vec2, type Vec2Like } from "../math/vec2";
import type { Vec3Like } from "../math/vec3";

/** Where a point of the world is on the screen, in pixels from the top left. */
export const worldToScreen = (point: Vec2Like): Vec2 => Vec2.from(host.camera.worldToScreen(point));
/** Which point of the world is at a place on the screen. */
export const screenToWorld = (point: Vec2Like): Vec2 => Vec2.from(host.camera.screenToWorld(point));

/** The upright box around all of the world that is in sight, from its bottom left corner. */
export function view(): Rect {
  const [{ viewport }, { size }] = [Camera2D.get(), Screen.get()];
  return Rect.around((viewport.isEmpty() ? new Rect(0, 0, size.x, size.y) : viewport).corners().map(screenToWorld));
}

/** Where the 3D camera shows a point, in pixels from the top left, unless it is behind. */
export function project(point: Vec3Like): Vec2 | undefined {
  const place = host.camera.project(point);
  return place ? Vec2.from(place) : undefined;
}

/** All that the 3D camera shows at a place on the screen, such as the mouse's. */
export function ray(point: Vec2Like): Ray {
  const { origin, direction } = host.camera.rayThrough(point);
  return new Ray(origin, direction);
}
