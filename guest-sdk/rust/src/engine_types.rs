//! The engine's components, resources and events.
//!
//! Generated from their schemas by `CAFFEINE_BLESS=1 scripts/test sdk_types`. Do not edit.
#![allow(clippy::derivable_impls)]

use crate::{Asset, Color, Component, Entity, Enum, Event, List, Record, Rect, Resource, Text};
use glam::{Quat, Vec2, Vec3, Vec4};

/// Where children go across a row or column.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum Align {
    /// From side to side, unless they have a size.
    Stretch,
    /// At the top or left.
    Start,
    /// In the middle.
    Center,
    /// At the bottom or right.
    End,
}

/// The light that reaches models from all around, and that metals mirror.
///
/// While it has its default and the game has no other light, a default `DirectionalLight` shines too.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "AmbientLight")]
#[repr(C)]
pub struct AmbientLight {
    /// From above the horizon.
    pub sky: Color,
    /// From below it.
    pub ground: Color,
    /// At 1, with a white sky and ground, a surface shows its own colour.
    pub intensity: f32,
}

impl Default for AmbientLight {
    fn default() -> Self {
        Self {
            sky: Color::rgba(0.9, 0.95, 1.0, 1.0),
            ground: Color::rgba(0.55, 0.52, 0.5, 1.0),
            intensity: 0.35,
        }
    }
}

/// A place in the parent.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum Anchor {
    /// Next in the parent's row or column. With no parent, the middle of the screen.
    Flow,
    /// The top left corner.
    TopLeft,
    /// The middle of the top edge.
    Top,
    /// The top right corner.
    TopRight,
    /// The middle of the left edge.
    Left,
    /// The middle.
    Center,
    /// The middle of the right edge.
    Right,
    /// The bottom left corner.
    BottomLeft,
    /// The middle of the bottom edge.
    Bottom,
    /// The bottom right corner.
    BottomRight,
    /// All of the parent.
    Fill,
}

/// What an animation tells of.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum AnimationEventKind {
    /// What a guest sees in the place of a kind that was added after it was built.
    Other,
    /// A frame, or a moment of a model's clip, that has an event was reached or passed.
    Frame,
    /// A clip that does not loop has played to its end.
    Ended,
    /// A machine has entered a state.
    Entered,
}

/// Chooses the clips of the entity's `Animator` or `SkeletalAnimator`, by the rules of a state machine.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "AnimationMachine")]
#[repr(C)]
pub struct AnimationMachine {
    /// A machine's file, or one that a guest has defined.
    pub machine: Asset,
    /// The state that it is in. Set it to go to another, whatever the transitions say. Empty means the machine's start.
    pub state: Text<32>,
    /// Those that are not listed have the machine's defaults.
    pub parameters: List<AnimationParameter, 16>,
    /// The state that the engine entered last.
    pub current: Text<32>,
    /// The one before that.
    pub previous: Text<32>,
}

/// A value that the transitions of a machine test.
#[derive(Record, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AnimationParameter {
    /// As the machine declares it.
    pub name: Text<32>,
    /// A number. For a flag or a trigger, anything but 0 means that it is set.
    pub value: f32,
}

/// Plays a clip on the entity's `Sprite`, of which it sets `texture` and `source`. The entity gets one if it has none.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Animator")]
#[repr(C)]
pub struct Animator {
    /// A sprite sheet, or an image that `frame_size` cuts into a grid.
    pub sheet: Asset,
    /// A clip of the sheet, or frames by number as in `4-7`, `7-4` or `4`. Empty means all frames. Changing it plays
    /// the new one from its start.
    pub clip: Text<32>,
    /// A clip to go on with once this one has ended. Then this is emptied, and `playback` is the default again.
    pub next: Text<32>,
    /// For an image, the pixels of one frame. A side of 0 is the image's height, which suits a row of squares.
    pub frame_size: Vec2,
    /// Frames in a second, in place of the clip's own timing. 0 keeps that.
    pub fps: f32,
    /// Multiplies the pace. 0 holds the frame, and a negative value plays backwards.
    pub speed: f32,
    /// The seconds that the next change of `clip` takes to cross-fade.
    pub fade: f32,
    /// What happens at the end of the clip.
    pub playback: Playback,
    /// Holds the frame, the cross-fade and the transitions of a machine.
    pub paused: bool,
    /// Plays in real time, whatever the scene's time scale.
    pub real_time: bool,
    /// Whether the clip has begun. Clear it, and set `time`, to play from there.
    pub started: bool,
    /// Seconds into the clip, over all its loops. Setting it jumps, without the events in between.
    pub time: f64,
    /// The clip that `time` is about. The engine sets this and the fields below.
    pub playing: Text<32>,
    /// The frame that shows, counted from the clip's first.
    pub frame: u32,
    /// The seconds of the cross-fade that began last.
    pub fade_length: f32,
    /// Whether a clip that does not loop stands at its end.
    pub finished: bool,
}

impl Default for Animator {
    fn default() -> Self {
        Self {
            sheet: Asset::NONE,
            clip: "".into(),
            next: "".into(),
            frame_size: Vec2::new(0.0, 0.0),
            fps: 0.0,
            speed: 1.0,
            fade: 0.0,
            playback: Playback::Default,
            paused: false,
            real_time: false,
            started: false,
            time: 0.0,
            playing: "".into(),
            frame: 0,
            fade_length: 0.0,
            finished: false,
        }
    }
}

/// Names a file of the package, and keeps it in memory for as long as the entity has this component.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "AssetRef")]
#[repr(C)]
pub struct AssetRef {
    /// The file, such as `data/waves.json`. It may be changed, or left empty for none.
    pub path: Text<128>,
    /// The handle of `path`, which the engine fills in within a tick.
    pub handle: Asset,
    /// Whether the file is loaded and kept in memory. Otherwise the component only gives its handle.
    pub auto_load: bool,
}

impl Default for AssetRef {
    fn default() -> Self {
        Self {
            path: "".into(),
            handle: Asset::NONE,
            auto_load: true,
        }
    }
}

/// Plays a sound from wherever the entity is, or from nowhere in particular if it has no `Position2D` or `Parent`.
///
/// It takes no voice from the pool, so a scene may have any number. All keep time, and the loudest are heard.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "AudioEmitter")]
#[repr(C)]
pub struct AudioEmitter {
    /// A WAV, Ogg Vorbis, FLAC or MP3 file. Changing it plays the new one from its start.
    pub sound: Asset,
    /// From 0 to 1.
    pub volume: f32,
    /// How fast and how high it plays, from 0.25 to 4.
    pub pitch: f32,
    /// Up to this many pixels from the listener it has its full volume.
    pub near: f32,
    /// From this many on it is silent.
    pub far: f32,
    /// When too many are within earshot, those of a higher priority are heard first.
    pub priority: i32,
    /// Whether it plays. Clearing it pauses; at the end of a sound the engine clears it, and sets `time` to 0.
    pub playing: bool,
    /// Whether it starts again at its end, without a gap.
    pub looped: bool,
    /// Plays in real time. Otherwise the scene's time scale changes its pitch, and a scale of 0 pauses it.
    pub real_time: bool,
    /// Seconds into the sound. Setting it jumps there.
    pub time: f64,
    /// The sound that `time` is about. The engine sets it.
    pub current: Asset,
}

impl Default for AudioEmitter {
    fn default() -> Self {
        Self {
            sound: Asset::NONE,
            volume: 1.0,
            pitch: 1.0,
            near: 200.0,
            far: 1200.0,
            priority: 0,
            playing: true,
            looped: false,
            real_time: false,
            time: 0.0,
            current: Asset::NONE,
        }
    }
}

/// Where the sounds that have a place are heard from.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "AudioListener")]
#[repr(C)]
pub struct AudioListener {
    /// Whether it has the camera's place and direction, and not `position` and `forward`.
    pub follows_camera: bool,
    /// An entity whose place it has instead, while that has one.
    pub target: Entity,
    /// In pixels.
    pub position: Vec2,
    /// The way that it faces. Its right ear is a quarter turn clockwise from that.
    pub forward: Vec2,
    /// A sound this many pixels to one side is heard on that side alone. 0 turns panning off.
    pub pan_distance: f32,
}

