/// The engine's components, resources and events. A field is `(type, name)` or `(type, name, default)`.
///
/// Generated from their schemas by `CAFFEINE_BLESS=1 scripts/test sdk_types`. Do not edit.
#pragma once

#include "types.h"

// clang-format off
/// Where children go across a row or column.
CAF_ENUM(CAF_NAMED(CafAlign, "Align"),
    /// From side to side, unless they have a size.
    CAF_ALIGN_STRETCH,
    /// At the top or left.
    CAF_ALIGN_START,
    /// In the middle.
    CAF_ALIGN_CENTER,
    /// At the bottom or right.
    CAF_ALIGN_END);

/// The light that reaches models from all around, and that metals mirror.
///
/// While it has its default and the game has no other light, a default `DirectionalLight` shines too.
CAF_RESOURCE(CAF_VIEW(CafAmbientLight, "AmbientLight"),
    /// From above the horizon.
    (CafColor, sky, {0.9f, 0.95f, 1.0f, 1.0f}),
    /// From below it.
    (CafColor, ground, {0.55f, 0.52f, 0.5f, 1.0f}),
    /// At 1, with a white sky and ground, a surface shows its own colour.
    (float, intensity, 0.35f));

/// A place in the parent.
CAF_ENUM(CAF_NAMED(CafAnchor, "Anchor"),
    /// Next in the parent's row or column. With no parent, the middle of the screen.
    CAF_ANCHOR_FLOW,
    /// The top left corner.
    CAF_ANCHOR_TOP_LEFT,
    /// The middle of the top edge.
    CAF_ANCHOR_TOP,
    /// The top right corner.
    CAF_ANCHOR_TOP_RIGHT,
    /// The middle of the left edge.
    CAF_ANCHOR_LEFT,
    /// The middle.
    CAF_ANCHOR_CENTER,
    /// The middle of the right edge.
    CAF_ANCHOR_RIGHT,
    /// The bottom left corner.
    CAF_ANCHOR_BOTTOM_LEFT,
    /// The middle of the bottom edge.
    CAF_ANCHOR_BOTTOM,
    /// The bottom right corner.
    CAF_ANCHOR_BOTTOM_RIGHT,
    /// All of the parent.
    CAF_ANCHOR_FILL);

/// What an animation tells of.
CAF_ENUM(CAF_NAMED(CafAnimationEventKind, "AnimationEventKind"),
    /// What a guest sees in the place of a kind that was added after it was built.
    CAF_ANIMATION_EVENT_KIND_OTHER,
    /// A frame, or a moment of a model's clip, that has an event was reached or passed.
    CAF_ANIMATION_EVENT_KIND_FRAME,
    /// A clip that does not loop has played to its end.
    CAF_ANIMATION_EVENT_KIND_ENDED,
    /// A machine has entered a state.
    CAF_ANIMATION_EVENT_KIND_ENTERED);

/// A value that the transitions of a machine test.
CAF_RECORD(CAF_NAMED(CafAnimationParameter, "AnimationParameter"),
    /// As the machine declares it.
    (CAF_TEXT(32), name),
    /// A number. For a flag or a trigger, anything but 0 means that it is set.
    (float, value));

/// Chooses the clips of the entity's `Animator` or `SkeletalAnimator`, by the rules of a state machine.
CAF_COMPONENT(CAF_VIEW(CafAnimationMachine, "AnimationMachine"),
    /// A machine's file, or one that a guest has defined.
    (CafAsset, machine),
    /// The state that it is in. Set it to go to another, whatever the transitions say. Empty means the machine's start.
    (CAF_TEXT(32), state),
    /// Those that are not listed have the machine's defaults.
    (CAF_LIST(CafAnimationParameter, 16), parameters),
    /// The state that the engine entered last.
    (CAF_TEXT(32), current),
    /// The one before that.
    (CAF_TEXT(32), previous));

/// What happens at the end of a clip.
CAF_ENUM(CAF_NAMED(CafPlayback, "Playback"),
    /// What the sheet says, which for most clips is to loop.
    CAF_PLAYBACK_DEFAULT,
    /// It starts again.
    CAF_PLAYBACK_LOOP,
    /// It stops on its last frame. A clip that goes to and fro does so once.
    CAF_PLAYBACK_ONCE,
    /// It goes to and fro.
    CAF_PLAYBACK_PING_PONG);

/// Plays a clip on the entity's `Sprite`, of which it sets `texture` and `source`. The entity gets one if it has none.
CAF_COMPONENT(CAF_VIEW(CafAnimator, "Animator"),
    /// A sprite sheet, or an image that `frame_size` cuts into a grid.
    (CafAsset, sheet),
    /// A clip of the sheet, or frames by number as in `4-7`, `7-4` or `4`. Empty means all frames. Changing it plays
    /// the new one from its start.
    (CAF_TEXT(32), clip),
    /// A clip to go on with once this one has ended. Then this is emptied, and `playback` is the default again.
    (CAF_TEXT(32), next),
    /// For an image, the pixels of one frame. A side of 0 is the image's height, which suits a row of squares.
    (CafVec2, frame_size),
    /// Frames in a second, in place of the clip's own timing. 0 keeps that.
    (float, fps),
    /// Multiplies the pace. 0 holds the frame, and a negative value plays backwards.
    (float, speed, 1.0f),
    /// The seconds that the next change of `clip` takes to cross-fade.
    (float, fade),
    /// What happens at the end of the clip.
    (CafPlayback, playback),
    /// Holds the frame, the cross-fade and the transitions of a machine.
    (bool, paused),
    /// Plays in real time, whatever the scene's time scale.
    (bool, real_time),
    /// Whether the clip has begun. Clear it, and set `time`, to play from there.
    (bool, started),
    /// Seconds into the clip, over all its loops. Setting it jumps, without the events in between.
    (double, time),
    /// The clip that `time` is about. The engine sets this and the fields below.
    (CAF_TEXT(32), playing),
    /// The frame that shows, counted from the clip's first.
    (uint32_t, frame),
    /// The seconds of the cross-fade that began last.
    (float, fade_length),
    /// Whether a clip that does not loop stands at its end.
    (bool, finished));

/// Names a file of the package, and keeps it in memory for as long as the entity has this component.
CAF_COMPONENT(CAF_VIEW(CafAssetRef, "AssetRef"),
    /// The file, such as `data/waves.json`. It may be changed, or left empty for none.
    (CAF_TEXT(128), path),
    /// The handle of `path`, which the engine fills in within a tick.
    (CafAsset, handle),
    /// Whether the file is loaded and kept in memory. Otherwise the component only gives its handle.
    (bool, auto_load, true));

/// Plays a sound from wherever the entity is, or from nowhere in particular if it has no `Position2D` or `Parent`.
///
/// It takes no voice from the pool, so a scene may have any number. All keep time, and the loudest are heard.
CAF_COMPONENT(CAF_VIEW(CafAudioEmitter, "AudioEmitter"),
    /// A WAV, Ogg Vorbis, FLAC or MP3 file. Changing it plays the new one from its start.
    (CafAsset, sound),
    /// From 0 to 1.
    (float, volume, 1.0f),
    /// How fast and how high it plays, from 0.25 to 4.
    (float, pitch, 1.0f),
    /// Up to this many pixels from the listener it has its full volume.
    (float, near, 200.0f),
    /// From this many on it is silent.
    (float, far, 1200.0f),
    /// When too many are within earshot, those of a higher priority are heard first.
    (int32_t, priority),
    /// Whether it plays. Clearing it pauses; at the end of a sound the engine clears it, and sets `time` to 0.
    (bool, playing, true),
    /// Whether it starts again at its end, without a gap.
    (bool, looped),
    /// Plays in real time. Otherwise the scene's time scale changes its pitch, and a scale of 0 pauses it.
    (bool, real_time),
    /// Seconds into the sound. Setting it jumps there.
    (double, time),
    /// The sound that `time` is about. The engine sets it.
    (CafAsset, current));

