// The engine's components, resources and events.
//
// Generated from their schemas by `CAFFEINE_BLESS=1 scripts/test sdk_types`. Do not edit.

import { Color, Quat, Rect, component, event, field, record, resource, type Value, vec2, vec3, vec4 } from "./schema/vocabulary";

/** Where children go across a row or column. */
export type Align = "stretch" | "start" | "center" | "end";

/**
 * The light that reaches models from all around, and that metals mirror.
 *
 * While it has its default and the game has no other light, a default `DirectionalLight` shines too.
 */
export const AmbientLight = resource("AmbientLight", {
  /** From above the horizon. */
  sky: new Color(0.9, 0.95, 1, 1),
  /** From below it. */
  ground: new Color(0.55, 0.52, 0.5, 1),
  /** At 1, with a white sky and ground, a surface shows its own colour. */
  intensity: 0.35,
}, { view: true });
export type AmbientLight = Value<typeof AmbientLight>;

/** A place in the parent. */
export type Anchor = "flow" | "top_left" | "top" | "top_right" | "left" | "center" | "right" | "bottom_left" | "bottom" | "bottom_right" | "fill";

/** What an animation tells of. */
export type AnimationEventKind = "other" | "frame" | "ended" | "entered";

/** A value that the transitions of a machine test. */
export const AnimationParameter = record("AnimationParameter", {
  /** As the machine declares it. */
  name: field.text(32),
  /** A number. For a flag or a trigger, anything but 0 means that it is set. */
  value: 0,
});
export type AnimationParameter = Value<typeof AnimationParameter>;

/** Chooses the clips of the entity's `Animator` or `SkeletalAnimator`, by the rules of a state machine. */
export const AnimationMachine = component("AnimationMachine", {
  /** A machine's file, or one that a guest has defined. */
  machine: field.asset(),
  /** The state that it is in. Set it to go to another, whatever the transitions say. Empty means the machine's start. */
  state: field.text(32),
  /** Those that are not listed have the machine's defaults. */
  parameters: field.list(AnimationParameter(), 16),
  /** The state that the engine entered last. */
  current: field.text(32),
  /** The one before that. */
  previous: field.text(32),
}, { view: true });
export type AnimationMachine = Value<typeof AnimationMachine>;

/** Plays a clip on the entity's `Sprite`, of which it sets `texture` and `source`. The entity gets one if it has none. */
export const Animator = component("Animator", {
  /** A sprite sheet, or an image that `frame_size` cuts into a grid. */
  sheet: field.asset(),
  /**
   * A clip of the sheet, or frames by number as in `4-7`, `7-4` or `4`. Empty means all frames. Changing it plays
   * the new one from its start.
   */
  clip: field.text(32),
  /** A clip to go on with once this one has ended. Then this is emptied, and `playback` is the default again. */
  next: field.text(32),
  /** For an image, the pixels of one frame. A side of 0 is the image's height, which suits a row of squares. */
  frameSize: vec2(0, 0),
  /** Frames in a second, in place of the clip's own timing. 0 keeps that. */
  fps: 0,
  /** Multiplies the pace. 0 holds the frame, and a negative value plays backwards. */
  speed: 1,
  /** The seconds that the next change of `clip` takes to cross-fade. */
  fade: 0,
  /** What happens at the end of the clip. */
  playback: field.oneOf(["default", "loop", "once", "ping_pong"], "default"),
  /** Holds the frame, the cross-fade and the transitions of a machine. */
  paused: false,
  /** Plays in real time, whatever the scene's time scale. */
  realTime: false,
  /** Whether the clip has begun. Clear it, and set `time`, to play from there. */
  started: false,
  /** Seconds into the clip, over all its loops. Setting it jumps, without the events in between. */
  time: field.f64(),
  /** The clip that `time` is about. The engine sets this and the fields below. */
  playing: field.text(32),
  /** The frame that shows, counted from the clip's first. */
  frame: field.u32(),
  /** The seconds of the cross-fade that began last. */
  fadeLength: 0,
  /** Whether a clip that does not loop stands at its end. */
  finished: false,
}, { view: true });
export type Animator = Value<typeof Animator>;

/** Names a file of the package, and keeps it in memory for as long as the entity has this component. */
export const AssetRef = component("AssetRef", {
  /** The file, such as `data/waves.json`. It may be changed, or left empty for none. */
  path: field.text(128),
  /** The handle of `path`, which the engine fills in within a tick. */
  handle: field.asset(),
  /** Whether the file is loaded and kept in memory. Otherwise the component only gives its handle. */
  autoLoad: true,
}, { view: true });
export type AssetRef = Value<typeof AssetRef>;

/**
 * Plays a sound from wherever the entity is, or from nowhere in particular if it has no `Position2D` or `Parent`.
 *
 * It takes no voice from the pool, so a scene may have any number. All keep time, and the loudest are heard.
 */
export const AudioEmitter = component("AudioEmitter", {
  /** A WAV, Ogg Vorbis, FLAC or MP3 file. Changing it plays the new one from its start. */
  sound: field.asset(),
  /** From 0 to 1. */
  volume: 1,
  /** How fast and how high it plays, from 0.25 to 4. */
  pitch: 1,
  /** Up to this many pixels from the listener it has its full volume. */
  near: 200,
  /** From this many on it is silent. */
  far: 1200,
  /** When too many are within earshot, those of a higher priority are heard first. */
  priority: field.i32(),
  /** Whether it plays. Clearing it pauses; at the end of a sound the engine clears it, and sets `time` to 0. */
  playing: true,
  /** Whether it starts again at its end, without a gap. */
  looped: false,
  /** Plays in real time. Otherwise the scene's time scale changes its pitch, and a scale of 0 pauses it. */
  realTime: false,
  /** Seconds into the sound. Setting it jumps there. */
  time: field.f64(),
  /** The sound that `time` is about. The engine sets it. */
  current: field.asset(),
}, { view: true });
export type AudioEmitter = Value<typeof AudioEmitter>;

/** Where the sounds that have a place are heard from. */
export const AudioListener = resource("AudioListener", {
  /** Whether it has the camera's place and direction, and not `position` and `forward`. */
  followsCamera: true,
  /** An entity whose place it has instead, while that has one. */
  target: field.entity(),
  /** In pixels. */
  position: vec2(0, 0),
  /** The way that it faces. Its right ear is a quarter turn clockwise from that. */
  forward: vec2(0, 1),
  /** A sound this many pixels to one side is heard on that side alone. 0 turns panning off. */
  panDistance: 800,
}, { view: true });
export type AudioListener = Value<typeof AudioListener>;

/** How a sprite mixes with what lies behind it. */
export type BlendMode = "alpha" | "additive";