impl Default for AudioListener {
    fn default() -> Self {
        Self {
            follows_camera: true,
            target: Entity::NONE,
            position: Vec2::new(0.0, 0.0),
            forward: Vec2::new(0.0, 1.0),
            pan_distance: 800.0,
        }
    }
}

/// How a sprite mixes with what lies behind it.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum BlendMode {
    /// Covers it, as far as the sprite is opaque.
    Alpha,
    /// Adds to it, like light: for fire, sparks and glows.
    Additive,
}

/// Fixes a child to a bone of its parent's `Model3D`. The child's `Transform3D` is then in that bone's space.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "BoneAttachment")]
#[repr(C)]
pub struct BoneAttachment {
    /// The columns of the matrix from the bone's space to the parent's. The engine sets it.
    pub matrix: [Vec4; 4],
    /// The name of any node of the model.
    pub bone: Text<64>,
    /// Whether the engine has looked for that yet.
    pub started: bool,
}

impl Default for BoneAttachment {
    fn default() -> Self {
        Self {
            matrix: [Vec4::new(1.0, 0.0, 0.0, 0.0), Vec4::new(0.0, 1.0, 0.0, 0.0), Vec4::new(0.0, 0.0, 1.0, 0.0), Vec4::new(0.0, 0.0, 0.0, 1.0)],
            bone: "".into(),
            started: false,
        }
    }
}

/// Gives `OnClick`. Its children form a row, before its text.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Button")]
#[repr(C)]
pub struct Button {
    /// What it says.
    pub text: Text<128>,
    /// How much it stands out.
    pub kind: ButtonKind,
    /// Marks it as the chosen tab or row.
    pub selected: bool,
    /// Its colour at rest. With a negative alpha, this and the next two are left to the theme.
    pub idle_color: Color,
    /// Its colour under the pointer.
    pub hover_color: Color,
    /// Its colour while it is pressed.
    pub pressed_color: Color,
}

impl Default for Button {
    fn default() -> Self {
        Self {
            text: "".into(),
            kind: ButtonKind::Normal,
            selected: false,
            idle_color: Color::rgba(0.0, 0.0, 0.0, -1.0),
            hover_color: Color::rgba(0.0, 0.0, 0.0, -1.0),
            pressed_color: Color::rgba(0.0, 0.0, 0.0, -1.0),
        }
    }
}

/// How much a button stands out.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum ButtonKind {
    /// In the theme's colour for controls.
    Normal,
    /// In the accent colour.
    Primary,
    /// In the colour of warning.
    Danger,
    /// With no box until it is pointed at, and its text on the left: for the rows of a list.
    Flat,
}

/// What part of the world is on the screen. Write its fields to drive it.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Camera2D")]
#[repr(C)]
pub struct Camera2D {
    /// The world point in the middle of the viewport, in pixels with y up.
    pub position: Vec2,
    /// Screen pixels for each world pixel: 2 shows everything twice as large.
    pub zoom: f32,
    /// Degrees that the camera is turned anticlockwise, so that the world seems to turn clockwise.
    pub rotation: f32,
    /// The part of the screen to draw in, in pixels from its top left. Empty means all of it.
    pub viewport: Rect,
    /// The width over the height of the world shown, stretched to fill the viewport. 0 means the viewport's own.
    pub aspect: f32,
    /// Seconds that following takes to close 63% of the distance to its target. 0 holds the target in the middle.
    pub smoothing: f32,
    /// The entity to follow, or none. The camera stays put while it has neither a `Position2D` nor a `Parent`.
    pub target: Entity,
    /// From the target to the point that is followed, in world pixels: to look ahead of it, or above.
    pub offset: Vec2,
    /// The width and height of a box in the middle of the view, in world pixels, in which that point moves unfollowed.
    pub dead_zone: Vec2,
    /// The part of the world that the view stays inside, from its bottom left corner. Empty means no limit.
    pub bounds: Rect,
    /// The furthest that a shake moves the view along each axis, in world pixels.
    pub shake_intensity: Vec2,
    /// Seconds over which a shake fades out.
    pub shake_duration: f32,
    /// Seconds of shaking left. Set it to `shake_duration` to start a shake.
    pub shake_time: f32,
    /// How far the shake has moved the view from `position` in this tick. The engine writes it.
    pub shake_offset: Vec2,
    /// The entity that was followed in the last tick. The engine writes it.
    pub last_target: Entity,
    /// Where `last_target` was then. The engine writes it.
    pub last_target_position: Vec2,
}

impl Default for Camera2D {
    fn default() -> Self {
        Self {
            position: Vec2::new(0.0, 0.0),
            zoom: 1.0,
            rotation: 0.0,
            viewport: Rect::default(),
            aspect: 0.0,
            smoothing: 0.1,
            target: Entity::NONE,
            offset: Vec2::new(0.0, 0.0),
            dead_zone: Vec2::new(0.0, 0.0),
            bounds: Rect::default(),
            shake_intensity: Vec2::new(0.0, 0.0),
            shake_duration: 0.0,
            shake_time: 0.0,
            shake_offset: Vec2::new(0.0, 0.0),
            last_target: Entity::NONE,
            last_target_position: Vec2::new(0.0, 0.0),
        }
    }
}

/// From where models are seen. Write its fields to drive it. Lengths are in metres.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Camera3D")]
#[repr(C)]
pub struct Camera3D {
    /// Where the eye is: in the world, or with a `target`, from that.
    pub position: Vec3,
    /// The point in the middle of the viewport, in the same space.
    pub look_at: Vec3,
    /// The direction that points up on the screen, as far as it can.
    pub up: Vec3,
    /// Whether `fov` or `height` applies.
    pub projection: Projection,
    /// In perspective, the angle from the bottom of the viewport to its top, in radians.
    pub fov: f32,
    /// Otherwise, the length from the bottom of the viewport to its top.
    pub height: f32,
    /// What is closer to the eye is cut off.
    pub near: f32,
    /// What is further from the eye is cut off.
    pub far: f32,
    /// Multiplies all light.
    pub exposure: f32,
    /// The part of the screen to draw in, in pixels from its top left. Empty means all of it.
    pub viewport: Rect,
    /// The entity that carries the camera along, or none. If it ends, the camera stays where it was.
    pub target: Entity,
    /// Whether the camera turns with its target too, as the eyes in a head do.
    pub turns_with_target: bool,
    /// Seconds that following takes to close 63% of the way. 0 fixes the camera to its target.
    pub smoothing: f32,
    /// Where following has put the origin of `position` and `look_at`. The engine writes it.
    pub anchor: Vec3,
    /// How following has turned them. The engine writes it.
    pub anchor_rotation: Quat,
    /// The entity that was followed in the last tick. The engine writes it.
    pub last_target: Entity,
    /// Where `last_target` was then. The engine writes it.
    pub last_target_position: Vec3,
}

impl Default for Camera3D {
    fn default() -> Self {
        Self {
            position: Vec3::new(0.0, 2.0, 6.0),
            look_at: Vec3::new(0.0, 1.0, 0.0),
            up: Vec3::new(0.0, 1.0, 0.0),
            projection: Projection::Perspective,
            fov: 0.87,
            height: 10.0,
            near: 0.1,
            far: 1000.0,
            exposure: 1.0,
            viewport: Rect::default(),
            target: Entity::NONE,
            turns_with_target: false,
            smoothing: 0.0,
            anchor: Vec3::new(0.0, 0.0, 0.0),
            anchor_rotation: Quat::from_xyzw(0.0, 0.0, 0.0, 1.0),
            last_target: Entity::NONE,
            last_target_position: Vec3::new(0.0, 0.0, 0.0),
        }
    }
}