/// Where the sounds that have a place are heard from.
CAF_RESOURCE(CAF_VIEW(CafAudioListener, "AudioListener"),
    /// Whether it has the camera's place and direction, and not `position` and `forward`.
    (bool, follows_camera, true),
    /// An entity whose place it has instead, while that has one.
    (CafEntity, target),
    /// In pixels.
    (CafVec2, position),
    /// The way that it faces. Its right ear is a quarter turn clockwise from that.
    (CafVec2, forward, {0.0f, 1.0f}),
    /// A sound this many pixels to one side is heard on that side alone. 0 turns panning off.
    (float, pan_distance, 800.0f));

/// How a sprite mixes with what lies behind it.
CAF_ENUM(CAF_NAMED(CafBlendMode, "BlendMode"),
    /// Covers it, as far as the sprite is opaque.
    CAF_BLEND_MODE_ALPHA,
    /// Adds to it, like light: for fire, sparks and glows.
    CAF_BLEND_MODE_ADDITIVE);

/// Fixes a child to a bone of its parent's `Model3D`. The child's `Transform3D` is then in that bone's space.
CAF_COMPONENT(CAF_VIEW(CafBoneAttachment, "BoneAttachment"),
    /// The columns of the matrix from the bone's space to the parent's. The engine sets it.
    (CAF_ARRAY(CafVec4, 4), matrix, {{1.0f, 0.0f, 0.0f, 0.0f}, {0.0f, 1.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 1.0f, 0.0f}, {0.0f, 0.0f, 0.0f, 1.0f}}),
    /// The name of any node of the model.
    (CAF_TEXT(64), bone),
    /// Whether the engine has looked for that yet.
    (bool, started));

/// How much a button stands out.
CAF_ENUM(CAF_NAMED(CafButtonKind, "ButtonKind"),
    /// In the theme's colour for controls.
    CAF_BUTTON_KIND_NORMAL,
    /// In the accent colour.
    CAF_BUTTON_KIND_PRIMARY,
    /// In the colour of warning.
    CAF_BUTTON_KIND_DANGER,
    /// With no box until it is pointed at, and its text on the left: for the rows of a list.
    CAF_BUTTON_KIND_FLAT);

/// Gives `OnClick`. Its children form a row, before its text.
CAF_COMPONENT(CAF_VIEW(CafButton, "Button"),
    /// What it says.
    (CAF_TEXT(128), text),
    /// How much it stands out.
    (CafButtonKind, kind),
    /// Marks it as the chosen tab or row.
    (bool, selected),
    /// Its colour at rest. With a negative alpha, this and the next two are left to the theme.
    (CafColor, idle_color, {0.0f, 0.0f, 0.0f, -1.0f}),
    /// Its colour under the pointer.
    (CafColor, hover_color, {0.0f, 0.0f, 0.0f, -1.0f}),
    /// Its colour while it is pressed.
    (CafColor, pressed_color, {0.0f, 0.0f, 0.0f, -1.0f}));

/// What part of the world is on the screen. Write its fields to drive it.
CAF_RESOURCE(CAF_VIEW(CafCamera2D, "Camera2D"),
    /// The world point in the middle of the viewport, in pixels with y up.
    (CafVec2, position),
    /// Screen pixels for each world pixel: 2 shows everything twice as large.
    (float, zoom, 1.0f),
    /// Degrees that the camera is turned anticlockwise, so that the world seems to turn clockwise.
    (float, rotation),
    /// The part of the screen to draw in, in pixels from its top left. Empty means all of it.
    (CafRect, viewport),
    /// The width over the height of the world shown, stretched to fill the viewport. 0 means the viewport's own.
    (float, aspect),
    /// Seconds that following takes to close 63% of the distance to its target. 0 holds the target in the middle.
    (float, smoothing, 0.1f),
    /// The entity to follow, or none. The camera stays put while it has neither a `Position2D` nor a `Parent`.
    (CafEntity, target),
    /// From the target to the point that is followed, in world pixels: to look ahead of it, or above.
    (CafVec2, offset),
    /// The width and height of a box in the middle of the view, in world pixels, in which that point moves unfollowed.
    (CafVec2, dead_zone),
    /// The part of the world that the view stays inside, from its bottom left corner. Empty means no limit.
    (CafRect, bounds),
    /// The furthest that a shake moves the view along each axis, in world pixels.
    (CafVec2, shake_intensity),
    /// Seconds over which a shake fades out.
    (float, shake_duration),
    /// Seconds of shaking left. Set it to `shake_duration` to start a shake.
    (float, shake_time),
    /// How far the shake has moved the view from `position` in this tick. The engine writes it.
    (CafVec2, shake_offset),
    /// The entity that was followed in the last tick. The engine writes it.
    (CafEntity, last_target),
    /// Where `last_target` was then. The engine writes it.
    (CafVec2, last_target_position));

/// How a `Camera3D` flattens space.
CAF_ENUM(CAF_NAMED(CafProjection, "Projection"),
    /// What is further away looks smaller.
    CAF_PROJECTION_PERSPECTIVE,
    /// Sizes do not depend on distance.
    CAF_PROJECTION_ORTHOGRAPHIC);

/// From where models are seen. Write its fields to drive it. Lengths are in metres.
CAF_RESOURCE(CAF_VIEW(CafCamera3D, "Camera3D"),
    /// Where the eye is: in the world, or with a `target`, from that.
    (CafVec3, position, {0.0f, 2.0f, 6.0f}),
    /// The point in the middle of the viewport, in the same space.
    (CafVec3, look_at, {0.0f, 1.0f, 0.0f}),
    /// The direction that points up on the screen, as far as it can.
    (CafVec3, up, {0.0f, 1.0f, 0.0f}),
    /// Whether `fov` or `height` applies.
    (CafProjection, projection),
    /// In perspective, the angle from the bottom of the viewport to its top, in radians.
    (float, fov, 0.87f),
    /// Otherwise, the length from the bottom of the viewport to its top.
    (float, height, 10.0f),
    /// What is closer to the eye is cut off.
    (float, near, 0.1f),
    /// What is further from the eye is cut off.
    (float, far, 1000.0f),
    /// Multiplies all light.
    (float, exposure, 1.0f),
    /// The part of the screen to draw in, in pixels from its top left. Empty means all of it.
    (CafRect, viewport),
    /// The entity that carries the camera along, or none. If it ends, the camera stays where it was.
    (CafEntity, target),
    /// Whether the camera turns with its target too, as the eyes in a head do.
    (bool, turns_with_target),
    /// Seconds that following takes to close 63% of the way. 0 fixes the camera to its target.
    (float, smoothing),
    /// Where following has put the origin of `position` and `look_at`. The engine writes it.
    (CafVec3, anchor),
    /// How following has turned them. The engine writes it.
    (CafQuat, anchor_rotation),
    /// The entity that was followed in the last tick. The engine writes it.
    (CafEntity, last_target),
    /// Where `last_target` was then. The engine writes it.
    (CafVec3, last_target_position));