/** Fixes a child to a bone of its parent's `Model3D`. The child's `Transform3D` is then in that bone's space. */
export const BoneAttachment = component("BoneAttachment", {
  /** The columns of the matrix from the bone's space to the parent's. The engine sets it. */
  matrix: field.array(vec4(), 4, [vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0), vec4(0, 0, 0, 1)]),
  /** The name of any node of the model. */
  bone: field.text(64),
  /** Whether the engine has looked for that yet. */
  started: false,
}, { view: true });
export type BoneAttachment = Value<typeof BoneAttachment>;

/** Gives `OnClick`. Its children form a row, before its text. */
export const Button = component("Button", {
  /** What it says. */
  text: field.text(128),
  /** How much it stands out. */
  kind: field.oneOf(["normal", "primary", "danger", "flat"], "normal"),
  /** Marks it as the chosen tab or row. */
  selected: false,
  /** Its colour at rest. With a negative alpha, this and the next two are left to the theme. */
  idleColor: new Color(0, 0, 0, -1),
  /** Its colour under the pointer. */
  hoverColor: new Color(0, 0, 0, -1),
  /** Its colour while it is pressed. */
  pressedColor: new Color(0, 0, 0, -1),
}, { view: true });
export type Button = Value<typeof Button>;

/** How much a button stands out. */
export type ButtonKind = "normal" | "primary" | "danger" | "flat";

/** What part of the world is on the screen. Write its fields to drive it. */
export const Camera2D = resource("Camera2D", {
  /** The world point in the middle of the viewport, in pixels with y up. */
  position: vec2(0, 0),
  /** Screen pixels for each world pixel: 2 shows everything twice as large. */
  zoom: 1,
  /** Degrees that the camera is turned anticlockwise, so that the world seems to turn clockwise. */
  rotation: 0,
  /** The part of the screen to draw in, in pixels from its top left. Empty means all of it. */
  viewport: new Rect(),
  /** The width over the height of the world shown, stretched to fill the viewport. 0 means the viewport's own. */
  aspect: 0,
  /** Seconds that following takes to close 63% of the distance to its target. 0 holds the target in the middle. */
  smoothing: 0.1,
  /** The entity to follow, or none. The camera stays put while it has neither a `Position2D` nor a `Parent`. */
  target: field.entity(),
  /** From the target to the point that is followed, in world pixels: to look ahead of it, or above. */
  offset: vec2(0, 0),
  /** The width and height of a box in the middle of the view, in world pixels, in which that point moves unfollowed. */
  deadZone: vec2(0, 0),
  /** The part of the world that the view stays inside, from its bottom left corner. Empty means no limit. */
  bounds: new Rect(),
  /** The furthest that a shake moves the view along each axis, in world pixels. */
  shakeIntensity: vec2(0, 0),
  /** Seconds over which a shake fades out. */
  shakeDuration: 0,
  /** Seconds of shaking left. Set it to `shake_duration` to start a shake. */
  shakeTime: 0,
  /** How far the shake has moved the view from `position` in this tick. The engine writes it. */
  shakeOffset: vec2(0, 0),
  /** The entity that was followed in the last tick. The engine writes it. */
  lastTarget: field.entity(),
  /** Where `last_target` was then. The engine writes it. */
  lastTargetPosition: vec2(0, 0),
}, { view: true });
export type Camera2D = Value<typeof Camera2D>;

/** From where models are seen. Write its fields to drive it. Lengths are in metres. */
export const Camera3D = resource("Camera3D", {
  /** Where the eye is: in the world, or with a `target`, from that. */
  position: vec3(0, 2, 6),
  /** The point in the middle of the viewport, in the same space. */
  lookAt: vec3(0, 1, 0),
  /** The direction that points up on the screen, as far as it can. */
  up: vec3(0, 1, 0),
  /** Whether `fov` or `height` applies. */
  projection: field.oneOf(["perspective", "orthographic"], "perspective"),
  /** In perspective, the angle from the bottom of the viewport to its top, in radians. */
  fov: 0.87,
  /** Otherwise, the length from the bottom of the viewport to its top. */
  height: 10,
  /** What is closer to the eye is cut off. */
  near: 0.1,
  /** What is further from the eye is cut off. */
  far: 1000,
  /** Multiplies all light. */
  exposure: 1,
  /** The part of the screen to draw in, in pixels from its top left. Empty means all of it. */
  viewport: new Rect(),
  /** The entity that carries the camera along, or none. If it ends, the camera stays where it was. */
  target: field.entity(),
  /** Whether the camera turns with its target too, as the eyes in a head do. */
  turnsWithTarget: false,
  /** Seconds that following takes to close 63% of the way. 0 fixes the camera to its target. */
  smoothing: 0,
  /** Where following has put the origin of `position` and `look_at`. The engine writes it. */
  anchor: vec3(0, 0, 0),
  /** How following has turned them. The engine writes it. */
  anchorRotation: new Quat(0, 0, 0, 1),
  /** The entity that was followed in the last tick. The engine writes it. */
  lastTarget: field.entity(),
  /** Where `last_target` was then. The engine writes it. */
  lastTargetPosition: vec3(0, 0, 0),
}, { view: true });
export type Camera3D = Value<typeof Camera3D>;

/** A widget that covers the screen, and can scale all that is in it. It centres its children in a column. */
export const Canvas = component("Canvas", {
  /** The screen that it was made for, in pixels. On another, it scales so that this much fits. A side of 0 asks nothing. */
  designSize: vec2(0, 0),
  /** The least that it scales by. */
  minScale: 0.1,
  /** The most. With 1, it only shrinks. */
  maxScale: 10,
}, { view: true });
export type Canvas = Value<typeof Canvas>;

/** A box that the player ticks. */
export const Checkbox = component("Checkbox", {
  /** What it says beside the box. */
  text: field.text(128),
  /** Whether it is ticked. */
  checked: false,
}, { view: true });
export type Checkbox = Value<typeof Checkbox>;

/**
 * The space that an entity takes up, centred on its position. It neither turns nor scales.
 *
 * Without a `RigidBody2D` it is an obstacle that nothing pushes, and a thing that queries find.
 */
export const Collider2D = component("Collider2D", {
  /** Width and height of a box, in pixels. */
  size: vec2(1, 1),
  /** Radius of a circle, in pixels. */
  radius: 0.5,
  /** From the entity's position to the centre. */
  offset: vec2(0, 0),
  /** The layer that it is on, from 0 to 31. */
  layer: field.u32(),
  /** A bit for each layer that it meets. Two colliders meet if each has the other's. */
  mask: field.u32(4294967295),
  /** Box or circle. */
  shape: field.oneOf(["box", "circle"], "box"),
  /** Whether physics leaves it where it is. Such a collider costs nothing on a tick in which none of them changes. */
  isStatic: false,
  /** Whether it only detects others, and stops none. */
  isTrigger: false,
  /** Whether it stops only the bodies that come down on it from above. */
  isOneWay: false,
}, { view: true });
export type Collider2D = Value<typeof Collider2D>;