/// A widget that covers the screen, and can scale all that is in it. It centres its children in a column.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Canvas")]
#[repr(C)]
pub struct Canvas {
    /// The screen that it was made for, in pixels. On another, it scales so that this much fits. A side of 0 asks nothing.
    pub design_size: Vec2,
    /// The least that it scales by.
    pub min_scale: f32,
    /// The most. With 1, it only shrinks.
    pub max_scale: f32,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            design_size: Vec2::new(0.0, 0.0),
            min_scale: 0.1,
            max_scale: 10.0,
        }
    }
}

/// A box that the player ticks.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Checkbox")]
#[repr(C)]
pub struct Checkbox {
    /// What it says beside the box.
    pub text: Text<128>,
    /// Whether it is ticked.
    pub checked: bool,
}

/// The space that an entity takes up, centred on its position. It neither turns nor scales.
///
/// Without a `RigidBody2D` it is an obstacle that nothing pushes, and a thing that queries find.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Collider2D")]
#[repr(C)]
pub struct Collider2D {
    /// Width and height of a box, in pixels.
    pub size: Vec2,
    /// Radius of a circle, in pixels.
    pub radius: f32,
    /// From the entity's position to the centre.
    pub offset: Vec2,
    /// The layer that it is on, from 0 to 31.
    pub layer: u32,
    /// A bit for each layer that it meets. Two colliders meet if each has the other's.
    pub mask: u32,
    /// Box or circle.
    pub shape: ColliderShape,
    /// Whether physics leaves it where it is. Such a collider costs nothing on a tick in which none of them changes.
    pub is_static: bool,
    /// Whether it only detects others, and stops none.
    pub is_trigger: bool,
    /// Whether it stops only the bodies that come down on it from above.
    pub is_one_way: bool,
}

impl Default for Collider2D {
    fn default() -> Self {
        Self {
            size: Vec2::new(1.0, 1.0),
            radius: 0.5,
            offset: Vec2::new(0.0, 0.0),
            layer: 0,
            mask: 4294967295,
            shape: ColliderShape::Box,
            is_static: false,
            is_trigger: false,
            is_one_way: false,
        }
    }
}

/// The outline of a collider.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum ColliderShape {
    /// A box of `size`, along the axes.
    Box,
    /// A circle of `radius`.
    Circle,
}

/// Puts a widget's children below one another. On its own, it is a widget that draws nothing.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Column")]
#[repr(C)]
pub struct Column {
    /// Pixels between them. -1 is the theme's `spacing`.
    pub gap: f32,
    /// Where they go from left to right.
    pub align: Align,
    /// Where they go from top to bottom.
    pub justify: Justify,
}

impl Default for Column {
    fn default() -> Self {
        Self {
            gap: -1.0,
            align: Align::Stretch,
            justify: Justify::Start,
        }
    }
}

/// The entity is destroyed at the end of this tick.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Destroy")]
pub struct Destroy;

/// A light from far away, such as the sun. The entity needs no place.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "DirectionalLight")]
#[repr(C)]
pub struct DirectionalLight {
    /// The way that the light travels. The entity's rotation turns it.
    pub direction: Vec3,
    /// Its alpha is ignored.
    pub color: Color,
    /// At 1, a matt surface that faces the light shows its own colour.
    pub intensity: f32,
    /// Of the lights that have this, the oldest does.
    pub casts_shadow: bool,
    /// How far from the camera shadows reach, in metres. Less makes them sharper.
    pub shadow_distance: f32,
}

impl Default for DirectionalLight {
    fn default() -> Self {
        Self {
            direction: Vec3::new(-0.5, -0.8, -0.4),
            color: Color::rgba(1.0, 1.0, 1.0, 1.0),
            intensity: 0.8,
            casts_shadow: true,
            shadow_distance: 50.0,
        }
    }
}

/// Hides an entity from every query that does not mention this tag, and so from movement and drawing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Disabled")]
pub struct Disabled;

/// Marks an enemy.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Enemy")]
pub struct Enemy;

/// Where children go along a row or column.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum Justify {
    /// At the left or top.
    Start,
    /// In the middle.
    Center,
    /// At the right or bottom.
    End,
    /// From end to end, with the room that is left between them.
    SpaceBetween,
}

/// A text on the screen.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Label")]
#[repr(C)]
pub struct Label {
    /// What it says. A line break starts a new line.
    pub text: Text<4096>,
    /// Its size and weight.
    pub kind: LabelKind,
    /// Whether lines break where the room ends.
    pub word_wrap: bool,
}

impl Default for Label {
    fn default() -> Self {
        Self {
            text: "".into(),
            kind: LabelKind::Body,
            word_wrap: true,
        }
    }
}

/// The part that a label plays, which sets its size and weight.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum LabelKind {
    /// Plain text.
    Body,
    /// Twice as large, and bold.
    Title,
    /// A little larger, and bold.
    Heading,
    /// Smaller and fainter.
    Caption,
}

/// Destroys its entity after a time or with its clip, so that a spark or a bullet needs no code.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Lifetime")]
#[repr(C)]
pub struct Lifetime {
    /// What is left, in the scene's time. It is endless by default.
    pub seconds: f32,
    /// Over this many of the last seconds, its `Sprite`, its `WorldText` and its widget fade out.
    pub fade: f32,
    /// Whether it also ends once its animator has played its last clip to the end.
    pub ends_with_clip: bool,
}

impl Default for Lifetime {
    fn default() -> Self {
        Self {
            seconds: f32::INFINITY,
            fade: 0.0,
            ends_with_clip: false,
        }
    }
}

/// The entity was made from an object of a map.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "MapObject")]
#[repr(C)]
pub struct MapObject {
    /// The entity that has the `TileMap`.
    pub map: Entity,
    /// The object's ID in Tiled.
    pub id: u32,
    /// Its width and height in the map's pixels.
    pub size: Vec2,
    /// Its class.
    pub class: Text<64>,
}

/// Shows a 3D model at the entity's `Transform3D`.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Model3D")]
#[repr(C)]
pub struct Model3D {
    /// A `.glb` or `.gltf` file, or a `.caf` that was baked from one.
    pub model: Asset,
    /// Multiplies the base colour of its materials. An alpha below 1 makes it see-through.
    pub tint: Color,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether it keeps the light from what is behind it.
    pub casts_shadow: bool,
}

impl Default for Model3D {
    fn default() -> Self {
        Self {
            model: Asset::NONE,
            tint: Color::rgba(1.0, 1.0, 1.0, 1.0),
            visible: true,
            casts_shadow: true,
        }
    }
}

/// The weight of a morph target.
#[derive(Record, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct MorphWeight {
    /// The target's name, or for one without a name its number in its mesh.
    pub name: Text<32>,
    /// 0 is none of it, and 1 all. One that is not finite is passed over.
    pub value: f32,
}

/// Sets morph targets of the entity's `Model3D`, such as a smile, over whatever its clips say of them.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "MorphWeights")]
#[repr(C)]
pub struct MorphWeights {
    /// Targets that are not listed follow the clips.
    pub weights: List<MorphWeight, 16>,
}

/// What an entity is called. Names need not be unique.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Name")]
#[repr(C)]
pub struct Name {
    /// Up to 64 bytes of UTF-8.
    pub value: Text<64>,
}

/// Something has happened in an entity's animation. For a mod's entity it comes only if that mod may publish it.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "OnAnimation")]
#[repr(C)]
pub struct OnAnimation {
    /// The one that is animated.
    pub entity: Entity,
    /// The name of the frame's event, of the clip that has ended, or of the state that was entered.
    pub name: Text<32>,
    /// The clip that plays.
    pub clip: Text<32>,
    /// The frame, counted from the clip's first. It is 0 for a state, and for a model.
    pub frame: u32,
    /// What has happened.
    pub kind: AnimationEventKind,
}

impl Default for OnAnimation {
    fn default() -> Self {
        Self {
            entity: Entity::NONE,
            name: "".into(),
            clip: "".into(),
            frame: 0,
            kind: AnimationEventKind::Frame,
        }
    }
}

/// A file of the package was saved, added or deleted while the engine watches for changes. If it is a loaded asset, it
/// has already been reloaded.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnAssetChanged")]
#[repr(C)]
pub struct OnAssetChanged {
    /// The handle that loading the file gives.
    pub asset: Asset,
    /// The file, such as `data/waves.json`.
    pub path: Text<256>,
}