/// A widget that covers the screen, and can scale all that is in it. It centres its children in a column.
CAF_COMPONENT(CAF_VIEW(CafCanvas, "Canvas"),
    /// The screen that it was made for, in pixels. On another, it scales so that this much fits. A side of 0 asks nothing.
    (CafVec2, design_size),
    /// The least that it scales by.
    (float, min_scale, 0.1f),
    /// The most. With 1, it only shrinks.
    (float, max_scale, 10.0f));

/// A box that the player ticks.
CAF_COMPONENT(CAF_VIEW(CafCheckbox, "Checkbox"),
    /// What it says beside the box.
    (CAF_TEXT(128), text),
    /// Whether it is ticked.
    (bool, checked));

/// The outline of a collider.
CAF_ENUM(CAF_NAMED(CafColliderShape, "ColliderShape"),
    /// A box of `size`, along the axes.
    CAF_COLLIDER_SHAPE_BOX,
    /// A circle of `radius`.
    CAF_COLLIDER_SHAPE_CIRCLE);

/// The space that an entity takes up, centred on its position. It neither turns nor scales.
///
/// Without a `RigidBody2D` it is an obstacle that nothing pushes, and a thing that queries find.
CAF_COMPONENT(CAF_VIEW(CafCollider2D, "Collider2D"),
    /// Width and height of a box, in pixels.
    (CafVec2, size, {1.0f, 1.0f}),
    /// Radius of a circle, in pixels.
    (float, radius, 0.5f),
    /// From the entity's position to the centre.
    (CafVec2, offset),
    /// The layer that it is on, from 0 to 31.
    (uint32_t, layer),
    /// A bit for each layer that it meets. Two colliders meet if each has the other's.
    (uint32_t, mask, 4294967295),
    /// Box or circle.
    (CafColliderShape, shape),
    /// Whether physics leaves it where it is. Such a collider costs nothing on a tick in which none of them changes.
    (bool, is_static),
    /// Whether it only detects others, and stops none.
    (bool, is_trigger),
    /// Whether it stops only the bodies that come down on it from above.
    (bool, is_one_way));

/// Where children go along a row or column.
CAF_ENUM(CAF_NAMED(CafJustify, "Justify"),
    /// At the left or top.
    CAF_JUSTIFY_START,
    /// In the middle.
    CAF_JUSTIFY_CENTER,
    /// At the right or bottom.
    CAF_JUSTIFY_END,
    /// From end to end, with the room that is left between them.
    CAF_JUSTIFY_SPACE_BETWEEN);

/// Puts a widget's children below one another. On its own, it is a widget that draws nothing.
CAF_COMPONENT(CAF_VIEW(CafColumn, "Column"),
    /// Pixels between them. -1 is the theme's `spacing`.
    (float, gap, -1.0f),
    /// Where they go from left to right.
    (CafAlign, align),
    /// Where they go from top to bottom.
    (CafJustify, justify));

/// The entity is destroyed at the end of this tick.
CAF_COMPONENT(CAF_VIEW(CafDestroy, "Destroy"));

/// A light from far away, such as the sun. The entity needs no place.
CAF_COMPONENT(CAF_VIEW(CafDirectionalLight, "DirectionalLight"),
    /// The way that the light travels. The entity's rotation turns it.
    (CafVec3, direction, {-0.5f, -0.8f, -0.4f}),
    /// Its alpha is ignored.
    (CafColor, color, {1.0f, 1.0f, 1.0f, 1.0f}),
    /// At 1, a matt surface that faces the light shows its own colour.
    (float, intensity, 0.8f),
    /// Of the lights that have this, the oldest does.
    (bool, casts_shadow, true),
    /// How far from the camera shadows reach, in metres. Less makes them sharper.
    (float, shadow_distance, 50.0f));

/// Hides an entity from every query that does not mention this tag, and so from movement and drawing.
CAF_COMPONENT(CAF_VIEW(CafDisabled, "Disabled"));

/// Marks an enemy.
CAF_COMPONENT(CAF_VIEW(CafEnemy, "Enemy"));

/// The part that a label plays, which sets its size and weight.
CAF_ENUM(CAF_NAMED(CafLabelKind, "LabelKind"),
    /// Plain text.
    CAF_LABEL_KIND_BODY,
    /// Twice as large, and bold.
    CAF_LABEL_KIND_TITLE,
    /// A little larger, and bold.
    CAF_LABEL_KIND_HEADING,
    /// Smaller and fainter.
    CAF_LABEL_KIND_CAPTION);

/// A text on the screen.
CAF_COMPONENT(CAF_VIEW(CafLabel, "Label"),
    /// What it says. A line break starts a new line.
    (CAF_TEXT(4096), text),
    /// Its size and weight.
    (CafLabelKind, kind),
    /// Whether lines break where the room ends.
    (bool, word_wrap, true));

/// Destroys its entity after a time or with its clip, so that a spark or a bullet needs no code.
CAF_COMPONENT(CAF_VIEW(CafLifetime, "Lifetime"),
    /// What is left, in the scene's time. It is endless by default.
    (float, seconds, INFINITY),
    /// Over this many of the last seconds, its `Sprite`, its `WorldText` and its widget fade out.
    (float, fade),
    /// Whether it also ends once its animator has played its last clip to the end.
    (bool, ends_with_clip));

/// The entity was made from an object of a map.
CAF_COMPONENT(CAF_VIEW(CafMapObject, "MapObject"),
    /// The entity that has the `TileMap`.
    (CafEntity, map),
    /// The object's ID in Tiled.
    (uint32_t, id),
    /// Its width and height in the map's pixels.
    (CafVec2, size),
    /// Its class.
    (CAF_TEXT(64), CAF_NAMED(class_name, "class")));

/// Shows a 3D model at the entity's `Transform3D`.
CAF_COMPONENT(CAF_VIEW(CafModel3D, "Model3D"),
    /// A `.glb` or `.gltf` file, or a `.caf` that was baked from one.
    (CafAsset, model),
    /// Multiplies the base colour of its materials. An alpha below 1 makes it see-through.
    (CafColor, tint, {1.0f, 1.0f, 1.0f, 1.0f}),
    /// Whether it is drawn.
    (bool, visible, true),
    /// Whether it keeps the light from what is behind it.
    (bool, casts_shadow, true));

/// The weight of a morph target.
CAF_RECORD(CAF_NAMED(CafMorphWeight, "MorphWeight"),
    /// The target's name, or for one without a name its number in its mesh.
    (CAF_TEXT(32), name),
    /// 0 is none of it, and 1 all. One that is not finite is passed over.
    (float, value));

/// Sets morph targets of the entity's `Model3D`, such as a smile, over whatever its clips say of them.
CAF_COMPONENT(CAF_VIEW(CafMorphWeights, "MorphWeights"),
    /// Targets that are not listed follow the clips.
    (CAF_LIST(CafMorphWeight, 16), weights));