/** The outline of a collider. */
export type ColliderShape = "box" | "circle";

/** Puts a widget's children below one another. On its own, it is a widget that draws nothing. */
export const Column = component("Column", {
  /** Pixels between them. -1 is the theme's `spacing`. */
  gap: -1,
  /** Where they go from left to right. */
  align: field.oneOf(["stretch", "start", "center", "end"], "stretch"),
  /** Where they go from top to bottom. */
  justify: field.oneOf(["start", "center", "end", "space_between"], "start"),
}, { view: true });
export type Column = Value<typeof Column>;

/** The entity is destroyed at the end of this tick. */
export const Destroy = component("Destroy", {}, { view: true });
export type Destroy = Value<typeof Destroy>;

/** A light from far away, such as the sun. The entity needs no place. */
export const DirectionalLight = component("DirectionalLight", {
  /** The way that the light travels. The entity's rotation turns it. */
  direction: vec3(-0.5, -0.8, -0.4),
  /** Its alpha is ignored. */
  color: new Color(1, 1, 1, 1),
  /** At 1, a matt surface that faces the light shows its own colour. */
  intensity: 0.8,
  /** Of the lights that have this, the oldest does. */
  castsShadow: true,
  /** How far from the camera shadows reach, in metres. Less makes them sharper. */
  shadowDistance: 50,
}, { view: true });
export type DirectionalLight = Value<typeof DirectionalLight>;

/** Hides an entity from every query that does not mention this tag, and so from movement and drawing. */
export const Disabled = component("Disabled", {}, { view: true });
export type Disabled = Value<typeof Disabled>;

/** Marks an enemy. */
export const Enemy = component("Enemy", {}, { view: true });
export type Enemy = Value<typeof Enemy>;

/** Where children go along a row or column. */
export type Justify = "start" | "center" | "end" | "space_between";

/** A text on the screen. */
export const Label = component("Label", {
  /** What it says. A line break starts a new line. */
  text: field.text(4096),
  /** Its size and weight. */
  kind: field.oneOf(["body", "title", "heading", "caption"], "body"),
  /** Whether lines break where the room ends. */
  wordWrap: true,
}, { view: true });
export type Label = Value<typeof Label>;

/** The part that a label plays, which sets its size and weight. */
export type LabelKind = "body" | "title" | "heading" | "caption";

/** Destroys its entity after a time or with its clip, so that a spark or a bullet needs no code. */
export const Lifetime = component("Lifetime", {
  /** What is left, in the scene's time. It is endless by default. */
  seconds: Infinity,
  /** Over this many of the last seconds, its `Sprite`, its `WorldText` and its widget fade out. */
  fade: 0,
  /** Whether it also ends once its animator has played its last clip to the end. */
  endsWithClip: false,
}, { view: true });
export type Lifetime = Value<typeof Lifetime>;

/** The entity was made from an object of a map. */
export const MapObject = component("MapObject", {
  /** The entity that has the `TileMap`. */
  map: field.entity(),
  /** The object's ID in Tiled. */
  id: field.u32(),
  /** Its width and height in the map's pixels. */
  size: vec2(0, 0),
  /** Its class. */
  class: field.text(64),
}, { view: true });
export type MapObject = Value<typeof MapObject>;

/** Shows a 3D model at the entity's `Transform3D`. */
export const Model3D = component("Model3D", {
  /** A `.glb` or `.gltf` file, or a `.caf` that was baked from one. */
  model: field.asset(),
  /** Multiplies the base colour of its materials. An alpha below 1 makes it see-through. */
  tint: new Color(1, 1, 1, 1),
  /** Whether it is drawn. */
  visible: true,
  /** Whether it keeps the light from what is behind it. */
  castsShadow: true,
}, { view: true });
export type Model3D = Value<typeof Model3D>;

/** The weight of a morph target. */
export const MorphWeight = record("MorphWeight", {
  /** The target's name, or for one without a name its number in its mesh. */
  name: field.text(32),
  /** 0 is none of it, and 1 all. One that is not finite is passed over. */
  value: 0,
});
export type MorphWeight = Value<typeof MorphWeight>;

/** Sets morph targets of the entity's `Model3D`, such as a smile, over whatever its clips say of them. */
export const MorphWeights = component("MorphWeights", {
  /** Targets that are not listed follow the clips. */
  weights: field.list(MorphWeight(), 16),
}, { view: true });
export type MorphWeights = Value<typeof MorphWeights>;

/** What an entity is called. Names need not be unique. */
export const Name = component("Name", {
  /** Up to 64 bytes of UTF-8. */
  value: field.text(64),
}, { view: true });
export type Name = Value<typeof Name>;

/** Something has happened in an entity's animation. For a mod's entity it comes only if that mod may publish it. */
export const OnAnimation = event("OnAnimation", {
  /** The one that is animated. */
  entity: field.entity(),
  /** The name of the frame's event, of the clip that has ended, or of the state that was entered. */
  name: field.text(32),
  /** The clip that plays. */
  clip: field.text(32),
  /** The frame, counted from the clip's first. It is 0 for a state, and for a model. */
  frame: field.u32(),
  /** What has happened. */
  kind: field.oneOf(["other", "frame", "ended", "entered"], "frame"),
}, { view: true });
export type OnAnimation = Value<typeof OnAnimation>;

/**
 * A file of the package was saved, added or deleted while the engine watches for changes. If it is a loaded asset, it
 * has already been reloaded.
 */
export const OnAssetChanged = event("OnAssetChanged", {
  /** The handle that loading the file gives. */
  asset: field.asset(),
  /** The file, such as `data/waves.json`. */
  path: field.text(256),
}, { view: true });
export type OnAssetChanged = Value<typeof OnAssetChanged>;

/** A button or a checkbox was clicked, or activated by a key or a gamepad. */
export const OnClick = event("OnClick", {
  /** The widget. */
  entity: field.entity(),
  /** Its `Name`, if it has one. */
  name: field.text(64),
  /** The mod that it belongs to. It is empty for the game's. */
  owner: field.text(64),
}, { view: true });
export type OnClick = Value<typeof OnClick>;

/** Two colliders began to touch. */
export const OnCollision2D = event("OnCollision2D", {
  /** One of them. If just one is a trigger, it is this. */
  a: field.entity(),
  /** The other. */
  b: field.entity(),
  /** Where, in the world. */
  contactPoint: vec2(0, 0),
  /** A unit vector from `a` to `b`. */
  normal: vec2(0, 0),
  /** How far they overlap, in pixels. Bodies are stopped at the surface, so for those it is nearly always 0. */
  penetration: 0,
  /** How fast they were closing, in pixels a second. */
  speed: 0,
  /** Whether `a` is a trigger. */
  isTrigger: false,
}, { view: true });
export type OnCollision2D = Value<typeof OnCollision2D>;