/// A button or a checkbox was clicked, or activated by a key or a gamepad.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnClick")]
#[repr(C)]
pub struct OnClick {
    /// The widget.
    pub entity: Entity,
    /// Its `Name`, if it has one.
    pub name: Text<64>,
    /// The mod that it belongs to. It is empty for the game's.
    pub owner: Text<64>,
}

/// Two colliders began to touch.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnCollision2D")]
#[repr(C)]
pub struct OnCollision2D {
    /// One of them. If just one is a trigger, it is this.
    pub a: Entity,
    /// The other.
    pub b: Entity,
    /// Where, in the world.
    pub contact_point: Vec2,
    /// A unit vector from `a` to `b`.
    pub normal: Vec2,
    /// How far they overlap, in pixels. Bodies are stopped at the surface, so for those it is nearly always 0.
    pub penetration: f32,
    /// How fast they were closing, in pixels a second.
    pub speed: f32,
    /// Whether `a` is a trigger.
    pub is_trigger: bool,
}

/// Two colliders no longer touch. Either entity may be gone.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnCollisionEnd2D")]
#[repr(C)]
pub struct OnCollisionEnd2D {
    /// As when they began.
    pub a: Entity,
    /// The other.
    pub b: Entity,
    /// Whether `a` is a trigger.
    pub is_trigger: bool,
}

/// An entity died. Gameplay code publishes it.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnDeath")]
#[repr(C)]
pub struct OnDeath {
    /// Who died.
    pub entity: Entity,
    /// Who did it, or none.
    pub killer: Entity,
}

/// An entity was spawned.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnEntityCreated")]
#[repr(C)]
pub struct OnEntityCreated {
    /// The new entity.
    pub entity: Entity,
}

/// An entity was destroyed.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnEntityDestroyed")]
#[repr(C)]
pub struct OnEntityDestroyed {
    /// The id that it had.
    pub entity: Entity,
}

/// A widget has got the focus, or lost it.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnFocus")]
#[repr(C)]
pub struct OnFocus {
    /// The widget.
    pub entity: Entity,
    /// Its `Name`, if it has one.
    pub name: Text<64>,
    /// The mod that it belongs to. It is empty for the game's.
    pub owner: Text<64>,
    /// Whether it has got it.
    pub gained: bool,
}

/// An entity was hurt or healed. Gameplay code publishes it.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnHealthChanged")]
#[repr(C)]
pub struct OnHealthChanged {
    /// Whose health.
    pub entity: Entity,
    /// Before.
    pub old_health: f32,
    /// After.
    pub new_health: f32,
}

/// The pointer has come onto a widget, or left it.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnHover")]
#[repr(C)]
pub struct OnHover {
    /// The widget.
    pub entity: Entity,
    /// Its `Name`, if it has one.
    pub name: Text<64>,
    /// The mod that it belongs to. It is empty for the game's.
    pub owner: Text<64>,
    /// Whether it has come.
    pub entered: bool,
}

/// A scene was loaded from its file. Its systems read this on their first tick.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnLevelLoaded")]
#[repr(C)]
pub struct OnLevelLoaded {
    /// The path of the scene's file.
    pub level_name: Text<256>,
}

/// A scene or a saved game could not be loaded, and this scene runs on.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnLoadFailed")]
#[repr(C)]
pub struct OnLoadFailed {
    /// The path of the scene, or the name of the slot.
    pub name: Text<256>,
    /// The error, as it was logged.
    pub cause: Text<512>,
}

/// As `OnAnimation`, for the entities of mods. Any mod may read it.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "OnModAnimation")]
#[repr(C)]
pub struct OnModAnimation {
    /// The one that is animated.
    pub entity: Entity,
    /// The name of the frame's event, of the clip that has ended, or of the state that was entered.
    pub name: Text<32>,
    /// The clip that plays.
    pub clip: Text<32>,
    /// The frame, counted from the clip's first. It is 0 for a state, and for a model.
    pub frame: u32,
    /// What has happened.
    pub kind: AnimationEventKind,
}

impl Default for OnModAnimation {
    fn default() -> Self {
        Self {
            entity: Entity::NONE,
            name: "".into(),
            clip: "".into(),
            frame: 0,
            kind: AnimationEventKind::Frame,
        }
    }
}

/// Mods have been found, removed, turned on or turned off, or one has failed.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnModsChanged")]
pub struct OnModsChanged;

/// A save that a guest asked for is on the disk, or has failed.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnSaved")]
#[repr(C)]
pub struct OnSaved {
    /// The name of the slot.
    pub slot: Text<64>,
    /// Empty if it worked. Otherwise the slot holds what it held before.
    pub error: Text<512>,
    /// Whether this game has just been loaded from that save. It hears of it too, so that no code waits for ever.
    pub resumed: bool,
}

/// The scene above this one was popped, and this one runs again.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnSceneReturned")]
#[repr(C)]
pub struct OnSceneReturned {
    /// The path of the scene that ended.
    pub scene: Text<256>,
    /// What it returned.
    pub bytes: List<u8, 4096>,
}

/// The player has pressed Enter in a text field.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnSubmit")]
#[repr(C)]
pub struct OnSubmit {
    /// The widget.
    pub entity: Entity,
    /// Its `Name`, if it has one.
    pub name: Text<64>,
    /// The mod that it belongs to. It is empty for the game's.
    pub owner: Text<64>,
    /// What the field holds.
    pub text: Text<256>,
}

/// A swap that a guest asked for has been made or refused. New code that then faults in its first tick is still
/// swapped back.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnSwapped")]
#[repr(C)]
pub struct OnSwapped {
    /// The guest whose code was to change. A mod's is `mod/guest`.
    pub guest: Text<132>,
    /// Empty if it worked. Otherwise the old code runs on.
    pub error: Text<512>,
}

/// Publish this in the tick in which an entity jumps, and it is drawn at its new place with nothing in between.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnTeleport")]
#[repr(C)]
pub struct OnTeleport {
    /// The entity that jumped.
    pub entity: Entity,
}

/// The player has changed a slider, a checkbox or a text field.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "OnValueChanged")]
#[repr(C)]
pub struct OnValueChanged {
    /// The widget.
    pub entity: Entity,
    /// Its `Name`, if it has one.
    pub name: Text<64>,
    /// The mod that it belongs to. It is empty for the game's.
    pub owner: Text<64>,
    /// A slider's value, 1 or 0 for a checkbox, or the number of characters in a field.
    pub value: f32,
}

/// In a mod, the entities that it has spawned have this, so `With<Own>` keeps a query to them. Only the engine adds it.
/// The game's own guests never see it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Own")]
pub struct Own;

/// A box with a background, which keeps clicks from the game. Its children form a column.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Panel")]
pub struct Panel;

/// Makes the entity a child of another: it is placed relative to that one, and destroyed with it.
///
/// Insert it, or remove it, to change the parent. A query can only read it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Parent")]
#[repr(C)]
pub struct Parent {
    /// A live entity that is neither this one nor below it.
    pub parent: Entity,
}

/// Marks a short-lived effect.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Particle")]
pub struct Particle;

/// The settings of a scene's physics.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Physics2D")]
#[repr(C)]
pub struct Physics2D {
    /// Pixels a second, each second. Zero suits a game that is seen from above.
    pub gravity: Vec2,
    /// The steps in a tick, from 1 to 32. More make tall stacks, and heavy bodies on light ones, stiffer.
    pub substeps: u32,
}

impl Default for Physics2D {
    fn default() -> Self {
        Self {
            gravity: Vec2::new(0.0, -588.60004),
            substeps: 4,
        }
    }
}

/// What happens at the end of a clip.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum Playback {
    /// What the sheet says, which for most clips is to loop.
    Default,
    /// It starts again.
    Loop,
    /// It stops on its last frame. A clip that goes to and fro does so once.
    Once,
    /// It goes to and fro.
    PingPong,
}