/// What an entity is called. Names need not be unique.
CAF_COMPONENT(CAF_VIEW(CafName, "Name"),
    /// Up to 64 bytes of UTF-8.
    (CAF_TEXT(64), value));

/// Something has happened in an entity's animation. For a mod's entity it comes only if that mod may publish it.
CAF_EVENT(CAF_VIEW(CafOnAnimation, "OnAnimation"),
    /// The one that is animated.
    (CafEntity, entity),
    /// The name of the frame's event, of the clip that has ended, or of the state that was entered.
    (CAF_TEXT(32), name),
    /// The clip that plays.
    (CAF_TEXT(32), clip),
    /// The frame, counted from the clip's first. It is 0 for a state, and for a model.
    (uint32_t, frame),
    /// What has happened.
    (CafAnimationEventKind, kind, CAF_ANIMATION_EVENT_KIND_FRAME));

/// A file of the package was saved, added or deleted while the engine watches for changes. If it is a loaded asset, it
/// has already been reloaded.
CAF_EVENT(CAF_VIEW(CafOnAssetChanged, "OnAssetChanged"),
    /// The handle that loading the file gives.
    (CafAsset, asset),
    /// The file, such as `data/waves.json`.
    (CAF_TEXT(256), path));

/// A button or a checkbox was clicked, or activated by a key or a gamepad.
CAF_EVENT(CAF_VIEW(CafOnClick, "OnClick"),
    /// The widget.
    (CafEntity, entity),
    /// Its `Name`, if it has one.
    (CAF_TEXT(64), name),
    /// The mod that it belongs to. It is empty for the game's.
    (CAF_TEXT(64), owner));

/// Two colliders began to touch.
CAF_EVENT(CAF_VIEW(CafOnCollision2D, "OnCollision2D"),
    /// One of them. If just one is a trigger, it is this.
    (CafEntity, a),
    /// The other.
    (CafEntity, b),
    /// Where, in the world.
    (CafVec2, contact_point),
    /// A unit vector from `a` to `b`.
    (CafVec2, normal),
    /// How far they overlap, in pixels. Bodies are stopped at the surface, so for those it is nearly always 0.
    (float, penetration),
    /// How fast they were closing, in pixels a second.
    (float, speed),
    /// Whether `a` is a trigger.
    (bool, is_trigger));

/// Two colliders no longer touch. Either entity may be gone.
CAF_EVENT(CAF_VIEW(CafOnCollisionEnd2D, "OnCollisionEnd2D"),
    /// As when they began.
    (CafEntity, a),
    /// The other.
    (CafEntity, b),
    /// Whether `a` is a trigger.
    (bool, is_trigger));

/// An entity died. Gameplay code publishes it.
CAF_EVENT(CAF_VIEW(CafOnDeath, "OnDeath"),
    /// Who died.
    (CafEntity, entity),
    /// Who did it, or none.
    (CafEntity, killer));

/// An entity was spawned.
CAF_EVENT(CAF_VIEW(CafOnEntityCreated, "OnEntityCreated"),
    /// The new entity.
    (CafEntity, entity));

/// An entity was destroyed.
CAF_EVENT(CAF_VIEW(CafOnEntityDestroyed, "OnEntityDestroyed"),
    /// The id that it had.
    (CafEntity, entity));

/// A widget has got the focus, or lost it.
CAF_EVENT(CAF_VIEW(CafOnFocus, "OnFocus"),
    /// The widget.
    (CafEntity, entity),
    /// Its `Name`, if it has one.
    (CAF_TEXT(64), name),
    /// The mod that it belongs to. It is empty for the game's.
    (CAF_TEXT(64), owner),
    /// Whether it has got it.
    (bool, gained));

/// An entity was hurt or healed. Gameplay code publishes it.
CAF_EVENT(CAF_VIEW(CafOnHealthChanged, "OnHealthChanged"),
    /// Whose health.
    (CafEntity, entity),
    /// Before.
    (float, old_health),
    /// After.
    (float, new_health));

/// The pointer has come onto a widget, or left it.
CAF_EVENT(CAF_VIEW(CafOnHover, "OnHover"),
    /// The widget.
    (CafEntity, entity),
    /// Its `Name`, if it has one.
    (CAF_TEXT(64), name),
    /// The mod that it belongs to. It is empty for the game's.
    (CAF_TEXT(64), owner),
    /// Whether it has come.
    (bool, entered));

/// A scene was loaded from its file. Its systems read this on their first tick.
CAF_EVENT(CAF_VIEW(CafOnLevelLoaded, "OnLevelLoaded"),
    /// The path of the scene's file.
    (CAF_TEXT(256), level_name));

/// A scene or a saved game could not be loaded, and this scene runs on.
CAF_EVENT(CAF_VIEW(CafOnLoadFailed, "OnLoadFailed"),
    /// The path of the scene, or the name of the slot.
    (CAF_TEXT(256), name),
    /// The error, as it was logged.
    (CAF_TEXT(512), cause));

/// As `OnAnimation`, for the entities of mods. Any mod may read it.
CAF_EVENT(CAF_VIEW(CafOnModAnimation, "OnModAnimation"),
    /// The one that is animated.
    (CafEntity, entity),
    /// The name of the frame's event, of the clip that has ended, or of the state that was entered.
    (CAF_TEXT(32), name),
    /// The clip that plays.
    (CAF_TEXT(32), clip),
    /// The frame, counted from the clip's first. It is 0 for a state, and for a model.
    (uint32_t, frame),
    /// What has happened.
    (CafAnimationEventKind, kind, CAF_ANIMATION_EVENT_KIND_FRAME));

/// Mods have been found, removed, turned on or turned off, or one has failed.
CAF_EVENT(CAF_VIEW(CafOnModsChanged, "OnModsChanged"));

/// A save that a guest asked for is on the disk, or has failed.
CAF_EVENT(CAF_VIEW(CafOnSaved, "OnSaved"),
    /// The name of the slot.
    (CAF_TEXT(64), slot),
    /// Empty if it worked. Otherwise the slot holds what it held before.
    (CAF_TEXT(512), error),
    /// Whether this game has just been loaded from that save. It hears of it too, so that no code waits for ever.
    (bool, resumed));

/// The scene above this one was popped, and this one runs again.
CAF_EVENT(CAF_VIEW(CafOnSceneReturned, "OnSceneReturned"),
    /// The path of the scene that ended.
    (CAF_TEXT(256), scene),
    /// What it returned.
    (CAF_LIST(uint8_t, 4096), bytes));

/// The player has pressed Enter in a text field.
CAF_EVENT(CAF_VIEW(CafOnSubmit, "OnSubmit"),
    /// The widget.
    (CafEntity, entity),
    /// Its `Name`, if it has one.
    (CAF_TEXT(64), name),
    /// The mod that it belongs to. It is empty for the game's.
    (CAF_TEXT(64), owner),
    /// What the field holds.
    (CAF_TEXT(256), text));

/// A swap that a guest asked for has been made or refused. New code that then faults in its first tick is still
/// swapped back.
CAF_EVENT(CAF_VIEW(CafOnSwapped, "OnSwapped"),
    /// The guest whose code was to change. A mod's is `mod/guest`.
    (CAF_TEXT(132), guest),
    /// Empty if it worked. Otherwise the old code runs on.
    (CAF_TEXT(512), error));