/** Two colliders no longer touch. Either entity may be gone. */
export const OnCollisionEnd2D = event("OnCollisionEnd2D", {
  /** As when they began. */
  a: field.entity(),
  /** The other. */
  b: field.entity(),
  /** Whether `a` is a trigger. */
  isTrigger: false,
}, { view: true });
export type OnCollisionEnd2D = Value<typeof OnCollisionEnd2D>;

/** An entity died. Gameplay code publishes it. */
export const OnDeath = event("OnDeath", {
  /** Who died. */
  entity: field.entity(),
  /** Who did it, or none. */
  killer: field.entity(),
}, { view: true });
export type OnDeath = Value<typeof OnDeath>;

/** An entity was spawned. */
export const OnEntityCreated = event("OnEntityCreated", {
  /** The new entity. */
  entity: field.entity(),
}, { view: true });
export type OnEntityCreated = Value<typeof OnEntityCreated>;

/** An entity was destroyed. */
export const OnEntityDestroyed = event("OnEntityDestroyed", {
  /** The id that it had. */
  entity: field.entity(),
}, { view: true });
export type OnEntityDestroyed = Value<typeof OnEntityDestroyed>;

/** A widget has got the focus, or lost it. */
export const OnFocus = event("OnFocus", {
  /** The widget. */
  entity: field.entity(),
  /** Its `Name`, if it has one. */
  name: field.text(64),
  /** The mod that it belongs to. It is empty for the game's. */
  owner: field.text(64),
  /** Whether it has got it. */
  gained: false,
}, { view: true });
export type OnFocus = Value<typeof OnFocus>;

/** An entity was hurt or healed. Gameplay code publishes it. */
export const OnHealthChanged = event("OnHealthChanged", {
  /** Whose health. */
  entity: field.entity(),
  /** Before. */
  oldHealth: 0,
  /** After. */
  newHealth: 0,
}, { view: true });
export type OnHealthChanged = Value<typeof OnHealthChanged>;

/** The pointer has come onto a widget, or left it. */
export const OnHover = event("OnHover", {
  /** The widget. */
  entity: field.entity(),
  /** Its `Name`, if it has one. */
  name: field.text(64),
  /** The mod that it belongs to. It is empty for the game's. */
  owner: field.text(64),
  /** Whether it has come. */
  entered: false,
}, { view: true });
export type OnHover = Value<typeof OnHover>;

/** A scene was loaded from its file. Its systems read this on their first tick. */
export const OnLevelLoaded = event("OnLevelLoaded", {
  /** The path of the scene's file. */
  levelName: field.text(256),
}, { view: true });
export type OnLevelLoaded = Value<typeof OnLevelLoaded>;

/** A scene or a saved game could not be loaded, and this scene runs on. */
export const OnLoadFailed = event("OnLoadFailed", {
  /** The path of the scene, or the name of the slot. */
  name: field.text(256),
  /** The error, as it was logged. */
  cause: field.text(512),
}, { view: true });
export type OnLoadFailed = Value<typeof OnLoadFailed>;

/** As `OnAnimation`, for the entities of mods. Any mod may read it. */
export const OnModAnimation = event("OnModAnimation", {
  /** The one that is animated. */
  entity: field.entity(),
  /** The name of the frame's event, of the clip that has ended, or of the state that was entered. */
  name: field.text(32),
  /** The clip that plays. */
  clip: field.text(32),
  /** The frame, counted from the clip's first. It is 0 for a state, and for a model. */
  frame: field.u32(),
  /** What has happened. */
  kind: field.oneOf(["other", "frame", "ended", "entered"], "frame"),
}, { view: true });
export type OnModAnimation = Value<typeof OnModAnimation>;

/** Mods have been found, removed, turned on or turned off, or one has failed. */
export const OnModsChanged = event("OnModsChanged", {}, { view: true });
export type OnModsChanged = Value<typeof OnModsChanged>;

/** A save that a guest asked for is on the disk, or has failed. */
export const OnSaved = event("OnSaved", {
  /** The name of the slot. */
  slot: field.text(64),
  /** Empty if it worked. Otherwise the slot holds what it held before. */
  error: field.text(512),
  /** Whether this game has just been loaded from that save. It hears of it too, so that no code waits for ever. */
  resumed: false,
}, { view: true });
export type OnSaved = Value<typeof OnSaved>;

/** The scene above this one was popped, and this one runs again. */
export const OnSceneReturned = event("OnSceneReturned", {
  /** The path of the scene that ended. */
  scene: field.text(256),
  /** What it returned. */
  bytes: field.list(field.u8(), 4096),
}, { view: true });
export type OnSceneReturned = Value<typeof OnSceneReturned>;

/** The player has pressed Enter in a text field. */
export const OnSubmit = event("OnSubmit", {
  /** The widget. */
  entity: field.entity(),
  /** Its `Name`, if it has one. */
  name: field.text(64),
  /** The mod that it belongs to. It is empty for the game's. */
  owner: field.text(64),
  /** What the field holds. */
  text: field.text(256),
}, { view: true });
export type OnSubmit = Value<typeof OnSubmit>;

/**
 * A swap that a guest asked for has been made or refused. New code that then faults in its first tick is still
 * swapped back.
 */
export const OnSwapped = event("OnSwapped", {
  /** The guest whose code was to change. A mod's is `mod/guest`. */
  guest: field.text(132),
  /** Empty if it worked. Otherwise the old code runs on. */
  error: field.text(512),
}, { view: true });
export type OnSwapped = Value<typeof OnSwapped>;

/** Publish this in the tick in which an entity jumps, and it is drawn at its new place with nothing in between. */
export const OnTeleport = event("OnTeleport", {
  /** The entity that jumped. */
  entity: field.entity(),
}, { view: true });
export type OnTeleport = Value<typeof OnTeleport>;

/** The player has changed a slider, a checkbox or a text field. */
export const OnValueChanged = event("OnValueChanged", {
  /** The widget. */
  entity: field.entity(),
  /** Its `Name`, if it has one. */
  name: field.text(64),
  /** The mod that it belongs to. It is empty for the game's. */
  owner: field.text(64),
  /** A slider's value, 1 or 0 for a checkbox, or the number of characters in a field. */
  value: 0,
}, { view: true });
export type OnValueChanged = Value<typeof OnValueChanged>;

/**
 * In a mod, the entities that it has spawned have this, so `With<Own>` keeps a query to them. Only the engine adds it.
 * The game's own guests never see it.
 */
export const Own = component("Own", {}, { view: true });
export type Own = Value<typeof Own>;

/** A box with a background, which keeps clicks from the game. Its children form a column. */
export const Panel = component("Panel", {}, { view: true });
export type Panel = Value<typeof Panel>;

/**
 * Makes the entity a child of another: it is placed relative to that one, and destroyed with it.
 *
 * Insert it, or remove it, to change the parent. A query can only read it.
 */