/// Marks an entity that a player controls.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Player")]
pub struct Player;

/// Lets the player steer an entity with no code: on each tick it sets the entity's `Velocity2D`.
///
/// The defaults suit a game seen from above. For one seen from the side, empty `move_axis_y` and name a
/// `jump_action`.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "PlayerInput")]
#[repr(C)]
pub struct PlayerInput {
    /// An action that must be held for the axes to move the entity. If empty, they always do.
    pub move_action: Text<32>,
    /// An action whose every press sets the upward speed to `jump_force`, on the ground or not. May be empty.
    pub jump_action: Text<32>,
    /// The axis that moves the entity to the right. If empty, the horizontal speed is left alone.
    pub move_axis_x: Text<32>,
    /// The axis that moves the entity down. If empty, the vertical speed is left to jumps and gravity.
    pub move_axis_y: Text<32>,
    /// The top speed in any direction, in pixels a second.
    pub move_speed: f32,
    /// The upward speed at the start of a jump, in pixels a second.
    pub jump_force: f32,
}

impl Default for PlayerInput {
    fn default() -> Self {
        Self {
            move_action: "".into(),
            jump_action: "".into(),
            move_axis_x: "MoveX".into(),
            move_axis_y: "MoveY".into(),
            move_speed: 300.0,
            jump_force: 600.0,
        }
    }
}

/// A light at the entity's `Transform3D`, which shines in all directions and casts no shadow.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "PointLight")]
#[repr(C)]
pub struct PointLight {
    /// Its alpha is ignored.
    pub color: Color,
    /// As that of a `DirectionalLight`, one metre away. It falls with the square of the distance.
    pub intensity: f32,
    /// The metres at which it has faded to nothing.
    pub range: f32,
}

impl Default for PointLight {
    fn default() -> Self {
        Self {
            color: Color::rgba(1.0, 1.0, 1.0, 1.0),
            intensity: 4.0,
            range: 10.0,
        }
    }
}

/// What a widget does to the mouse.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum PointerMode {
    /// Controls, panels and lists take it. The rest let it through.
    Auto,
    /// It takes the mouse, and gives `OnHover` and `OnClick`, whatever it is.
    Take,
    /// The mouse goes through it, though not through its children.
    Pass,
}

/// Where an entity is, in pixels: in the world, or with a `Parent` in that one's space.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Position2D")]
#[repr(C)]
pub struct Position2D {
    /// To the right.
    pub x: f32,
    /// Up.
    pub y: f32,
}

/// A bar that is filled as far as a value.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "ProgressBar")]
#[repr(C)]
pub struct ProgressBar {
    /// What it shows.
    pub value: f32,
    /// The value at which it is empty.
    pub min: f32,
    /// The value at which it is full.
    pub max: f32,
    /// Whether it says the percentage, or its binding's format.
    pub show_text: bool,
}

impl Default for ProgressBar {
    fn default() -> Self {
        Self {
            value: 50.0,
            min: 0.0,
            max: 100.0,
            show_text: true,
        }
    }
}

/// Marks something that was shot or thrown.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Projectile")]
pub struct Projectile;

/// How a `Camera3D` flattens space.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum Projection {
    /// What is further away looks smaller.
    Perspective,
    /// Sizes do not depend on distance.
    Orthographic,
}

/// A widget's place and size, in pixels with y down. One that lacks it flows, and is as large as its content.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "RectTransform")]
#[repr(C)]
pub struct RectTransform {
    /// Where it is fixed, inside its parent's padding.
    pub anchor: Anchor,
    /// The same as fractions of the parent, from (0, 0) at its top left. -1 leaves it to `anchor`.
    pub anchor_min: Vec2,
    /// Where this is greater, the widget stretches between the two. -1 is the same as `anchor_min`.
    pub anchor_max: Vec2,
    /// The point of the widget that lies on the anchor, as fractions of itself. -1 matches the anchor.
    pub pivot: Vec2,
    /// Moves it from there, or from its place in the flow.
    pub offset: Vec2,
    /// A side of 0 fits its content. A side that stretches between anchors grows by this much.
    pub size: Vec2,
    /// It is never smaller.
    pub min_size: Vec2,
    /// It is never larger. A side of 0 has no limit.
    pub max_size: Vec2,
    /// Its share of the room that is left in its parent's row or column.
    pub grow: f32,
}

impl Default for RectTransform {
    fn default() -> Self {
        Self {
            anchor: Anchor::Flow,
            anchor_min: Vec2::new(-1.0, -1.0),
            anchor_max: Vec2::new(-1.0, -1.0),
            pivot: Vec2::new(-1.0, -1.0),
            offset: Vec2::new(0.0, 0.0),
            size: Vec2::new(0.0, 0.0),
            min_size: Vec2::new(0.0, 0.0),
            max_size: Vec2::new(0.0, 0.0),
            grow: 0.0,
        }
    }
}

/// Has physics move the entity, which gets a `Velocity2D` if it lacks one. With a `Collider2D` it meets others.
///
/// Physics writes the last six fields on every tick.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "RigidBody2D")]
#[repr(C)]
pub struct RigidBody2D {
    /// In any unit, as long as all bodies share it.
    pub mass: f32,
    /// The share of its speed that it keeps in a bounce. Of two bodies, the lower counts.
    pub restitution: f32,
    /// The coefficient of friction. Of two bodies, the root of the product counts.
    pub friction: f32,
    /// Pixels a second, each second, besides gravity.
    pub acceleration: Vec2,
    /// How much of the scene's gravity it feels.
    pub gravity_scale: f32,
    /// How fast it slows by itself: its speed falls by a factor of e in `1 / damping` seconds.
    pub damping: f32,
    /// Pushes it for the next tick, and is then zero again. It is mass times acceleration.
    pub force: Vec2,
    /// Changes its velocity by this over its mass on the next tick, and is then zero again.
    pub impulse: Vec2,
    /// Whether only its velocity moves it. It then pushes and carries others, and nothing stops it.
    pub is_kinematic: bool,
    /// Whether it falls through one-way colliders.
    pub drops_through: bool,
    /// Whether it is left alone once it has come to rest, until something disturbs it.
    pub can_sleep: bool,
    /// Whether that is so now.
    pub is_asleep: bool,
    /// Whether it stands on something. Up is against gravity, and a slope of 45° is still ground.
    pub on_ground: bool,
    /// Whether it touches something above it.
    pub on_ceiling: bool,
    /// Whether it touches something to its left.
    pub on_left_wall: bool,
    /// Whether it touches something to its right.
    pub on_right_wall: bool,
    /// What it stands on, or none.
    pub ground: Entity,
}

impl Default for RigidBody2D {
    fn default() -> Self {
        Self {
            mass: 1.0,
            restitution: 0.5,
            friction: 0.3,
            acceleration: Vec2::new(0.0, 0.0),
            gravity_scale: 1.0,
            damping: 0.0,
            force: Vec2::new(0.0, 0.0),
            impulse: Vec2::new(0.0, 0.0),
            is_kinematic: false,
            drops_through: false,
            can_sleep: true,
            is_asleep: false,
            on_ground: false,
            on_ceiling: false,
            on_left_wall: false,
            on_right_wall: false,
            ground: Entity::NONE,
        }
    }
}

/// How an entity is turned.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Rotation2D")]
#[repr(C)]
pub struct Rotation2D {
    /// Radians, anticlockwise.
    pub angle: f32,
}

/// Puts a widget's children side by side. On its own, it is a widget that draws nothing.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Row")]
#[repr(C)]
pub struct Row {
    /// Pixels between them. -1 is the theme's `spacing`.
    pub gap: f32,
    /// Where they go from top to bottom.
    pub align: Align,
    /// Where they go from left to right.
    pub justify: Justify,
    /// Whether those that do not fit start a new line, which makes a grid.
    pub wrap: bool,
}

impl Default for Row {
    fn default() -> Self {
        Self {
            gap: -1.0,
            align: Align::Center,
            justify: Justify::Start,
            wrap: false,
        }
    }
}