/// Publish this in the tick in which an entity jumps, and it is drawn at its new place with nothing in between.
CAF_EVENT(CAF_VIEW(CafOnTeleport, "OnTeleport"),
    /// The entity that jumped.
    (CafEntity, entity));

/// The player has changed a slider, a checkbox or a text field.
CAF_EVENT(CAF_VIEW(CafOnValueChanged, "OnValueChanged"),
    /// The widget.
    (CafEntity, entity),
    /// Its `Name`, if it has one.
    (CAF_TEXT(64), name),
    /// The mod that it belongs to. It is empty for the game's.
    (CAF_TEXT(64), owner),
    /// A slider's value, 1 or 0 for a checkbox, or the number of characters in a field.
    (float, value));

/// In a mod, the entities that it has spawned have this, so `With<Own>` keeps a query to them. Only the engine adds it.
/// The game's own guests never see it.
CAF_COMPONENT(CAF_VIEW(CafOwn, "Own"));

/// A box with a background, which keeps clicks from the game. Its children form a column.
CAF_COMPONENT(CAF_VIEW(CafPanel, "Panel"));

/// Makes the entity a child of another: it is placed relative to that one, and destroyed with it.
///
/// Insert it, or remove it, to change the parent. A query can only read it.
CAF_COMPONENT(CAF_VIEW(CafParent, "Parent"),
    /// A live entity that is neither this one nor below it.
    (CafEntity, parent));

/// Marks a short-lived effect.
CAF_COMPONENT(CAF_VIEW(CafParticle, "Particle"));

/// The settings of a scene's physics.
CAF_RESOURCE(CAF_VIEW(CafPhysics2D, "Physics2D"),
    /// Pixels a second, each second. Zero suits a game that is seen from above.
    (CafVec2, gravity, {0.0f, -588.60004f}),
    /// The steps in a tick, from 1 to 32. More make tall stacks, and heavy bodies on light ones, stiffer.
    (uint32_t, substeps, 4));

/// Marks an entity that a player controls.
CAF_COMPONENT(CAF_VIEW(CafPlayer, "Player"));

/// Lets the player steer an entity with no code: on each tick it sets the entity's `Velocity2D`.
///
/// The defaults suit a game seen from above. For one seen from the side, empty `move_axis_y` and name a
/// `jump_action`.
CAF_COMPONENT(CAF_VIEW(CafPlayerInput, "PlayerInput"),
    /// An action that must be held for the axes to move the entity. If empty, they always do.
    (CAF_TEXT(32), move_action),
    /// An action whose every press sets the upward speed to `jump_force`, on the ground or not. May be empty.
    (CAF_TEXT(32), jump_action),
    /// The axis that moves the entity to the right. If empty, the horizontal speed is left alone.
    (CAF_TEXT(32), move_axis_x, "MoveX"),
    /// The axis that moves the entity down. If empty, the vertical speed is left to jumps and gravity.
    (CAF_TEXT(32), move_axis_y, "MoveY"),
    /// The top speed in any direction, in pixels a second.
    (float, move_speed, 300.0f),
    /// The upward speed at the start of a jump, in pixels a second.
    (float, jump_force, 600.0f));

/// A light at the entity's `Transform3D`, which shines in all directions and casts no shadow.
CAF_COMPONENT(CAF_VIEW(CafPointLight, "PointLight"),
    /// Its alpha is ignored.
    (CafColor, color, {1.0f, 1.0f, 1.0f, 1.0f}),
    /// As that of a `DirectionalLight`, one metre away. It falls with the square of the distance.
    (float, intensity, 4.0f),
    /// The metres at which it has faded to nothing.
    (float, range, 10.0f));

/// What a widget does to the mouse.
CAF_ENUM(CAF_NAMED(CafPointerMode, "PointerMode"),
    /// Controls, panels and lists take it. The rest let it through.
    CAF_POINTER_MODE_AUTO,
    /// It takes the mouse, and gives `OnHover` and `OnClick`, whatever it is.
    CAF_POINTER_MODE_TAKE,
    /// The mouse goes through it, though not through its children.
    CAF_POINTER_MODE_PASS);

/// Where an entity is, in pixels: in the world, or with a `Parent` in that one's space.
CAF_COMPONENT(CAF_VIEW(CafPosition2D, "Position2D"),
    /// To the right.
    (float, x),
    /// Up.
    (float, y));

/// A bar that is filled as far as a value.
CAF_COMPONENT(CAF_VIEW(CafProgressBar, "ProgressBar"),
    /// What it shows.
    (float, value, 50.0f),
    /// The value at which it is empty.
    (float, min),
    /// The value at which it is full.
    (float, max, 100.0f),
    /// Whether it says the percentage, or its binding's format.
    (bool, show_text, true));

/// Marks something that was shot or thrown.
CAF_COMPONENT(CAF_VIEW(CafProjectile, "Projectile"));

/// A widget's place and size, in pixels with y down. One that lacks it flows, and is as large as its content.
CAF_COMPONENT(CAF_VIEW(CafRectTransform, "RectTransform"),
    /// Where it is fixed, inside its parent's padding.
    (CafAnchor, anchor),
    /// The same as fractions of the parent, from (0, 0) at its top left. -1 leaves it to `anchor`.
    (CafVec2, anchor_min, {-1.0f, -1.0f}),
    /// Where this is greater, the widget stretches between the two. -1 is the same as `anchor_min`.
    (CafVec2, anchor_max, {-1.0f, -1.0f}),
    /// The point of the widget that lies on the anchor, as fractions of itself. -1 matches the anchor.
    (CafVec2, pivot, {-1.0f, -1.0f}),
    /// Moves it from there, or from its place in the flow.
    (CafVec2, offset),
    /// A side of 0 fits its content. A side that stretches between anchors grows by this much.
    (CafVec2, size),
    /// It is never smaller.
    (CafVec2, min_size),
    /// It is never larger. A side of 0 has no limit.
    (CafVec2, max_size),
    /// Its share of the room that is left in its parent's row or column.
    (float, grow));

/// Has physics move the entity, which gets a `Velocity2D` if it lacks one. With a `Collider2D` it meets others.
///
/// Physics writes the last six fields on every tick.
CAF_COMPONENT(CAF_VIEW(CafRigidBody2D, "RigidBody2D"),
    /// In any unit, as long as all bodies share it.
    (float, mass, 1.0f),
    /// The share of its speed that it keeps in a bounce. Of two bodies, the lower counts.
    (float, restitution, 0.5f),
    /// The coefficient of friction. Of two bodies, the root of the product counts.
    (float, friction, 0.3f),
    /// Pixels a second, each second, besides gravity.
    (CafVec2, acceleration),
    /// How much of the scene's gravity it feels.
    (float, gravity_scale, 1.0f),
    /// How fast it slows by itself: its speed falls by a factor of e in `1 / damping` seconds.
    (float, damping),
    /// Pushes it for the next tick, and is then zero again. It is mass times acceleration.
    (CafVec2, force),
    /// Changes its velocity by this over its mass on the next tick, and is then zero again.
    (CafVec2, impulse),
    /// Whether only its velocity moves it. It then pushes and carries others, and nothing stops it.
    (bool, is_kinematic),
    /// Whether it falls through one-way colliders.
    (bool, drops_through),
    /// Whether it is left alone once it has come to rest, until something disturbs it.
    (bool, can_sleep, true),
    /// Whether that is so now.
    (bool, is_asleep),
    /// Whether it stands on something. Up is against gravity, and a slope of 45° is still ground.
    (bool, on_ground),
    /// Whether it touches something above it.
    (bool, on_ceiling),
    /// Whether it touches something to its left.
    (bool, on_left_wall),
    /// Whether it touches something to its right.
    (bool, on_right_wall),
    /// What it stands on, or none.
    (CafEntity, ground));