export const Parent = component("Parent", {
  /** A live entity that is neither this one nor below it. */
  parent: field.entity(),
}, { view: true });
export type Parent = Value<typeof Parent>;

/** Marks a short-lived effect. */
export const Particle = component("Particle", {}, { view: true });
export type Particle = Value<typeof Particle>;

/** The settings of a scene's physics. */
export const Physics2D = resource("Physics2D", {
  /** Pixels a second, each second. Zero suits a game that is seen from above. */
  gravity: vec2(0, -588.60004),
  /** The steps in a tick, from 1 to 32. More make tall stacks, and heavy bodies on light ones, stiffer. */
  substeps: field.u32(4),
}, { view: true });
export type Physics2D = Value<typeof Physics2D>;

/** What happens at the end of a clip. */
export type Playback = "default" | "loop" | "once" | "ping_pong";

/** Marks an entity that a player controls. */
export const Player = component("Player", {}, { view: true });
export type Player = Value<typeof Player>;

/**
 * Lets the player steer an entity with no code: on each tick it sets the entity's `Velocity2D`.
 *
 * The defaults suit a game seen from above. For one seen from the side, empty `move_axis_y` and name a
 * `jump_action`.
 */
export const PlayerInput = component("PlayerInput", {
  /** An action that must be held for the axes to move the entity. If empty, they always do. */
  moveAction: field.text(32),
  /** An action whose every press sets the upward speed to `jump_force`, on the ground or not. May be empty. */
  jumpAction: field.text(32),
  /** The axis that moves the entity to the right. If empty, the horizontal speed is left alone. */
  moveAxisX: field.text(32, "MoveX"),
  /** The axis that moves the entity down. If empty, the vertical speed is left to jumps and gravity. */
  moveAxisY: field.text(32, "MoveY"),
  /** The top speed in any direction, in pixels a second. */
  moveSpeed: 300,
  /** The upward speed at the start of a jump, in pixels a second. */
  jumpForce: 600,
}, { view: true });
export type PlayerInput = Value<typeof PlayerInput>;

/** A light at the entity's `Transform3D`, which shines in all directions and casts no shadow. */
export const PointLight = component("PointLight", {
  /** Its alpha is ignored. */
  color: new Color(1, 1, 1, 1),
  /** As that of a `DirectionalLight`, one metre away. It falls with the square of the distance. */
  intensity: 4,
  /** The metres at which it has faded to nothing. */
  range: 10,
}, { view: true });
export type PointLight = Value<typeof PointLight>;

/** What a widget does to the mouse. */
export type PointerMode = "auto" | "take" | "pass";

/** Where an entity is, in pixels: in the world, or with a `Parent` in that one's space. */
export const Position2D = component("Position2D", {
  /** To the right. */
  x: 0,
  /** Up. */
  y: 0,
}, { view: true });
export type Position2D = Value<typeof Position2D>;

/** A bar that is filled as far as a value. */
export const ProgressBar = component("ProgressBar", {
  /** What it shows. */
  value: 50,
  /** The value at which it is empty. */
  min: 0,
  /** The value at which it is full. */
  max: 100,
  /** Whether it says the percentage, or its binding's format. */
  showText: true,
}, { view: true });
export type ProgressBar = Value<typeof ProgressBar>;

/** Marks something that was shot or thrown. */
export const Projectile = component("Projectile", {}, { view: true });
export type Projectile = Value<typeof Projectile>;

/** How a `Camera3D` flattens space. */
export type Projection = "perspective" | "orthographic";

/** A widget's place and size, in pixels with y down. One that lacks it flows, and is as large as its content. */
export const RectTransform = component("RectTransform", {
  /** Where it is fixed, inside its parent's padding. */
  anchor: field.oneOf(["flow", "top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right", "fill"], "flow"),
  /** The same as fractions of the parent, from (0, 0) at its top left. -1 leaves it to `anchor`. */
  anchorMin: vec2(-1, -1),
  /** Where this is greater, the widget stretches between the two. -1 is the same as `anchor_min`. */
  anchorMax: vec2(-1, -1),
  /** The point of the widget that lies on the anchor, as fractions of itself. -1 matches the anchor. */
  pivot: vec2(-1, -1),
  /** Moves it from there, or from its place in the flow. */
  offset: vec2(0, 0),
  /** A side of 0 fits its content. A side that stretches between anchors grows by this much. */
  size: vec2(0, 0),
  /** It is never smaller. */
  minSize: vec2(0, 0),
  /** It is never larger. A side of 0 has no limit. */
  maxSize: vec2(0, 0),
  /** Its share of the room that is left in its parent's row or column. */
  grow: 0,
}, { view: true });
export type RectTransform = Value<typeof RectTransform>;

/**
 * Has physics move the entity, which gets a `Velocity2D` if it lacks one. With a `Collider2D` it meets others.
 *
 * Physics writes the last six fields on every tick.
 */
export const RigidBody2D = component("RigidBody2D", {
  /** In any unit, as long as all bodies share it. */
  mass: 1,
  /** The share of its speed that it keeps in a bounce. Of two bodies, the lower counts. */
  restitution: 0.5,
  /** The coefficient of friction. Of two bodies, the root of the product counts. */
  friction: 0.3,
  /** Pixels a second, each second, besides gravity. */
  acceleration: vec2(0, 0),
  /** How much of the scene's gravity it feels. */
  gravityScale: 1,
  /** How fast it slows by itself: its speed falls by a factor of e in `1 / damping` seconds. */
  damping: 0,
  /** Pushes it for the next tick, and is then zero again. It is mass times acceleration. */
  force: vec2(0, 0),
  /** Changes its velocity by this over its mass on the next tick, and is then zero again. */
  impulse: vec2(0, 0),
  /** Whether only its velocity moves it. It then pushes and carries others, and nothing stops it. */
  isKinematic: false,
  /** Whether it falls through one-way colliders. */
  dropsThrough: false,
  /** Whether it is left alone once it has come to rest, until something disturbs it. */
  canSleep: true,
  /** Whether that is so now. */
  isAsleep: false,
  /** Whether it stands on something. Up is against gravity, and a slope of 45° is still ground. */
  onGround: false,
  /** Whether it touches something above it. */
  onCeiling: false,
  /** Whether it touches something to its left. */
  onLeftWall: false,
  /** Whether it touches something to its right. */
  onRightWall: false,
  /** What it stands on, or none. */
  ground: field.entity(),
}, { view: true });
export type RigidBody2D = Value<typeof RigidBody2D>;

/** How an entity is turned. */
export const Rotation2D = component("Rotation2D", {
  /** Radians, anticlockwise. */
  angle: 0,
}, { view: true });
export type Rotation2D = Value<typeof Rotation2D>;