/// How an entity is stretched. 1 is its natural size.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Scale2D")]
#[repr(C)]
pub struct Scale2D {
    /// Along its own x axis.
    pub x: f32,
    /// Along its own y axis.
    pub y: f32,
}

impl Default for Scale2D {
    fn default() -> Self {
        Self {
            x: 1.0,
            y: 1.0,
        }
    }
}

/// The logical screen. The engine sets it between ticks.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Screen")]
#[repr(C)]
pub struct Screen {
    /// Width and height in logical pixels: the game's fixed resolution, or else the size of the window.
    pub size: Vec2,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            size: Vec2::new(1280.0, 720.0),
        }
    }
}

/// Has a shader redraw the whole screen: this scene, and the scenes that show below it.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "ScreenShader")]
#[repr(C)]
pub struct ScreenShader {
    /// A `.wgsl` file that defines `fn screen`, or none.
    pub shader: Asset,
    /// The highest sprite layer of this scene that the shader changes. Higher ones are drawn afterwards, untouched:
    /// with -1, a pause menu on layer 0 stays sharp over the game that it blurs.
    pub max_layer: i32,
    /// Eight numbers for the shader, which reads them as `params`.
    pub params: [Vec4; 2],
}

impl Default for ScreenShader {
    fn default() -> Self {
        Self {
            shader: Asset::NONE,
            max_layer: 2147483647,
            params: [Vec4::new(0.0, 0.0, 0.0, 0.0); 2],
        }
    }
}

/// A column, or with a `Row` a row, that scrolls when its children do not fit.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "ScrollList")]
#[repr(C)]
pub struct ScrollList {
    /// How many pixels it has scrolled. The engine keeps it within what there is.
    pub offset: f32,
}

/// Plays a clip of the entity's `Model3D`: its bones, other nodes and morph targets move.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "SkeletalAnimator")]
#[repr(C)]
pub struct SkeletalAnimator {
    /// A clip's name, or its number from 0. Empty means the first. Changing it plays the new one from its start.
    pub clip: Text<32>,
    /// A clip to go on with once this one has ended. Then this is emptied, and `playback` is the default again.
    pub next: Text<32>,
    /// Multiplies the pace. 0 holds the pose, and a negative value plays backwards.
    pub speed: f32,
    /// The seconds that the next change of `clip` takes to cross-fade.
    pub fade: f32,
    /// Seconds into the clip, over all its loops. Setting it jumps, without the events in between.
    pub time: f64,
    /// The seconds that have been played, by which the clips of a blend go that are not in sync.
    pub elapsed: f64,
    /// The seconds of one pass through the clip or the blend. The engine sets this, `playing`, `leaving` and `finished`.
    pub length: f32,
    /// The clip that `time` is about.
    pub playing: Text<32>,
    /// What happens at the end of the clip. By default it loops.
    pub playback: Playback,
    /// Holds the clip, the cross-fade and the transitions of a machine.
    pub paused: bool,
    /// Plays in real time, whatever the scene's time scale.
    pub real_time: bool,
    /// Whether the clip has begun. Clear it, and set `time`, to play from there.
    pub started: bool,
    /// Whether a clip that does not loop stands at its end.
    pub finished: bool,
    /// What a cross-fade leads away from.
    pub leaving: SkeletalFade,
}

impl Default for SkeletalAnimator {
    fn default() -> Self {
        Self {
            clip: "".into(),
            next: "".into(),
            speed: 1.0,
            fade: 0.2,
            time: 0.0,
            elapsed: 0.0,
            length: 0.0,
            playing: "".into(),
            playback: Playback::Default,
            paused: false,
            real_time: false,
            started: false,
            finished: false,
            leaving: SkeletalFade::default(),
        }
    }
}

/// A cross-fade of a `SkeletalAnimator`.
#[derive(Record, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct SkeletalFade {
    /// How much of the pose is still the old one: from 1 down to 0, where it is over.
    pub share: f32,
    /// The seconds of all of it.
    pub seconds: f32,
    /// How many passes the old clip has played.
    pub passes: f64,
    /// And how many seconds.
    pub elapsed: f64,
    /// The old clip, which plays on.
    pub clip: Text<32>,
    /// The state of a machine that it was of.
    pub state: Text<32>,
    /// What happens at its end.
    pub playback: Playback,
    /// Whether the old pose stands still instead, as it does when one cross-fade has interrupted another.
    pub held: bool,
}

impl Default for SkeletalFade {
    fn default() -> Self {
        Self {
            share: 0.0,
            seconds: 0.0,
            passes: 0.0,
            elapsed: 0.0,
            clip: "".into(),
            state: "".into(),
            playback: Playback::Default,
            held: false,
        }
    }
}

/// A number that the player drags.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Slider")]
#[repr(C)]
pub struct Slider {
    /// Where its knob is.
    pub value: f32,
    /// The value at its left end.
    pub min: f32,
    /// The value at its right end.
    pub max: f32,
    /// The value is `min` and a multiple of this. With 0 it is smooth, and a key moves it a twentieth of the way.
    pub step: f32,
    /// Whether it says the value, or its binding's format.
    pub show_text: bool,
}

impl Default for Slider {
    fn default() -> Self {
        Self {
            value: 0.5,
            min: 0.0,
            max: 1.0,
            step: 0.0,
            show_text: false,
        }
    }
}

/// A picture drawn at the entity's `Position2D`, turned by its `Rotation2D` and sized by its `Scale2D`. With a
/// `Parent`, it is drawn at its place in the world and needs no position of its own.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Sprite")]
#[repr(C)]
pub struct Sprite {
    /// An image. With none the sprite is one white pixel, which `scale` and `tint` make a coloured box.
    pub texture: Asset,
    /// The part of the texture to draw, in whole pixels from its top left. Empty means all of it.
    pub source: Rect,
    /// The point of the picture that lies on the entity, and that it turns and grows around:
    /// (0, 0) is its top left, (0.5, 0.5) its middle and (0.5, 1) its feet.
    pub origin: Vec2,
    /// Moves the picture from the entity, in pixels with y up. It turns and scales with the entity.
    pub offset: Vec2,
    /// World pixels for each pixel of the texture. A negative value mirrors it around `origin`.
    pub scale: Vec2,
    /// Radians, anticlockwise, on top of the entity's rotation.
    pub rotation: f32,
    /// Multiplies the texture's colours. Its alpha is the sprite's opacity.
    pub tint: Color,
    /// Paints the sprite's shape in this colour, as for a hit. Its alpha is the amount, from 0 to 1.
    pub flash: Color,
    /// Higher layers are drawn in front. Within a layer, later spawns are in front.
    pub layer: i32,
    /// Puts it in front of the sprites of its layer that stand higher up, as in a top-down game.
    pub y_sort: bool,
    /// Mirrors the picture left to right, in place.
    pub flip_x: bool,
    /// Mirrors the picture top to bottom, in place.
    pub flip_y: bool,
    /// Whether it is drawn.
    pub visible: bool,
    /// How it mixes with what lies behind it.
    pub blend: BlendMode,
    /// Whether it is sharp or smooth when scaled or turned.
    pub filter: TextureFilter,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            texture: Asset::NONE,
            source: Rect::default(),
            origin: Vec2::new(0.5, 0.5),
            offset: Vec2::new(0.0, 0.0),
            scale: Vec2::new(1.0, 1.0),
            rotation: 0.0,
            tint: Color::rgba(1.0, 1.0, 1.0, 1.0),
            flash: Color::rgba(1.0, 1.0, 1.0, 0.0),
            layer: 0,
            y_sort: false,
            flip_x: false,
            flip_y: false,
            visible: true,
            blend: BlendMode::Alpha,
            filter: TextureFilter::Default,
        }
    }
}