/// How an entity is turned.
CAF_COMPONENT(CAF_VIEW(CafRotation2D, "Rotation2D"),
    /// Radians, anticlockwise.
    (float, angle));

/// Puts a widget's children side by side. On its own, it is a widget that draws nothing.
CAF_COMPONENT(CAF_VIEW(CafRow, "Row"),
    /// Pixels between them. -1 is the theme's `spacing`.
    (float, gap, -1.0f),
    /// Where they go from top to bottom.
    (CafAlign, align, CAF_ALIGN_CENTER),
    /// Where they go from left to right.
    (CafJustify, justify),
    /// Whether those that do not fit start a new line, which makes a grid.
    (bool, wrap));

/// How an entity is stretched. 1 is its natural size.
CAF_COMPONENT(CAF_VIEW(CafScale2D, "Scale2D"),
    /// Along its own x axis.
    (float, x, 1.0f),
    /// Along its own y axis.
    (float, y, 1.0f));

/// The logical screen. The engine sets it between ticks.
CAF_RESOURCE(CAF_VIEW(CafScreen, "Screen"),
    /// Width and height in logical pixels: the game's fixed resolution, or else the size of the window.
    (CafVec2, size, {1280.0f, 720.0f}));

/// Has a shader redraw the whole screen: this scene, and the scenes that show below it.
CAF_RESOURCE(CAF_VIEW(CafScreenShader, "ScreenShader"),
    /// A `.wgsl` file that defines `fn screen`, or none.
    (CafAsset, shader),
    /// The highest sprite layer of this scene that the shader changes. Higher ones are drawn afterwards, untouched:
    /// with -1, a pause menu on layer 0 stays sharp over the game that it blurs.
    (int32_t, max_layer, 2147483647),
    /// Eight numbers for the shader, which reads them as `params`.
    (CAF_ARRAY(CafVec4, 2), params));

/// A column, or with a `Row` a row, that scrolls when its children do not fit.
CAF_COMPONENT(CAF_VIEW(CafScrollList, "ScrollList"),
    /// How many pixels it has scrolled. The engine keeps it within what there is.
    (float, offset));

/// A cross-fade of a `SkeletalAnimator`.
CAF_RECORD(CAF_NAMED(CafSkeletalFade, "SkeletalFade"),
    /// How much of the pose is still the old one: from 1 down to 0, where it is over.
    (float, share),
    /// The seconds of all of it.
    (float, seconds),
    /// How many passes the old clip has played.
    (double, passes),
    /// And how many seconds.
    (double, elapsed),
    /// The old clip, which plays on.
    (CAF_TEXT(32), clip),
    /// The state of a machine that it was of.
    (CAF_TEXT(32), state),
    /// What happens at its end.
    (CafPlayback, playback),
    /// Whether the old pose stands still instead, as it does when one cross-fade has interrupted another.
    (bool, held));

/// Plays a clip of the entity's `Model3D`: its bones, other nodes and morph targets move.
CAF_COMPONENT(CAF_VIEW(CafSkeletalAnimator, "SkeletalAnimator"),
    /// A clip's name, or its number from 0. Empty means the first. Changing it plays the new one from its start.
    (CAF_TEXT(32), clip),
    /// A clip to go on with once this one has ended. Then this is emptied, and `playback` is the default again.
    (CAF_TEXT(32), next),
    /// Multiplies the pace. 0 holds the pose, and a negative value plays backwards.
    (float, speed, 1.0f),
    /// The seconds that the next change of `clip` takes to cross-fade.
    (float, fade, 0.2f),
    /// Seconds into the clip, over all its loops. Setting it jumps, without the events in between.
    (double, time),
    /// The seconds that have been played, by which the clips of a blend go that are not in sync.
    (double, elapsed),
    /// The seconds of one pass through the clip or the blend. The engine sets this, `playing`, `leaving` and `finished`.
    (float, length),
    /// The clip that `time` is about.
    (CAF_TEXT(32), playing),
    /// What happens at the end of the clip. By default it loops.
    (CafPlayback, playback),
    /// Holds the clip, the cross-fade and the transitions of a machine.
    (bool, paused),
    /// Plays in real time, whatever the scene's time scale.
    (bool, real_time),
    /// Whether the clip has begun. Clear it, and set `time`, to play from there.
    (bool, started),
    /// Whether a clip that does not loop stands at its end.
    (bool, finished),
    /// What a cross-fade leads away from.
    (CafSkeletalFade, leaving));

/// A number that the player drags.
CAF_COMPONENT(CAF_VIEW(CafSlider, "Slider"),
    /// Where its knob is.
    (float, value, 0.5f),
    /// The value at its left end.
    (float, min),
    /// The value at its right end.
    (float, max, 1.0f),
    /// The value is `min` and a multiple of this. With 0 it is smooth, and a key moves it a twentieth of the way.
    (float, step),
    /// Whether it says the value, or its binding's format.
    (bool, show_text));

/// How a texture is read when its pixels do not line up with the screen's.
CAF_ENUM(CAF_NAMED(CafTextureFilter, "TextureFilter"),
    /// The game's setting.
    CAF_TEXTURE_FILTER_DEFAULT,
    /// Sharp squares, for pixel art.
    CAF_TEXTURE_FILTER_NEAREST,
    /// Smooth.
    CAF_TEXTURE_FILTER_LINEAR);

/// A picture drawn at the entity's `Position2D`, turned by its `Rotation2D` and sized by its `Scale2D`. With a
/// `Parent`, it is drawn at its place in the world and needs no position of its own.
CAF_COMPONENT(CAF_VIEW(CafSprite, "Sprite"),
    /// An image. With none the sprite is one white pixel, which `scale` and `tint` make a coloured box.
    (CafAsset, texture),
    /// The part of the texture to draw, in whole pixels from its top left. Empty means all of it.
    (CafRect, source),
    /// The point of the picture that lies on the entity, and that it turns and grows around:
    /// (0, 0) is its top left, (0.5, 0.5) its middle and (0.5, 1) its feet.
    (CafVec2, origin, {0.5f, 0.5f}),
    /// Moves the picture from the entity, in pixels with y up. It turns and scales with the entity.
    (CafVec2, offset),
    /// World pixels for each pixel of the texture. A negative value mirrors it around `origin`.
    (CafVec2, scale, {1.0f, 1.0f}),
    /// Radians, anticlockwise, on top of the entity's rotation.
    (float, rotation),
    /// Multiplies the texture's colours. Its alpha is the sprite's opacity.
    (CafColor, tint, {1.0f, 1.0f, 1.0f, 1.0f}),
    /// Paints the sprite's shape in this colour, as for a hit. Its alpha is the amount, from 0 to 1.
    (CafColor, flash, {1.0f, 1.0f, 1.0f, 0.0f}),
    /// Higher layers are drawn in front. Within a layer, later spawns are in front.
    (int32_t, layer),
    /// Puts it in front of the sprites of its layer that stand higher up, as in a top-down game.
    (bool, y_sort),
    /// Mirrors the picture left to right, in place.
    (bool, flip_x),
    /// Mirrors the picture top to bottom, in place.
    (bool, flip_y),
    /// Whether it is drawn.
    (bool, visible, true),
    /// How it mixes with what lies behind it.
    (CafBlendMode, blend),
    /// Whether it is sharp or smooth when scaled or turned.
    (CafTextureFilter, filter));