/** Puts a widget's children side by side. On its own, it is a widget that draws nothing. */
export const Row = component("Row", {
  /** Pixels between them. -1 is the theme's `spacing`. */
  gap: -1,
  /** Where they go from top to bottom. */
  align: field.oneOf(["stretch", "start", "center", "end"], "center"),
  /** Where they go from left to right. */
  justify: field.oneOf(["start", "center", "end", "space_between"], "start"),
  /** Whether those that do not fit start a new line, which makes a grid. */
  wrap: false,
}, { view: true });
export type Row = Value<typeof Row>;

/** How an entity is stretched. 1 is its natural size. */
export const Scale2D = component("Scale2D", {
  /** Along its own x axis. */
  x: 1,
  /** Along its own y axis. */
  y: 1,
}, { view: true });
export type Scale2D = Value<typeof Scale2D>;

/** The logical screen. The engine sets it between ticks. */
export const Screen = resource("Screen", {
  /** Width and height in logical pixels: the game's fixed resolution, or else the size of the window. */
  size: vec2(1280, 720),
}, { view: true });
export type Screen = Value<typeof Screen>;

/** Has a shader redraw the whole screen: this scene, and the scenes that show below it. */
export const ScreenShader = resource("ScreenShader", {
  /** A `.wgsl` file that defines `fn screen`, or none. */
  shader: field.asset(),
  /**
   * The highest sprite layer of this scene that the shader changes. Higher ones are drawn afterwards, untouched:
   * with -1, a pause menu on layer 0 stays sharp over the game that it blurs.
   */
  maxLayer: field.i32(2147483647),
  /** Eight numbers for the shader, which reads them as `params`. */
  params: field.array(vec4(), 2, [vec4(0, 0, 0, 0), vec4(0, 0, 0, 0)]),
}, { view: true });
export type ScreenShader = Value<typeof ScreenShader>;

/** A column, or with a `Row` a row, that scrolls when its children do not fit. */
export const ScrollList = component("ScrollList", {
  /** How many pixels it has scrolled. The engine keeps it within what there is. */
  offset: 0,
}, { view: true });
export type ScrollList = Value<typeof ScrollList>;

/** A cross-fade of a `SkeletalAnimator`. */
export const SkeletalFade = record("SkeletalFade", {
  /** How much of the pose is still the old one: from 1 down to 0, where it is over. */
  share: 0,
  /** The seconds of all of it. */
  seconds: 0,
  /** How many passes the old clip has played. */
  passes: field.f64(),
  /** And how many seconds. */
  elapsed: field.f64(),
  /** The old clip, which plays on. */
  clip: field.text(32),
  /** The state of a machine that it was of. */
  state: field.text(32),
  /** What happens at its end. */
  playback: field.oneOf(["default", "loop", "once", "ping_pong"], "default"),
  /** Whether the old pose stands still instead, as it does when one cross-fade has interrupted another. */
  held: false,
});
export type SkeletalFade = Value<typeof SkeletalFade>;

/** Plays a clip of the entity's `Model3D`: its bones, other nodes and morph targets move. */
export const SkeletalAnimator = component("SkeletalAnimator", {
  /** A clip's name, or its number from 0. Empty means the first. Changing it plays the new one from its start. */
  clip: field.text(32),
  /** A clip to go on with once this one has ended. Then this is emptied, and `playback` is the default again. */
  next: field.text(32),
  /** Multiplies the pace. 0 holds the pose, and a negative value plays backwards. */
  speed: 1,
  /** The seconds that the next change of `clip` takes to cross-fade. */
  fade: 0.2,
  /** Seconds into the clip, over all its loops. Setting it jumps, without the events in between. */
  time: field.f64(),
  /** The seconds that have been played, by which the clips of a blend go that are not in sync. */
  elapsed: field.f64(),
  /** The seconds of one pass through the clip or the blend. The engine sets this, `playing`, `leaving` and `finished`. */
  length: 0,
  /** The clip that `time` is about. */
  playing: field.text(32),
  /** What happens at the end of the clip. By default it loops. */
  playback: field.oneOf(["default", "loop", "once", "ping_pong"], "default"),
  /** Holds the clip, the cross-fade and the transitions of a machine. */
  paused: false,
  /** Plays in real time, whatever the scene's time scale. */
  realTime: false,
  /** Whether the clip has begun. Clear it, and set `time`, to play from there. */
  started: false,
  /** Whether a clip that does not loop stands at its end. */
  finished: false,
  /** What a cross-fade leads away from. */
  leaving: SkeletalFade(),
}, { view: true });
export type SkeletalAnimator = Value<typeof SkeletalAnimator>;

/** A number that the player drags. */
export const Slider = component("Slider", {
  /** Where its knob is. */
  value: 0.5,
  /** The value at its left end. */
  min: 0,
  /** The value at its right end. */
  max: 1,
  /** The value is `min` and a multiple of this. With 0 it is smooth, and a key moves it a twentieth of the way. */
  step: 0,
  /** Whether it says the value, or its binding's format. */
  showText: false,
}, { view: true });
export type Slider = Value<typeof Slider>;

/**
 * A picture drawn at the entity's `Position2D`, turned by its `Rotation2D` and sized by its `Scale2D`. With a
 * `Parent`, it is drawn at its place in the world and needs no position of its own.
 */
export const Sprite = component("Sprite", {
  /** An image. With none the sprite is one white pixel, which `scale` and `tint` make a coloured box. */
  texture: field.asset(),
  /** The part of the texture to draw, in whole pixels from its top left. Empty means all of it. */
  source: new Rect(),
  /**
   * The point of the picture that lies on the entity, and that it turns and grows around:
   * (0, 0) is its top left, (0.5, 0.5) its middle and (0.5, 1) its feet.
   */
  origin: vec2(0.5, 0.5),
  /** Moves the picture from the entity, in pixels with y up. It turns and scales with the entity. */
  offset: vec2(0, 0),
  /** World pixels for each pixel of the texture. A negative value mirrors it around `origin`. */
  scale: vec2(1, 1),
  /** Radians, anticlockwise, on top of the entity's rotation. */
  rotation: 0,
  /** Multiplies the texture's colours. Its alpha is the sprite's opacity. */
  tint: new Color(1, 1, 1, 1),
  /** Paints the sprite's shape in this colour, as for a hit. Its alpha is the amount, from 0 to 1. */
  flash: new Color(1, 1, 1, 0),
  /** Higher layers are drawn in front. Within a layer, later spawns are in front. */
  layer: field.i32(),
  /** Puts it in front of the sprites of its layer that stand higher up, as in a top-down game. */
  ySort: false,
  /** Mirrors the picture left to right, in place. */
  flipX: false,
  /** Mirrors the picture top to bottom, in place. */
  flipY: false,
  /** Whether it is drawn. */
  visible: true,
  /** How it mixes with what lies behind it. */
  blend: field.oneOf(["alpha", "additive"], "alpha"),
  /** Whether it is sharp or smooth when scaled or turned. */
  filter: field.oneOf(["default", "nearest", "linear"], "default"),
}, { view: true });
export type Sprite = Value<typeof Sprite>;

