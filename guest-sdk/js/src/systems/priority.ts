// Places in a tick. Lower runs earlier.

/** After input and transforms, and before anything moves. */
export const DEFAULT: number = 75;
/** Bodies and all else with a velocity have moved, and this tick's collisions can be read. */
export const AFTER_MOVEMENT: number = 175;
/** Clips have moved on, and their events can be read. Widgets and the camera are yet to follow. */
export const AFTER_ANIMATION: number = 300;