/// How the `source` of a `Sprite` lies in the frame that it was cut from, and the frame that is fading out behind it.
/// The engine keeps it on the entities that have an `Animator`.
CAF_COMPONENT(CAF_VIEW(CafSpriteFrame, "SpriteFrame"),
    /// The frame before it was trimmed, in pixels. The sprite's `origin` and flips refer to this. Empty draws nothing.
    (CafVec2, size),
    /// Where the top left of what is drawn lies in that, with y down.
    (CafVec2, corner),
    /// The `size` of the frame that is fading out.
    (CafVec2, fading_size),
    /// Its `corner`.
    (CafVec2, fading_corner),
    /// Its image.
    (CafAsset, fading_texture),
    /// Its part of that image.
    (CafRect, fading_source),
    /// How much of it is left, from 1 down to 0.
    (float, fading),
    /// Whether the image has the frame turned a quarter clockwise.
    (bool, rotated),
    /// The same for the one that is fading out.
    (bool, fading_rotated));

/// Draws the entity's `Sprite` as a grid of copies, for a floor or a fence. Its `origin` is then a point of the whole grid.
/// Only the copies in view cost anything.
CAF_COMPONENT(CAF_VIEW(CafSpriteRepeat, "SpriteRepeat"),
    /// How many lie side by side.
    (uint16_t, columns, 1),
    /// How many lie below one another.
    (uint16_t, rows, 1));

/// Has a shader colour the entity's `Sprite`.
CAF_COMPONENT(CAF_VIEW(CafSpriteShader, "SpriteShader"),
    /// A `.wgsl` file that defines `fn sprite`. With none the sprite is drawn as usual.
    (CafAsset, shader),
    /// Eight numbers for the shader, which reads them as `params`. They may differ from sprite to sprite at no cost.
    (CAF_ARRAY(CafVec4, 2), params));

/// How the lines of a text line up with one another.
CAF_ENUM(CAF_NAMED(CafTextAlign, "TextAlign"),
    /// By their left ends.
    CAF_TEXT_ALIGN_LEFT,
    /// By their middles.
    CAF_TEXT_ALIGN_CENTER,
    /// By their right ends.
    CAF_TEXT_ALIGN_RIGHT);

/// One line of text that the player edits.
CAF_COMPONENT(CAF_VIEW(CafTextField, "TextField"),
    /// What it holds.
    (CAF_TEXT(256), text),
    /// What it shows, faintly, while it is empty.
    (CAF_TEXT(64), placeholder),
    /// The most characters that can be typed into it. With 0, as many as fit in `text`.
    (uint32_t, max_length));

/// A Tiled map, with its top left corner at the entity's position. Its objects and its solid tiles become entities.
CAF_COMPONENT(CAF_VIEW(CafTileMap, "TileMap"),
    /// A `.tmx` or `.tmj` file. Naming another takes away all that the old one has brought.
    (CafAsset, map),
    /// Multiplies the colours of its layers, and not of its objects' entities. Its alpha is their opacity.
    (CafColor, tint, {1.0f, 1.0f, 1.0f, 1.0f}),
    /// Added to the sprite layer of each of its layers.
    (int32_t, layer),
    /// A bit for each of its first 64 layers that is not to be drawn, from the bottom up.
    (uint64_t, hidden_layers),
    /// Whether its layers are drawn. The entities of its objects have sprites of their own.
    (bool, visible, true),
    /// Whether it is sharp or smooth when scaled or turned.
    (CafTextureFilter, filter));

/// Simulation time, which is a count of ticks.
CAF_RESOURCE(CAF_VIEW(CafTime, "Time"),
    /// How many ticks the scene ran before this one.
    (uint64_t, tick),
    /// Seconds of the scene's time before this tick.
    (double, elapsed),
    /// Seconds of the scene's time in this tick.
    (float, dt, 0.016666668f),
    /// Ticks in a real second.
    (uint32_t, tick_rate, 60),
    /// How fast the scene's time passes: 1 is real time, and at 0 only systems marked `always` run.
    (float, scale, 1.0f),
    /// Real seconds in a tick, whatever the scale.
    (float, real_dt, 0.016666668f));

/// Where an entity is in 3D: in the world, or with a `Parent` in that one's space. It is scaled, then turned, then moved.
///
/// As in glTF, the unit is the metre, y is up, and a model faces +z. On an entity that has this, `Position2D`,
/// `Rotation2D` and `Scale2D` have no part in the `WorldTransform`.
CAF_COMPONENT(CAF_VIEW(CafTransform3D, "Transform3D"),
    /// It need not have the length 1. One of no length, or that is not a number, does not turn.
    (CafQuat, rotation),
    /// Where its origin is.
    (CafVec3, position),
    /// Along its own axes.
    (CafVec3, scale, {1.0f, 1.0f, 1.0f}));

/// Has a widget show a field of a component or a resource. A slider, a checkbox or a text field also changes it.
CAF_COMPONENT(CAF_VIEW(CafUIBinding, "UIBinding"),
    /// The entity that has the component. With none, it is the widget or the nearest above it that has one.
    (CafEntity, target),
    /// A type and a field in it, such as `Health.points`, `Position2D.x` or `lander.Bag.items[2].count`.
    (CAF_TEXT(128), field),
    /// For a bar or a slider, where its `max` is: another field of that type, or a type and a field as above.
    (CAF_TEXT(128), max),
    /// The text around the value, such as `{} / {max}`, `{:.1} m`, `{:05}`, `{percent}%` or `{time}`.
    (CAF_TEXT(128), format));

/// A picture on the screen. Its children form a column, so with `slice` it makes a skinned panel.
CAF_COMPONENT(CAF_VIEW(CafUIImage, "UIImage"),
    /// An image.
    (CafAsset, texture),
    /// The part to show, in pixels from its top left. Empty means all of it.
    (CafRect, source),
    /// Multiplies its colours.
    (CafColor, tint, {1.0f, 1.0f, 1.0f, 1.0f}),
    /// The left, top, right and bottom borders that do not stretch, in the image's pixels.
    (CafVec4, slice),
    /// Screen pixels for each of the image's, in its own size and in those borders.
    (float, scale, 1.0f),
    /// How many times it shows, side by side, up to 64: for a row of hearts.
    (uint32_t, count, 1),
    /// Whether it fills the widget even if that distorts it. One with `slice` always does.
    (bool, stretch),
    /// How its pixels are read.
    (CafTextureFilter, filter));