/// How the `source` of a `Sprite` lies in the frame that it was cut from, and the frame that is fading out behind it.
/// The engine keeps it on the entities that have an `Animator`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "SpriteFrame")]
#[repr(C)]
pub struct SpriteFrame {
    /// The frame before it was trimmed, in pixels. The sprite's `origin` and flips refer to this. Empty draws nothing.
    pub size: Vec2,
    /// Where the top left of what is drawn lies in that, with y down.
    pub corner: Vec2,
    /// The `size` of the frame that is fading out.
    pub fading_size: Vec2,
    /// Its `corner`.
    pub fading_corner: Vec2,
    /// Its image.
    pub fading_texture: Asset,
    /// Its part of that image.
    pub fading_source: Rect,
    /// How much of it is left, from 1 down to 0.
    pub fading: f32,
    /// Whether the image has the frame turned a quarter clockwise.
    pub rotated: bool,
    /// The same for the one that is fading out.
    pub fading_rotated: bool,
}

/// Draws the entity's `Sprite` as a grid of copies, for a floor or a fence. Its `origin` is then a point of the whole grid.
/// Only the copies in view cost anything.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "SpriteRepeat")]
#[repr(C)]
pub struct SpriteRepeat {
    /// How many lie side by side.
    pub columns: u16,
    /// How many lie below one another.
    pub rows: u16,
}

impl Default for SpriteRepeat {
    fn default() -> Self {
        Self {
            columns: 1,
            rows: 1,
        }
    }
}

/// Has a shader colour the entity's `Sprite`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "SpriteShader")]
#[repr(C)]
pub struct SpriteShader {
    /// A `.wgsl` file that defines `fn sprite`. With none the sprite is drawn as usual.
    pub shader: Asset,
    /// Eight numbers for the shader, which reads them as `params`. They may differ from sprite to sprite at no cost.
    pub params: [Vec4; 2],
}

/// How the lines of a text line up with one another.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum TextAlign {
    /// By their left ends.
    Left,
    /// By their middles.
    Center,
    /// By their right ends.
    Right,
}

/// One line of text that the player edits.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "TextField")]
#[repr(C)]
pub struct TextField {
    /// What it holds.
    pub text: Text<256>,
    /// What it shows, faintly, while it is empty.
    pub placeholder: Text<64>,
    /// The most characters that can be typed into it. With 0, as many as fit in `text`.
    pub max_length: u32,
}

/// How a texture is read when its pixels do not line up with the screen's.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum TextureFilter {
    /// The game's setting.
    Default,
    /// Sharp squares, for pixel art.
    Nearest,
    /// Smooth.
    Linear,
}

/// A Tiled map, with its top left corner at the entity's position. Its objects and its solid tiles become entities.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "TileMap")]
#[repr(C)]
pub struct TileMap {
    /// A `.tmx` or `.tmj` file. Naming another takes away all that the old one has brought.
    pub map: Asset,
    /// Multiplies the colours of its layers, and not of its objects' entities. Its alpha is their opacity.
    pub tint: Color,
    /// Added to the sprite layer of each of its layers.
    pub layer: i32,
    /// A bit for each of its first 64 layers that is not to be drawn, from the bottom up.
    pub hidden_layers: u64,
    /// Whether its layers are drawn. The entities of its objects have sprites of their own.
    pub visible: bool,
    /// Whether it is sharp or smooth when scaled or turned.
    pub filter: TextureFilter,
}

impl Default for TileMap {
    fn default() -> Self {
        Self {
            map: Asset::NONE,
            tint: Color::rgba(1.0, 1.0, 1.0, 1.0),
            layer: 0,
            hidden_layers: 0,
            visible: true,
            filter: TextureFilter::Default,
        }
    }
}

/// Simulation time, which is a count of ticks.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Time")]
#[repr(C)]
pub struct Time {
    /// How many ticks the scene ran before this one.
    pub tick: u64,
    /// Seconds of the scene's time before this tick.
    pub elapsed: f64,
    /// Seconds of the scene's time in this tick.
    pub dt: f32,
    /// Ticks in a real second.
    pub tick_rate: u32,
    /// How fast the scene's time passes: 1 is real time, and at 0 only systems marked `always` run.
    pub scale: f32,
    /// Real seconds in a tick, whatever the scale.
    pub real_dt: f32,
}

impl Default for Time {
    fn default() -> Self {
        Self {
            tick: 0,
            elapsed: 0.0,
            dt: 0.016666668,
            tick_rate: 60,
            scale: 1.0,
            real_dt: 0.016666668,
        }
    }
}

/// Where an entity is in 3D: in the world, or with a `Parent` in that one's space. It is scaled, then turned, then moved.
///
/// As in glTF, the unit is the metre, y is up, and a model faces +z. On an entity that has this, `Position2D`,
/// `Rotation2D` and `Scale2D` have no part in the `WorldTransform`.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "Transform3D")]
#[repr(C)]
pub struct Transform3D {
    /// It need not have the length 1. One of no length, or that is not a number, does not turn.
    pub rotation: Quat,
    /// Where its origin is.
    pub position: Vec3,
    /// Along its own axes.
    pub scale: Vec3,
}

impl Default for Transform3D {
    fn default() -> Self {
        Self {
            rotation: Quat::from_xyzw(0.0, 0.0, 0.0, 1.0),
            position: Vec3::new(0.0, 0.0, 0.0),
            scale: Vec3::new(1.0, 1.0, 1.0),
        }
    }
}

/// Has a widget show a field of a component or a resource. A slider, a checkbox or a text field also changes it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "UIBinding")]
#[repr(C)]
pub struct UIBinding {
    /// The entity that has the component. With none, it is the widget or the nearest above it that has one.
    pub target: Entity,
    /// A type and a field in it, such as `Health.points`, `Position2D.x` or `lander.Bag.items[2].count`.
    pub field: Text<128>,
    /// For a bar or a slider, where its `max` is: another field of that type, or a type and a field as above.
    pub max: Text<128>,
    /// The text around the value, such as `{} / {max}`, `{:.1} m`, `{:05}`, `{percent}%` or `{time}`.
    pub format: Text<128>,
}

/// A picture on the screen. Its children form a column, so with `slice` it makes a skinned panel.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "UIImage")]
#[repr(C)]
pub struct UIImage {
    /// An image.
    pub texture: Asset,
    /// The part to show, in pixels from its top left. Empty means all of it.
    pub source: Rect,
    /// Multiplies its colours.
    pub tint: Color,
    /// The left, top, right and bottom borders that do not stretch, in the image's pixels.
    pub slice: Vec4,
    /// Screen pixels for each of the image's, in its own size and in those borders.
    pub scale: f32,
    /// How many times it shows, side by side, up to 64: for a row of hearts.
    pub count: u32,
    /// Whether it fills the widget even if that distorts it. One with `slice` always does.
    pub stretch: bool,
    /// How its pixels are read.
    pub filter: TextureFilter,
}

impl Default for UIImage {
    fn default() -> Self {
        Self {
            texture: Asset::NONE,
            source: Rect::default(),
            tint: Color::rgba(1.0, 1.0, 1.0, 1.0),
            slice: Vec4::new(0.0, 0.0, 0.0, 0.0),
            scale: 1.0,
            count: 1,
            stretch: false,
            filter: TextureFilter::Default,
        }
    }
}

/// A widget's own look. A negative number, or a colour with a negative alpha, is left to the theme.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "UIStyle")]
#[repr(C)]
pub struct UIStyle {
    /// Its box.
    pub background_color: Color,
    /// Its text, and that of all in it.
    pub text_color: Color,
    /// The edge of its box.
    pub border_color: Color,
    /// What is filled, ticked or primary, in it and in all in it.
    pub accent_color: Color,
    /// Pixels, inside its box.
    pub border_width: f32,
    /// Pixels.
    pub border_radius: f32,
    /// A TTF or OTF file, for it and for all in it.
    pub font: Asset,
    /// Pixels, for it and for all in it. Controls and their padding scale with it.
    pub font_size: f32,
    /// Where its text goes, from (0, 0) at the top left to (1, 1).
    pub text_alignment: Vec2,
    /// Pixels between its edges and its content: left and right, then top and bottom.
    pub padding: Vec2,
    /// How far its shadow reaches, in pixels.
    pub shadow: f32,
    /// From 0 to 1, for it and for all in it.
    pub opacity: f32,
}