/**
 * How the `source` of a `Sprite` lies in the frame that it was cut from, and the frame that is fading out behind it.
 * The engine keeps it on the entities that have an `Animator`.
 */
export const SpriteFrame = component("SpriteFrame", {
  /** The frame before it was trimmed, in pixels. The sprite's `origin` and flips refer to this. Empty draws nothing. */
  size: vec2(0, 0),
  /** Where the top left of what is drawn lies in that, with y down. */
  corner: vec2(0, 0),
  /** The `size` of the frame that is fading out. */
  fadingSize: vec2(0, 0),
  /** Its `corner`. */
  fadingCorner: vec2(0, 0),
  /** Its image. */
  fadingTexture: field.asset(),
  /** Its part of that image. */
  fadingSource: new Rect(),
  /** How much of it is left, from 1 down to 0. */
  fading: 0,
  /** Whether the image has the frame turned a quarter clockwise. */
  rotated: false,
  /** The same for the one that is fading out. */
  fadingRotated: false,
}, { view: true });
export type SpriteFrame = Value<typeof SpriteFrame>;

/**
 * Draws the entity's `Sprite` as a grid of copies, for a floor or a fence. Its `origin` is then a point of the whole grid.
 * Only the copies in view cost anything.
 */
export const SpriteRepeat = component("SpriteRepeat", {
  /** How many lie side by side. */
  columns: field.u16(1),
  /** How many lie below one another. */
  rows: field.u16(1),
}, { view: true });
export type SpriteRepeat = Value<typeof SpriteRepeat>;

/** Has a shader colour the entity's `Sprite`. */
export const SpriteShader = component("SpriteShader", {
  /** A `.wgsl` file that defines `fn sprite`. With none the sprite is drawn as usual. */
  shader: field.asset(),
  /** Eight numbers for the shader, which reads them as `params`. They may differ from sprite to sprite at no cost. */
  params: field.array(vec4(), 2, [vec4(0, 0, 0, 0), vec4(0, 0, 0, 0)]),
}, { view: true });
export type SpriteShader = Value<typeof SpriteShader>;

/** How the lines of a text line up with one another. */
export type TextAlign = "left" | "center" | "right";

/** One line of text that the player edits. */
export const TextField = component("TextField", {
  /** What it holds. */
  text: field.text(256),
  /** What it shows, faintly, while it is empty. */
  placeholder: field.text(64),
  /** The most characters that can be typed into it. With 0, as many as fit in `text`. */
  maxLength: field.u32(),
}, { view: true });
export type TextField = Value<typeof TextField>;

/** How a texture is read when its pixels do not line up with the screen's. */
export type TextureFilter = "default" | "nearest" | "linear";

/** A Tiled map, with its top left corner at the entity's position. Its objects and its solid tiles become entities. */
export const TileMap = component("TileMap", {
  /** A `.tmx` or `.tmj` file. Naming another takes away all that the old one has brought. */
  map: field.asset(),
  /** Multiplies the colours of its layers, and not of its objects' entities. Its alpha is their opacity. */
  tint: new Color(1, 1, 1, 1),
  /** Added to the sprite layer of each of its layers. */
  layer: field.i32(),
  /** A bit for each of its first 64 layers that is not to be drawn, from the bottom up. */
  hiddenLayers: field.u64(),
  /** Whether its layers are drawn. The entities of its objects have sprites of their own. */
  visible: true,
  /** Whether it is sharp or smooth when scaled or turned. */
  filter: field.oneOf(["default", "nearest", "linear"], "default"),
}, { view: true });
export type TileMap = Value<typeof TileMap>;

/** Simulation time, which is a count of ticks. */
export const Time = resource("Time", {
  /** How many ticks the scene ran before this one. */
  tick: field.u53(),
  /** Seconds of the scene's time before this tick. */
  elapsed: field.f64(),
  /** Seconds of the scene's time in this tick. */
  dt: 0.016666668,
  /** Ticks in a real second. */
  tickRate: field.u32(60),
  /** How fast the scene's time passes: 1 is real time, and at 0 only systems marked `always` run. */
  scale: 1,
  /** Real seconds in a tick, whatever the scale. */
  realDt: 0.016666668,
}, { view: true });
export type Time = Value<typeof Time>;

/**
 * Where an entity is in 3D: in the world, or with a `Parent` in that one's space. It is scaled, then turned, then moved.
 *
 * As in glTF, the unit is the metre, y is up, and a model faces +z. On an entity that has this, `Position2D`,
 * `Rotation2D` and `Scale2D` have no part in the `WorldTransform`.
 */
export const Transform3D = component("Transform3D", {
  /** It need not have the length 1. One of no length, or that is not a number, does not turn. */
  rotation: new Quat(0, 0, 0, 1),
  /** Where its origin is. */
  position: vec3(0, 0, 0),
  /** Along its own axes. */
  scale: vec3(1, 1, 1),
}, { view: true });
export type Transform3D = Value<typeof Transform3D>;

/** Has a widget show a field of a component or a resource. A slider, a checkbox or a text field also changes it. */
export const UIBinding = component("UIBinding", {
  /** The entity that has the component. With none, it is the widget or the nearest above it that has one. */
  target: field.entity(),
  /** A type and a field in it, such as `Health.points`, `Position2D.x` or `lander.Bag.items[2].count`. */
  field: field.text(128),
  /** For a bar or a slider, where its `max` is: another field of that type, or a type and a field as above. */
  max: field.text(128),
  /** The text around the value, such as `{} / {max}`, `{:.1} m`, `{:05}`, `{percent}%` or `{time}`. */
  format: field.text(128),
}, { view: true });
export type UIBinding = Value<typeof UIBinding>;

/** A picture on the screen. Its children form a column, so with `slice` it makes a skinned panel. */
export const UIImage = component("UIImage", {
  /** An image. */
  texture: field.asset(),
  /** The part to show, in pixels from its top left. Empty means all of it. */
  source: new Rect(),
  /** Multiplies its colours. */
  tint: new Color(1, 1, 1, 1),
  /** The left, top, right and bottom borders that do not stretch, in the image's pixels. */
  slice: vec4(0, 0, 0, 0),
  /** Screen pixels for each of the image's, in its own size and in those borders. */
  scale: 1,
  /** How many times it shows, side by side, up to 64: for a row of hearts. */
  count: field.u32(1),
  /** Whether it fills the widget even if that distorts it. One with `slice` always does. */
  stretch: false,
  /** How its pixels are read. */
  filter: field.oneOf(["default", "nearest", "linear"], "default"),
}, { view: true });
export type UIImage = Value<typeof UIImage>;