/// A widget's own look. A negative number, or a colour with a negative alpha, is left to the theme.
CAF_COMPONENT(CAF_VIEW(CafUIStyle, "UIStyle"),
    /// Its box.
    (CafColor, background_color, {0.0f, 0.0f, 0.0f, -1.0f}),
    /// Its text, and that of all in it.
    (CafColor, text_color, {0.0f, 0.0f, 0.0f, -1.0f}),
    /// The edge of its box.
    (CafColor, border_color, {0.0f, 0.0f, 0.0f, -1.0f}),
    /// What is filled, ticked or primary, in it and in all in it.
    (CafColor, accent_color, {0.0f, 0.0f, 0.0f, -1.0f}),
    /// Pixels, inside its box.
    (float, border_width, -1.0f),
    /// Pixels.
    (float, border_radius, -1.0f),
    /// A TTF or OTF file, for it and for all in it.
    (CafAsset, font),
    /// Pixels, for it and for all in it. Controls and their padding scale with it.
    (float, font_size, -1.0f),
    /// Where its text goes, from (0, 0) at the top left to (1, 1).
    (CafVec2, text_alignment, {-1.0f, -1.0f}),
    /// Pixels between its edges and its content: left and right, then top and bottom.
    (CafVec2, padding, {-1.0f, -1.0f}),
    /// How far its shadow reaches, in pixels.
    (float, shadow, -1.0f),
    /// From 0 to 1, for it and for all in it.
    (float, opacity, 1.0f));

/// The look of all widgets, where they have none of their own. Hover, pressed and faded colours follow from these.
CAF_RESOURCE(CAF_VIEW(CafUITheme, "UITheme"),
    /// A TTF or OTF file. With none, Noto Sans.
    (CafAsset, font),
    /// Pixels. Controls and their padding scale with it.
    (float, font_size, 16.0f),
    /// The size of a title's text against that. A pixel font wants whole numbers here and in the next two.
    (float, title_scale, 2.0f),
    /// The same for a heading.
    (float, heading_scale, 1.25f),
    /// The same for a caption, and the text on a bar.
    (float, caption_scale, 0.875f),
    /// Whether titles, headings, bars and coloured buttons have bold text.
    (bool, bold, true),
    /// Text.
    (CafColor, text_color, {0.93333334f, 0.9411765f, 0.9647059f, 1.0f}),
    /// Panels.
    (CafColor, panel_color, {0.11372549f, 0.1254902f, 0.16862746f, 1.0f}),
    /// Buttons.
    (CafColor, control_color, {0.19607843f, 0.21568628f, 0.28235295f, 1.0f}),
    /// What is sunk in: fields, lists, and the tracks of bars and sliders.
    (CafColor, field_color, {0.07058824f, 0.078431375f, 0.10980392f, 1.0f}),
    /// The edges of all those.
    (CafColor, border_color, {0.23921569f, 0.2627451f, 0.34117648f, 1.0f}),
    /// What is filled, ticked, primary or focused.
    (CafColor, accent_color, {0.96862745f, 0.67058825f, 0.2901961f, 1.0f}),
    /// Buttons of the kind `danger`.
    (CafColor, danger_color, {0.8117647f, 0.26666668f, 0.2784314f, 1.0f}),
    /// What dims the screen behind a modal widget.
    (CafColor, scrim_color, {0.02f, 0.02f, 0.04f, 0.65f}),
    /// Pixels.
    (float, border_width, 1.0f),
    /// Pixels. Panels have half as much again.
    (float, border_radius, 8.0f),
    /// Pixels between widgets. Panels have twice as much as padding.
    (float, spacing, 10.0f),
    /// How far a panel's shadow reaches, in pixels.
    (float, shadow, 24.0f),
    /// The seconds that a change of state takes. With 0, scrolling jumps too.
    (float, transition, 0.1f),
    /// Plays when the player clicks a widget.
    (CafAsset, click_sound),
    /// Plays when the player moves the focus or the pointer to a control.
    (CafAsset, focus_sound));

/// What any widget can be told. One that lacks it has the defaults.
CAF_COMPONENT(CAF_VIEW(CafUIWidget, "UIWidget"),
    /// Siblings are laid out and drawn from the lowest, and then from the oldest.
    (int32_t, sibling_order),
    /// Whether it, and all in it, show and take up room.
    (bool, visible, true),
    /// Whether it, and all in it, answer to input. Controls that do not are drawn faded.
    (bool, interactable, true),
    /// Whether its children are cut off at its edges.
    (bool, clip),
    /// While nothing has the focus, it takes it, or its first control does. That is what makes a menu.
    (bool, autofocus),
    /// It is drawn on top, over a dimmed screen, and alone gets the mouse and the focus.
    (bool, modal),
    /// What it does to the mouse.
    (CafPointerMode, pointer));

/// How fast an entity moves, in pixels a second. The `movement` system adds it to `Position2D`, or for a
/// `RigidBody2D` physics does. That of a body on a moving platform is relative to the platform.
CAF_COMPONENT(CAF_VIEW(CafVelocity2D, "Velocity2D"),
    /// To the right.
    (float, x),
    /// Up.
    (float, y));

/// Text in the world, such as a name or a damage number. It is placed, turned and sized as a `Sprite` is, but never
/// mirrored.
CAF_COMPONENT(CAF_VIEW(CafWorldText, "WorldText"),
    /// A `.ttf` or `.otf` file. With none it is Noto Sans.
    (CafAsset, font),
    /// What it says. A line feed starts a new line.
    (CAF_TEXT(256), text),
    /// World pixels to the em. To make text grow or pop, change its `Scale2D`, which is cheaper.
    (float, size, 16.0f),
    /// Its alpha is the opacity of the whole, outline and shadow included.
    (CafColor, color, {1.0f, 1.0f, 1.0f, 1.0f}),
    /// The point of the text's box that lies on the entity: (0, 0) is its top left and (0.5, 0.5) its middle.
    (CafVec2, origin, {0.5f, 0.5f}),
    /// Moves it from the entity, in pixels with y up.
    (CafVec2, offset),
    /// The width at which lines are broken, in world pixels. With 0 they are not.
    (float, wrap),
    /// From one line to the next, as a multiple of `size`.
    (float, line_height, 1.25f),
    /// The colour of the outline.
    (CafColor, outline, {0.0f, 0.0f, 0.0f, 1.0f}),
    /// How far the outline reaches out, in world pixels, up to a quarter of `size`. With 0 there is none.
    (float, outline_width),
    /// The colour of a copy behind it.
    (CafColor, shadow),
    /// Where that copy is, in pixels with y up.
    (CafVec2, shadow_offset, {1.0f, -1.0f}),
    /// It is in front of the sprites of this layer, and behind those of higher ones.
    (int32_t, layer),
    /// How its lines line up with one another.
    (CafTextAlign, align, CAF_TEXT_ALIGN_CENTER),
    /// Whether it is bold.
    (bool, bold),
    /// Whether it is italic.
    (bool, italic),
    /// Whether it is drawn.
    (bool, visible, true));

/// Where an entity is in the world: its own position, rotation and scale inside those of its ancestors.
///
/// The engine gives it to every parent and child, and keeps it up to date there and on any other entity that has it.
/// Writing it has no lasting effect.
CAF_COMPONENT(CAF_VIEW(CafWorldTransform, "WorldTransform"),
    /// The columns of the matrix from the entity's own space to the world.
    (CAF_ARRAY(CafVec4, 4), matrix, {{1.0f, 0.0f, 0.0f, 0.0f}, {0.0f, 1.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 1.0f, 0.0f}, {0.0f, 0.0f, 0.0f, 1.0f}}));
// clang-format on