impl Default for UIStyle {
    fn default() -> Self {
        Self {
            background_color: Color::rgba(0.0, 0.0, 0.0, -1.0),
            text_color: Color::rgba(0.0, 0.0, 0.0, -1.0),
            border_color: Color::rgba(0.0, 0.0, 0.0, -1.0),
            accent_color: Color::rgba(0.0, 0.0, 0.0, -1.0),
            border_width: -1.0,
            border_radius: -1.0,
            font: Asset::NONE,
            font_size: -1.0,
            text_alignment: Vec2::new(-1.0, -1.0),
            padding: Vec2::new(-1.0, -1.0),
            shadow: -1.0,
            opacity: 1.0,
        }
    }
}

/// The look of all widgets, where they have none of their own. Hover, pressed and faded colours follow from these.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "UITheme")]
#[repr(C)]
pub struct UITheme {
    /// A TTF or OTF file. With none, Noto Sans.
    pub font: Asset,
    /// Pixels. Controls and their padding scale with it.
    pub font_size: f32,
    /// The size of a title's text against that. A pixel font wants whole numbers here and in the next two.
    pub title_scale: f32,
    /// The same for a heading.
    pub heading_scale: f32,
    /// The same for a caption, and the text on a bar.
    pub caption_scale: f32,
    /// Whether titles, headings, bars and coloured buttons have bold text.
    pub bold: bool,
    /// Text.
    pub text_color: Color,
    /// Panels.
    pub panel_color: Color,
    /// Buttons.
    pub control_color: Color,
    /// What is sunk in: fields, lists, and the tracks of bars and sliders.
    pub field_color: Color,
    /// The edges of all those.
    pub border_color: Color,
    /// What is filled, ticked, primary or focused.
    pub accent_color: Color,
    /// Buttons of the kind `danger`.
    pub danger_color: Color,
    /// What dims the screen behind a modal widget.
    pub scrim_color: Color,
    /// Pixels.
    pub border_width: f32,
    /// Pixels. Panels have half as much again.
    pub border_radius: f32,
    /// Pixels between widgets. Panels have twice as much as padding.
    pub spacing: f32,
    /// How far a panel's shadow reaches, in pixels.
    pub shadow: f32,
    /// The seconds that a change of state takes. With 0, scrolling jumps too.
    pub transition: f32,
    /// Plays when the player clicks a widget.
    pub click_sound: Asset,
    /// Plays when the player moves the focus or the pointer to a control.
    pub focus_sound: Asset,
}

impl Default for UITheme {
    fn default() -> Self {
        Self {
            font: Asset::NONE,
            font_size: 16.0,
            title_scale: 2.0,
            heading_scale: 1.25,
            caption_scale: 0.875,
            bold: true,
            text_color: Color::rgba(0.93333334, 0.9411765, 0.9647059, 1.0),
            panel_color: Color::rgba(0.11372549, 0.1254902, 0.16862746, 1.0),
            control_color: Color::rgba(0.19607843, 0.21568628, 0.28235295, 1.0),
            field_color: Color::rgba(0.07058824, 0.078431375, 0.10980392, 1.0),
            border_color: Color::rgba(0.23921569, 0.2627451, 0.34117648, 1.0),
            accent_color: Color::rgba(0.96862745, 0.67058825, 0.2901961, 1.0),
            danger_color: Color::rgba(0.8117647, 0.26666668, 0.2784314, 1.0),
            scrim_color: Color::rgba(0.02, 0.02, 0.04, 0.65),
            border_width: 1.0,
            border_radius: 8.0,
            spacing: 10.0,
            shadow: 24.0,
            transition: 0.1,
            click_sound: Asset::NONE,
            focus_sound: Asset::NONE,
        }
    }
}

/// What any widget can be told. One that lacks it has the defaults.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "UIWidget")]
#[repr(C)]
pub struct UIWidget {
    /// Siblings are laid out and drawn from the lowest, and then from the oldest.
    pub sibling_order: i32,
    /// Whether it, and all in it, show and take up room.
    pub visible: bool,
    /// Whether it, and all in it, answer to input. Controls that do not are drawn faded.
    pub interactable: bool,
    /// Whether its children are cut off at its edges.
    pub clip: bool,
    /// While nothing has the focus, it takes it, or its first control does. That is what makes a menu.
    pub autofocus: bool,
    /// It is drawn on top, over a dimmed screen, and alone gets the mouse and the focus.
    pub modal: bool,
    /// What it does to the mouse.
    pub pointer: PointerMode,
}

impl Default for UIWidget {
    fn default() -> Self {
        Self {
            sibling_order: 0,
            visible: true,
            interactable: true,
            clip: false,
            autofocus: false,
            modal: false,
            pointer: PointerMode::Auto,
        }
    }
}

/// How fast an entity moves, in pixels a second. The `movement` system adds it to `Position2D`, or for a
/// `RigidBody2D` physics does. That of a body on a moving platform is relative to the platform.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "Velocity2D")]
#[repr(C)]
pub struct Velocity2D {
    /// To the right.
    pub x: f32,
    /// Up.
    pub y: f32,
}

/// Text in the world, such as a name or a damage number. It is placed, turned and sized as a `Sprite` is, but never
/// mirrored.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "WorldText")]
#[repr(C)]
pub struct WorldText {
    /// A `.ttf` or `.otf` file. With none it is Noto Sans.
    pub font: Asset,
    /// What it says. A line feed starts a new line.
    pub text: Text<256>,
    /// World pixels to the em. To make text grow or pop, change its `Scale2D`, which is cheaper.
    pub size: f32,
    /// Its alpha is the opacity of the whole, outline and shadow included.
    pub color: Color,
    /// The point of the text's box that lies on the entity: (0, 0) is its top left and (0.5, 0.5) its middle.
    pub origin: Vec2,
    /// Moves it from the entity, in pixels with y up.
    pub offset: Vec2,
    /// The width at which lines are broken, in world pixels. With 0 they are not.
    pub wrap: f32,
    /// From one line to the next, as a multiple of `size`.
    pub line_height: f32,
    /// The colour of the outline.
    pub outline: Color,
    /// How far the outline reaches out, in world pixels, up to a quarter of `size`. With 0 there is none.
    pub outline_width: f32,
    /// The colour of a copy behind it.
    pub shadow: Color,
    /// Where that copy is, in pixels with y up.
    pub shadow_offset: Vec2,
    /// It is in front of the sprites of this layer, and behind those of higher ones.
    pub layer: i32,
    /// How its lines line up with one another.
    pub align: TextAlign,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether it is drawn.
    pub visible: bool,
}

impl Default for WorldText {
    fn default() -> Self {
        Self {
            font: Asset::NONE,
            text: "".into(),
            size: 16.0,
            color: Color::rgba(1.0, 1.0, 1.0, 1.0),
            origin: Vec2::new(0.5, 0.5),
            offset: Vec2::new(0.0, 0.0),
            wrap: 0.0,
            line_height: 1.25,
            outline: Color::rgba(0.0, 0.0, 0.0, 1.0),
            outline_width: 0.0,
            shadow: Color::rgba(0.0, 0.0, 0.0, 0.0),
            shadow_offset: Vec2::new(1.0, -1.0),
            layer: 0,
            align: TextAlign::Center,
            bold: false,
            italic: false,
            visible: true,
        }
    }
}

/// Where an entity is in the world: its own position, rotation and scale inside those of its ancestors.
///
/// The engine gives it to every parent and child, and keeps it up to date there and on any other entity that has it.
/// Writing it has no lasting effect.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "WorldTransform")]
#[repr(C)]
pub struct WorldTransform {
    /// The columns of the matrix from the entity's own space to the world.
    pub matrix: [Vec4; 4],
}

impl Default for WorldTransform {
    fn default() -> Self {
        Self {
            matrix: [Vec4::new(1.0, 0.0, 0.0, 0.0), Vec4::new(0.0, 1.0, 0.0, 0.0), Vec4::new(0.0, 0.0, 1.0, 0.0), Vec4::new(0.0, 0.0, 0.0, 1.0)],
        }
    }
}