/** A widget's own look. A negative number, or a colour with a negative alpha, is left to the theme. */
export const UIStyle = component("UIStyle", {
  /** Its box. */
  backgroundColor: new Color(0, 0, 0, -1),
  /** Its text, and that of all in it. */
  textColor: new Color(0, 0, 0, -1),
  /** The edge of its box. */
  borderColor: new Color(0, 0, 0, -1),
  /** What is filled, ticked or primary, in it and in all in it. */
  accentColor: new Color(0, 0, 0, -1),
  /** Pixels, inside its box. */
  borderWidth: -1,
  /** Pixels. */
  borderRadius: -1,
  /** A TTF or OTF file, for it and for all in it. */
  font: field.asset(),
  /** Pixels, for it and for all in it. Controls and their padding scale with it. */
  fontSize: -1,
  /** Where its text goes, from (0, 0) at the top left to (1, 1). */
  textAlignment: vec2(-1, -1),
  /** Pixels between its edges and its content: left and right, then top and bottom. */
  padding: vec2(-1, -1),
  /** How far its shadow reaches, in pixels. */
  shadow: -1,
  /** From 0 to 1, for it and for all in it. */
  opacity: 1,
}, { view: true });
export type UIStyle = Value<typeof UIStyle>;

/** The look of all widgets, where they have none of their own. Hover, pressed and faded colours follow from these. */
export const UITheme = resource("UITheme", {
  /** A TTF or OTF file. With none, Noto Sans. */
  font: field.asset(),
  /** Pixels. Controls and their padding scale with it. */
  fontSize: 16,
  /** The size of a title's text against that. A pixel font wants whole numbers here and in the next two. */
  titleScale: 2,
  /** The same for a heading. */
  headingScale: 1.25,
  /** The same for a caption, and the text on a bar. */
  captionScale: 0.875,
  /** Whether titles, headings, bars and coloured buttons have bold text. */
  bold: true,
  /** Text. */
  textColor: new Color(0.93333334, 0.9411765, 0.9647059, 1),
  /** Panels. */
  panelColor: new Color(0.11372549, 0.1254902, 0.16862746, 1),
  /** Buttons. */
  controlColor: new Color(0.19607843, 0.21568628, 0.28235295, 1),
  /** What is sunk in: fields, lists, and the tracks of bars and sliders. */
  fieldColor: new Color(0.07058824, 0.078431375, 0.10980392, 1),
  /** The edges of all those. */
  borderColor: new Color(0.23921569, 0.2627451, 0.34117648, 1),
  /** What is filled, ticked, primary or focused. */
  accentColor: new Color(0.96862745, 0.67058825, 0.2901961, 1),
  /** Buttons of the kind `danger`. */
  dangerColor: new Color(0.8117647, 0.26666668, 0.2784314, 1),
  /** What dims the screen behind a modal widget. */
  scrimColor: new Color(0.02, 0.02, 0.04, 0.65),
  /** Pixels. */
  borderWidth: 1,
  /** Pixels. Panels have half as much again. */
  borderRadius: 8,
  /** Pixels between widgets. Panels have twice as much as padding. */
  spacing: 10,
  /** How far a panel's shadow reaches, in pixels. */
  shadow: 24,
  /** The seconds that a change of state takes. With 0, scrolling jumps too. */
  transition: 0.1,
  /** Plays when the player clicks a widget. */
  clickSound: field.asset(),
  /** Plays when the player moves the focus or the pointer to a control. */
  focusSound: field.asset(),
}, { view: true });
export type UITheme = Value<typeof UITheme>;

/** What any widget can be told. One that lacks it has the defaults. */
export const UIWidget = component("UIWidget", {
  /** Siblings are laid out and drawn from the lowest, and then from the oldest. */
  siblingOrder: field.i32(),
  /** Whether it, and all in it, show and take up room. */
  visible: true,
  /** Whether it, and all in it, answer to input. Controls that do not are drawn faded. */
  interactable: true,
  /** Whether its children are cut off at its edges. */
  clip: false,
  /** While nothing has the focus, it takes it, or its first control does. That is what makes a menu. */
  autofocus: false,
  /** It is drawn on top, over a dimmed screen, and alone gets the mouse and the focus. */
  modal: false,
  /** What it does to the mouse. */
  pointer: field.oneOf(["auto", "take", "pass"], "auto"),
}, { view: true });
export type UIWidget = Value<typeof UIWidget>;

/**
 * How fast an entity moves, in pixels a second. The `movement` system adds it to `Position2D`, or for a
 * `RigidBody2D` physics does. That of a body on a moving platform is relative to the platform.
 */
export const Velocity2D = component("Velocity2D", {
  /** To the right. */
  x: 0,
  /** Up. */
  y: 0,
}, { view: true });
export type Velocity2D = Value<typeof Velocity2D>;

/**
 * Text in the world, such as a name or a damage number. It is placed, turned and sized as a `Sprite` is, but never
 * mirrored.
 */
export const WorldText = component("WorldText", {
  /** A `.ttf` or `.otf` file. With none it is Noto Sans. */
  font: field.asset(),
  /** What it says. A line feed starts a new line. */
  text: field.text(256),
  /** World pixels to the em. To make text grow or pop, change its `Scale2D`, which is cheaper. */
  size: 16,
  /** Its alpha is the opacity of the whole, outline and shadow included. */
  color: new Color(1, 1, 1, 1),
  /** The point of the text's box that lies on the entity: (0, 0) is its top left and (0.5, 0.5) its middle. */
  origin: vec2(0.5, 0.5),
  /** Moves it from the entity, in pixels with y up. */
  offset: vec2(0, 0),
  /** The width at which lines are broken, in world pixels. With 0 they are not. */
  wrap: 0,
  /** From one line to the next, as a multiple of `size`. */
  lineHeight: 1.25,
  /** The colour of the outline. */
  outline: new Color(0, 0, 0, 1),
  /** How far the outline reaches out, in world pixels, up to a quarter of `size`. With 0 there is none. */
  outlineWidth: 0,
  /** The colour of a copy behind it. */
  shadow: new Color(0, 0, 0, 0),
  /** Where that copy is, in pixels with y up. */
  shadowOffset: vec2(1, -1),
  /** It is in front of the sprites of this layer, and behind those of higher ones. */
  layer: field.i32(),
  /** How its lines line up with one another. */
  align: field.oneOf(["left", "center", "right"], "center"),
  /** Whether it is bold. */
  bold: false,
  /** Whether it is italic. */
  italic: false,
  /** Whether it is drawn. */
  visible: true,
}, { view: true });
export type WorldText = Value<typeof WorldText>;

/**
 * Where an entity is in the world: its own position, rotation and scale inside those of its ancestors.
 *
 * The engine gives it to every parent and child, and keeps it up to date there and on any other entity that has it.
 * Writing it has no lasting effect.
 */
export const WorldTransform = component("WorldTransform", {
  /** The columns of the matrix from the entity's own space to the world. */
  matrix: field.array(vec4(), 4, [vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0), vec4(0, 0, 0, 1)]),
}, { view: true });
export type WorldTransform = Value<typeof WorldTransform>;
