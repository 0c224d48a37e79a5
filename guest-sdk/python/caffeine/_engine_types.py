"""The engine's components, resources and events.

Generated from their schemas by `CAFFEINE_BLESS=1 scripts/test sdk_types`. Do not edit.
"""

# ruff: noqa
# fmt: off
import enum
from typing import Annotated

from . import _methods, _vocabulary as cf

__all__ = [
    "Align",
    "AmbientLight",
    "Anchor",
    "AnimationEventKind",
    "AnimationMachine",
    "AnimationParameter",
    "Animator",
    "AssetRef",
    "AudioEmitter",
    "AudioListener",
    "BlendMode",
    "BoneAttachment",
    "Button",
    "ButtonKind",
    "Camera2D",
    "Camera3D",
    "Canvas",
    "Checkbox",
    "Collider2D",
    "ColliderShape",
    "Column",
    "Destroy",
    "DirectionalLight",
    "Disabled",
    "Enemy",
    "Justify",
    "Label",
    "LabelKind",
    "Lifetime",
    "MapObject",
    "Model3D",
    "MorphWeight",
    "MorphWeights",
    "Name",
    "OnAnimation",
    "OnAssetChanged",
    "OnClick",
    "OnCollision2D",
    "OnCollisionEnd2D",
    "OnDeath",
    "OnEntityCreated",
    "OnEntityDestroyed",
    "OnFocus",
    "OnHealthChanged",
    "OnHover",
    "OnLevelLoaded",
    "OnLoadFailed",
    "OnModAnimation",
    "OnModsChanged",
    "OnSaved",
    "OnSceneReturned",
    "OnSubmit",
    "OnSwapped",
    "OnTeleport",
    "OnValueChanged",
    "Own",
    "Panel",
    "Parent",
    "Particle",
    "Physics2D",
    "Playback",
    "Player",
    "PlayerInput",
    "PointLight",
    "PointerMode",
    "Position2D",
    "ProgressBar",
    "Projectile",
    "Projection",
    "RectTransform",
    "RigidBody2D",
    "Rotation2D",
    "Row",
    "Scale2D",
    "Screen",
    "ScreenShader",
    "ScrollList",
    "SkeletalAnimator",
    "SkeletalFade",
    "Slider",
    "Sprite",
    "SpriteFrame",
    "SpriteRepeat",
    "SpriteShader",
    "TextAlign",
    "TextField",
    "TextureFilter",
    "TileMap",
    "Time",
    "Transform3D",
    "UIBinding",
    "UIImage",
    "UIStyle",
    "UITheme",
    "UIWidget",
    "Velocity2D",
    "WorldText",
    "WorldTransform",
]


class Align(enum.Enum):
    """Where children go across a row or column."""

    STRETCH = "stretch"
    """From side to side, unless they have a size."""
    START = "start"
    """At the top or left."""
    CENTER = "center"
    """In the middle."""
    END = "end"
    """At the bottom or right."""


@cf.resource(view="AmbientLight", kw_only=True)
class AmbientLight:
    """The light that reaches models from all around, and that metals mirror.

    While it has its default and the game has no other light, a default `DirectionalLight` shines too.
    """

    sky: cf.Color = cf.Color(0.9, 0.95, 1.0, 1.0)
    """From above the horizon."""
    ground: cf.Color = cf.Color(0.55, 0.52, 0.5, 1.0)
    """From below it."""
    intensity: float = 0.35
    """At 1, with a white sky and ground, a surface shows its own colour."""


class Anchor(enum.Enum):
    """A place in the parent."""

    FLOW = "flow"
    """Next in the parent's row or column. With no parent, the middle of the screen."""
    TOP_LEFT = "top_left"
    """The top left corner."""
    TOP = "top"
    """The middle of the top edge."""
    TOP_RIGHT = "top_right"
    """The top right corner."""
    LEFT = "left"
    """The middle of the left edge."""
    CENTER = "center"
    """The middle."""
    RIGHT = "right"
    """The middle of the right edge."""
    BOTTOM_LEFT = "bottom_left"
    """The bottom left corner."""
    BOTTOM = "bottom"
    """The middle of the bottom edge."""
    BOTTOM_RIGHT = "bottom_right"
    """The bottom right corner."""
    FILL = "fill"
    """All of the parent."""


class AnimationEventKind(enum.Enum):
    """What an animation tells of."""

    OTHER = "other"
    """What a guest sees in the place of a kind that was added after it was built."""
    FRAME = "frame"
    """A frame, or a moment of a model's clip, that has an event was reached or passed."""
    ENDED = "ended"
    """A clip that does not loop has played to its end."""
    ENTERED = "entered"
    """A machine has entered a state."""


@cf.record
class AnimationParameter:
    """A value that the transitions of a machine test."""

    name: Annotated[str, cf.Capacity(32)] = ""
    """As the machine declares it."""
    value: float = 0.0
    """A number. For a flag or a trigger, anything but 0 means that it is set."""


@cf.component(view="AnimationMachine", kw_only=True)
class AnimationMachine(_methods.AnimationMachine):
    """Chooses the clips of the entity's `Animator` or `SkeletalAnimator`, by the rules of a state machine."""

    machine: cf.Asset = cf.Asset.NONE
    """A machine's file, or one that a guest has defined."""
    state: Annotated[str, cf.Capacity(32)] = ""
    """The state that it is in. Set it to go to another, whatever the transitions say. Empty means the machine's start."""
    parameters: Annotated[list[AnimationParameter], cf.Capacity(16)] = []
    """Those that are not listed have the machine's defaults."""
    current: Annotated[str, cf.Capacity(32)] = ""
    """The state that the engine entered last."""
    previous: Annotated[str, cf.Capacity(32)] = ""
    """The one before that."""


class Playback(enum.Enum):
    """What happens at the end of a clip."""

    DEFAULT = "default"
    """What the sheet says, which for most clips is to loop."""
    LOOP = "loop"
    """It starts again."""
    ONCE = "once"
    """It stops on its last frame. A clip that goes to and fro does so once."""
    PING_PONG = "ping_pong"
    """It goes to and fro."""


@cf.component(view="Animator", kw_only=True)
class Animator(_methods.Animator):
    """Plays a clip on the entity's `Sprite`, of which it sets `texture` and `source`. The entity gets one if it has none."""

    sheet: cf.Asset = cf.Asset.NONE
    """A sprite sheet, or an image that `frame_size` cuts into a grid."""
    clip: Annotated[str, cf.Capacity(32)] = ""
    """A clip of the sheet, or frames by number as in `4-7`, `7-4` or `4`. Empty means all frames. Changing it plays
    the new one from its start.
    """
    next: Annotated[str, cf.Capacity(32)] = ""
    """A clip to go on with once this one has ended. Then this is emptied, and `playback` is the default again."""
    frame_size: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """For an image, the pixels of one frame. A side of 0 is the image's height, which suits a row of squares."""
    fps: float = 0.0
    """Frames in a second, in place of the clip's own timing. 0 keeps that."""
    speed: float = 1.0
    """Multiplies the pace. 0 holds the frame, and a negative value plays backwards."""
    fade: float = 0.0
    """The seconds that the next change of `clip` takes to cross-fade."""
    playback: Playback = Playback.DEFAULT
    """What happens at the end of the clip."""
    paused: bool = False
    """Holds the frame, the cross-fade and the transitions of a machine."""
    real_time: bool = False
    """Plays in real time, whatever the scene's time scale."""
    started: bool = False
    """Whether the clip has begun. Clear it, and set `time`, to play from there."""
    time: cf.f64 = 0.0
    """Seconds into the clip, over all its loops. Setting it jumps, without the events in between."""
    playing: Annotated[str, cf.Capacity(32)] = ""
    """The clip that `time` is about. The engine sets this and the fields below."""
    frame: cf.u32 = 0
    """The frame that shows, counted from the clip's first."""
    fade_length: float = 0.0
    """The seconds of the cross-fade that began last."""
    finished: bool = False
    """Whether a clip that does not loop stands at its end."""


@cf.component(view="AssetRef", kw_only=True)
class AssetRef:
    """Names a file of the package, and keeps it in memory for as long as the entity has this component."""

    path: Annotated[str, cf.Capacity(128)] = ""
    """The file, such as `data/waves.json`. It may be changed, or left empty for none."""
    handle: cf.Asset = cf.Asset.NONE
    """The handle of `path`, which the engine fills in within a tick."""
    auto_load: bool = True
    """Whether the file is loaded and kept in memory. Otherwise the component only gives its handle."""


@cf.component(view="AudioEmitter", kw_only=True)
class AudioEmitter(_methods.AudioEmitter):
    """Plays a sound from wherever the entity is, or from nowhere in particular if it has no `Position2D` or `Parent`.

    It takes no voice from the pool, so a scene may have any number. All keep time, and the loudest are heard.
    """

    sound: cf.Asset = cf.Asset.NONE
    """A WAV, Ogg Vorbis, FLAC or MP3 file. Changing it plays the new one from its start."""
    volume: float = 1.0
    """From 0 to 1."""
    pitch: float = 1.0
    """How fast and how high it plays, from 0.25 to 4."""
    near: float = 200.0
    """Up to this many pixels from the listener it has its full volume."""
    far: float = 1200.0
    """From this many on it is silent."""
    priority: cf.i32 = 0
    """When too many are within earshot, those of a higher priority are heard first."""
    playing: bool = True
    """Whether it plays. Clearing it pauses; at the end of a sound the engine clears it, and sets `time` to 0."""
    looped: bool = False
    """Whether it starts again at its end, without a gap."""
    real_time: bool = False
    """Plays in real time. Otherwise the scene's time scale changes its pitch, and a scale of 0 pauses it."""
    time: cf.f64 = 0.0
    """Seconds into the sound. Setting it jumps there."""
    current: cf.Asset = cf.Asset.NONE
    """The sound that `time` is about. The engine sets it."""


@cf.resource(view="AudioListener", kw_only=True)
class AudioListener:
    """Where the sounds that have a place are heard from."""

    follows_camera: bool = True
    """Whether it has the camera's place and direction, and not `position` and `forward`."""
    target: cf.Entity = cf.Entity.NONE
    """An entity whose place it has instead, while that has one."""
    position: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """In pixels."""
    forward: cf.Vec2 = cf.Vec2(0.0, 1.0)
    """The way that it faces. Its right ear is a quarter turn clockwise from that."""
    pan_distance: float = 800.0
    """A sound this many pixels to one side is heard on that side alone. 0 turns panning off."""


class BlendMode(enum.Enum):
    """How a sprite mixes with what lies behind it."""

    ALPHA = "alpha"
    """Covers it, as far as the sprite is opaque."""
    ADDITIVE = "additive"
    """Adds to it, like light: for fire, sparks and glows."""


@cf.component(view="BoneAttachment", kw_only=True)
class BoneAttachment(_methods.BoneAttachment):
    """Fixes a child to a bone of its parent's `Model3D`. The child's `Transform3D` is then in that bone's space."""

    matrix: Annotated[list[cf.Vec4], cf.Length(4)] = [cf.Vec4(1.0, 0.0, 0.0, 0.0), cf.Vec4(0.0, 1.0, 0.0, 0.0), cf.Vec4(0.0, 0.0, 1.0, 0.0), cf.Vec4(0.0, 0.0, 0.0, 1.0)]
    """The columns of the matrix from the bone's space to the parent's. The engine sets it."""
    bone: Annotated[str, cf.Capacity(64)] = ""
    """The name of any node of the model."""
    started: bool = False
    """Whether the engine has looked for that yet."""


class ButtonKind(enum.Enum):
    """How much a button stands out."""

    NORMAL = "normal"
    """In the theme's colour for controls."""
    PRIMARY = "primary"
    """In the accent colour."""
    DANGER = "danger"
    """In the colour of warning."""
    FLAT = "flat"
    """With no box until it is pointed at, and its text on the left: for the rows of a list."""


@cf.component(view="Button", kw_only=True)
class Button:
    """Gives `OnClick`. Its children form a row, before its text."""

    text: Annotated[str, cf.Capacity(128)] = ""
    """What it says."""
    kind: ButtonKind = ButtonKind.NORMAL
    """How much it stands out."""
    selected: bool = False
    """Marks it as the chosen tab or row."""
    idle_color: cf.Color = cf.Color(0.0, 0.0, 0.0, -1.0)
    """Its colour at rest. With a negative alpha, this and the next two are left to the theme."""
    hover_color: cf.Color = cf.Color(0.0, 0.0, 0.0, -1.0)
    """Its colour under the pointer."""
    pressed_color: cf.Color = cf.Color(0.0, 0.0, 0.0, -1.0)
    """Its colour while it is pressed."""


@cf.resource(view="Camera2D", kw_only=True)
class Camera2D(_methods.Camera2D):
    """What part of the world is on the screen. Write its fields to drive it."""

    position: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """The world point in the middle of the viewport, in pixels with y up."""
    zoom: float = 1.0
    """Screen pixels for each world pixel: 2 shows everything twice as large."""
    rotation: float = 0.0
    """Degrees that the camera is turned anticlockwise, so that the world seems to turn clockwise."""
    viewport: cf.Rect = cf.Rect()
    """The part of the screen to draw in, in pixels from its top left. Empty means all of it."""
    aspect: float = 0.0
    """The width over the height of the world shown, stretched to fill the viewport. 0 means the viewport's own."""
    smoothing: float = 0.1
    """Seconds that following takes to close 63% of the distance to its target. 0 holds the target in the middle."""
    target: cf.Entity = cf.Entity.NONE
    """The entity to follow, or none. The camera stays put while it has neither a `Position2D` nor a `Parent`."""
    offset: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """From the target to the point that is followed, in world pixels: to look ahead of it, or above."""
    dead_zone: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """The width and height of a box in the middle of the view, in world pixels, in which that point moves unfollowed."""
    bounds: cf.Rect = cf.Rect()
    """The part of the world that the view stays inside, from its bottom left corner. Empty means no limit."""
    shake_intensity: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """The furthest that a shake moves the view along each axis, in world pixels."""
    shake_duration: float = 0.0
    """Seconds over which a shake fades out."""
    shake_time: float = 0.0
    """Seconds of shaking left. Set it to `shake_duration` to start a shake."""
    shake_offset: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """How far the shake has moved the view from `position` in this tick. The engine writes it."""
    last_target: cf.Entity = cf.Entity.NONE
    """The entity that was followed in the last tick. The engine writes it."""
    last_target_position: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """Where `last_target` was then. The engine writes it."""


class Projection(enum.Enum):
    """How a `Camera3D` flattens space."""

    PERSPECTIVE = "perspective"
    """What is further away looks smaller."""
    ORTHOGRAPHIC = "orthographic"
    """Sizes do not depend on distance."""


@cf.resource(view="Camera3D", kw_only=True)
class Camera3D(_methods.Camera3D):
    """From where models are seen. Write its fields to drive it. Lengths are in metres."""

    position: cf.Vec3 = cf.Vec3(0.0, 2.0, 6.0)
    """Where the eye is: in the world, or with a `target`, from that."""
    look_at: cf.Vec3 = cf.Vec3(0.0, 1.0, 0.0)
    """The point in the middle of the viewport, in the same space."""
    up: cf.Vec3 = cf.Vec3(0.0, 1.0, 0.0)
    """The direction that points up on the screen, as far as it can."""
    projection: Projection = Projection.PERSPECTIVE
    """Whether `fov` or `height` applies."""
    fov: float = 0.87
    """In perspective, the angle from the bottom of the viewport to its top, in radians."""
    height: float = 10.0
    """Otherwise, the length from the bottom of the viewport to its top."""
    near: float = 0.1
    """What is closer to the eye is cut off."""
    far: float = 1000.0
    """What is further from the eye is cut off."""
    exposure: float = 1.0
    """Multiplies all light."""
    viewport: cf.Rect = cf.Rect()
    """The part of the screen to draw in, in pixels from its top left. Empty means all of it."""
    target: cf.Entity = cf.Entity.NONE
    """The entity that carries the camera along, or none. If it ends, the camera stays where it was."""
    turns_with_target: bool = False
    """Whether the camera turns with its target too, as the eyes in a head do."""
    smoothing: float = 0.0
    """Seconds that following takes to close 63% of the way. 0 fixes the camera to its target."""
    anchor: cf.Vec3 = cf.Vec3(0.0, 0.0, 0.0)
    """Where following has put the origin of `position` and `look_at`. The engine writes it."""
    anchor_rotation: cf.Quat = cf.Quat(0.0, 0.0, 0.0, 1.0)
    """How following has turned them. The engine writes it."""
    last_target: cf.Entity = cf.Entity.NONE
    """The entity that was followed in the last tick. The engine writes it."""
    last_target_position: cf.Vec3 = cf.Vec3(0.0, 0.0, 0.0)
    """Where `last_target` was then. The engine writes it."""


@cf.component(view="Canvas", kw_only=True)
class Canvas:
    """A widget that covers the screen, and can scale all that is in it. It centres its children in a column."""

    design_size: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """The screen that it was made for, in pixels. On another, it scales so that this much fits. A side of 0 asks nothing."""
    min_scale: float = 0.1
    """The least that it scales by."""
    max_scale: float = 10.0
    """The most. With 1, it only shrinks."""


@cf.component(view="Checkbox")
class Checkbox:
    """A box that the player ticks."""

    text: Annotated[str, cf.Capacity(128)] = ""
    """What it says beside the box."""
    checked: bool = False
    """Whether it is ticked."""


class ColliderShape(enum.Enum):
    """The outline of a collider."""

    BOX = "box"
    """A box of `size`, along the axes."""
    CIRCLE = "circle"
    """A circle of `radius`."""


@cf.component(view="Collider2D", kw_only=True)
class Collider2D(_methods.Collider2D):
    """The space that an entity takes up, centred on its position. It neither turns nor scales.

    Without a `RigidBody2D` it is an obstacle that nothing pushes, and a thing that queries find.
    """

    size: cf.Vec2 = cf.Vec2(1.0, 1.0)
    """Width and height of a box, in pixels."""
    radius: float = 0.5
    """Radius of a circle, in pixels."""
    offset: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """From the entity's position to the centre."""
    layer: cf.u32 = 0
    """The layer that it is on, from 0 to 31."""
    mask: cf.u32 = 4294967295
    """A bit for each layer that it meets. Two colliders meet if each has the other's."""
    shape: ColliderShape = ColliderShape.BOX
    """Box or circle."""
    is_static: bool = False
    """Whether physics leaves it where it is. Such a collider costs nothing on a tick in which none of them changes."""
    is_trigger: bool = False
    """Whether it only detects others, and stops none."""
    is_one_way: bool = False
    """Whether it stops only the bodies that come down on it from above."""


class Justify(enum.Enum):
    """Where children go along a row or column."""

    START = "start"
    """At the left or top."""
    CENTER = "center"
    """In the middle."""
    END = "end"
    """At the right or bottom."""
    SPACE_BETWEEN = "space_between"
    """From end to end, with the room that is left between them."""


@cf.component(view="Column", kw_only=True)
class Column:
    """Puts a widget's children below one another. On its own, it is a widget that draws nothing."""

    gap: float = -1.0
    """Pixels between them. -1 is the theme's `spacing`."""
    align: Align = Align.STRETCH
    """Where they go from left to right."""
    justify: Justify = Justify.START
    """Where they go from top to bottom."""


@cf.component(view="Destroy")
class Destroy:
    """The entity is destroyed at the end of this tick."""


@cf.component(view="DirectionalLight", kw_only=True)
class DirectionalLight:
    """A light from far away, such as the sun. The entity needs no place."""

    direction: cf.Vec3 = cf.Vec3(-0.5, -0.8, -0.4)
    """The way that the light travels. The entity's rotation turns it."""
    color: cf.Color = cf.Color(1.0, 1.0, 1.0, 1.0)
    """Its alpha is ignored."""
    intensity: float = 0.8
    """At 1, a matt surface that faces the light shows its own colour."""
    casts_shadow: bool = True
    """Of the lights that have this, the oldest does."""
    shadow_distance: float = 50.0
    """How far from the camera shadows reach, in metres. Less makes them sharper."""


@cf.component(view="Disabled")
class Disabled:
    """Hides an entity from every query that does not mention this tag, and so from movement and drawing."""


@cf.component(view="Enemy")
class Enemy:
    """Marks an enemy."""


class LabelKind(enum.Enum):
    """The part that a label plays, which sets its size and weight."""

    BODY = "body"
    """Plain text."""
    TITLE = "title"
    """Twice as large, and bold."""
    HEADING = "heading"
    """A little larger, and bold."""
    CAPTION = "caption"
    """Smaller and fainter."""


@cf.component(view="Label", kw_only=True)
class Label:
    """A text on the screen."""

    text: Annotated[str, cf.Capacity(4096)] = ""
    """What it says. A line break starts a new line."""
    kind: LabelKind = LabelKind.BODY
    """Its size and weight."""
    word_wrap: bool = True
    """Whether lines break where the room ends."""


@cf.component(view="Lifetime", kw_only=True)
class Lifetime:
    """Destroys its entity after a time or with its clip, so that a spark or a bullet needs no code."""

    seconds: float = float("inf")
    """What is left, in the scene's time. It is endless by default."""
    fade: float = 0.0
    """Over this many of the last seconds, its `Sprite`, its `WorldText` and its widget fade out."""
    ends_with_clip: bool = False
    """Whether it also ends once its animator has played its last clip to the end."""


@cf.component(view="MapObject", kw_only=True)
class MapObject(_methods.MapObject):
    """The entity was made from an object of a map."""

    map: cf.Entity = cf.Entity.NONE
    """The entity that has the `TileMap`."""
    id: cf.u32 = 0
    """The object's ID in Tiled."""
    size: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """Its width and height in the map's pixels."""
    class_: Annotated[str, cf.Capacity(64)] = cf.field(default="", name="class")
    """Its class."""


@cf.component(view="Model3D", kw_only=True)
class Model3D(_methods.Model3D):
    """Shows a 3D model at the entity's `Transform3D`."""

    model: cf.Asset = cf.Asset.NONE
    """A `.glb` or `.gltf` file, or a `.caf` that was baked from one."""
    tint: cf.Color = cf.Color(1.0, 1.0, 1.0, 1.0)
    """Multiplies the base colour of its materials. An alpha below 1 makes it see-through."""
    visible: bool = True
    """Whether it is drawn."""
    casts_shadow: bool = True
    """Whether it keeps the light from what is behind it."""


@cf.record
class MorphWeight:
    """The weight of a morph target."""

    name: Annotated[str, cf.Capacity(32)] = ""
    """The target's name, or for one without a name its number in its mesh."""
    value: float = 0.0
    """0 is none of it, and 1 all. One that is not finite is passed over."""


@cf.component(view="MorphWeights")
class MorphWeights(_methods.MorphWeights):
    """Sets morph targets of the entity's `Model3D`, such as a smile, over whatever its clips say of them."""

    weights: Annotated[list[MorphWeight], cf.Capacity(16)] = []
    """Targets that are not listed follow the clips."""


@cf.component(view="Name")
class Name:
    """What an entity is called. Names need not be unique."""

    value: Annotated[str, cf.Capacity(64)] = ""
    """Up to 64 bytes of UTF-8."""


@cf.event(view="OnAnimation", kw_only=True)
class OnAnimation(_methods.OnAnimation):
    """Something has happened in an entity's animation. For a mod's entity it comes only if that mod may publish it."""

    entity: cf.Entity = cf.Entity.NONE
    """The one that is animated."""
    name: Annotated[str, cf.Capacity(32)] = ""
    """The name of the frame's event, of the clip that has ended, or of the state that was entered."""
    clip: Annotated[str, cf.Capacity(32)] = ""
    """The clip that plays."""
    frame: cf.u32 = 0
    """The frame, counted from the clip's first. It is 0 for a state, and for a model."""
    kind: AnimationEventKind = AnimationEventKind.FRAME
    """What has happened."""


@cf.event(view="OnAssetChanged")
class OnAssetChanged:
    """A file of the package was saved, added or deleted while the engine watches for changes. If it is a loaded asset, it
    has already been reloaded.
    """

    asset: cf.Asset = cf.Asset.NONE
    """The handle that loading the file gives."""
    path: Annotated[str, cf.Capacity(256)] = ""
    """The file, such as `data/waves.json`."""


@cf.event(view="OnClick", kw_only=True)
class OnClick:
    """A button or a checkbox was clicked, or activated by a key or a gamepad."""

    entity: cf.Entity = cf.Entity.NONE
    """The widget."""
    name: Annotated[str, cf.Capacity(64)] = ""
    """Its `Name`, if it has one."""
    owner: Annotated[str, cf.Capacity(64)] = ""
    """The mod that it belongs to. It is empty for the game's."""


@cf.event(view="OnCollision2D", kw_only=True)
class OnCollision2D(_methods.OnCollision2D):
    """Two colliders began to touch."""

    a: cf.Entity = cf.Entity.NONE
    """One of them. If just one is a trigger, it is this."""
    b: cf.Entity = cf.Entity.NONE
    """The other."""
    contact_point: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """Where, in the world."""
    normal: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """A unit vector from `a` to `b`."""
    penetration: float = 0.0
    """How far they overlap, in pixels. Bodies are stopped at the surface, so for those it is nearly always 0."""
    speed: float = 0.0
    """How fast they were closing, in pixels a second."""
    is_trigger: bool = False
    """Whether `a` is a trigger."""


@cf.event(view="OnCollisionEnd2D", kw_only=True)
class OnCollisionEnd2D(_methods.OnCollisionEnd2D):
    """Two colliders no longer touch. Either entity may be gone."""

    a: cf.Entity = cf.Entity.NONE
    """As when they began."""
    b: cf.Entity = cf.Entity.NONE
    """The other."""
    is_trigger: bool = False
    """Whether `a` is a trigger."""


@cf.event(view="OnDeath")
class OnDeath:
    """An entity died. Gameplay code publishes it."""

    entity: cf.Entity = cf.Entity.NONE
    """Who died."""
    killer: cf.Entity = cf.Entity.NONE
    """Who did it, or none."""


@cf.event(view="OnEntityCreated")
class OnEntityCreated:
    """An entity was spawned."""

    entity: cf.Entity = cf.Entity.NONE
    """The new entity."""


@cf.event(view="OnEntityDestroyed")
class OnEntityDestroyed:
    """An entity was destroyed."""

    entity: cf.Entity = cf.Entity.NONE
    """The id that it had."""


@cf.event(view="OnFocus", kw_only=True)
class OnFocus:
    """A widget has got the focus, or lost it."""

    entity: cf.Entity = cf.Entity.NONE
    """The widget."""
    name: Annotated[str, cf.Capacity(64)] = ""
    """Its `Name`, if it has one."""
    owner: Annotated[str, cf.Capacity(64)] = ""
    """The mod that it belongs to. It is empty for the game's."""
    gained: bool = False
    """Whether it has got it."""


@cf.event(view="OnHealthChanged", kw_only=True)
class OnHealthChanged:
    """An entity was hurt or healed. Gameplay code publishes it."""

    entity: cf.Entity = cf.Entity.NONE
    """Whose health."""
    old_health: float = 0.0
    """Before."""
    new_health: float = 0.0
    """After."""


@cf.event(view="OnHover", kw_only=True)
class OnHover:
    """The pointer has come onto a widget, or left it."""

    entity: cf.Entity = cf.Entity.NONE
    """The widget."""
    name: Annotated[str, cf.Capacity(64)] = ""
    """Its `Name`, if it has one."""
    owner: Annotated[str, cf.Capacity(64)] = ""
    """The mod that it belongs to. It is empty for the game's."""
    entered: bool = False
    """Whether it has come."""


@cf.event(view="OnLevelLoaded")
class OnLevelLoaded:
    """A scene was loaded from its file. Its systems read this on their first tick."""

    level_name: Annotated[str, cf.Capacity(256)] = ""
    """The path of the scene's file."""


@cf.event(view="OnLoadFailed")
class OnLoadFailed:
    """A scene or a saved game could not be loaded, and this scene runs on."""

    name: Annotated[str, cf.Capacity(256)] = ""
    """The path of the scene, or the name of the slot."""
    cause: Annotated[str, cf.Capacity(512)] = ""
    """The error, as it was logged."""


@cf.event(view="OnModAnimation", kw_only=True)
class OnModAnimation(_methods.OnModAnimation):
    """As `OnAnimation`, for the entities of mods. Any mod may read it."""

    entity: cf.Entity = cf.Entity.NONE
    """The one that is animated."""
    name: Annotated[str, cf.Capacity(32)] = ""
    """The name of the frame's event, of the clip that has ended, or of the state that was entered."""
    clip: Annotated[str, cf.Capacity(32)] = ""
    """The clip that plays."""
    frame: cf.u32 = 0
    """The frame, counted from the clip's first. It is 0 for a state, and for a model."""
    kind: AnimationEventKind = AnimationEventKind.FRAME
    """What has happened."""


@cf.event(view="OnModsChanged")
class OnModsChanged:
    """Mods have been found, removed, turned on or turned off, or one has failed."""


@cf.event(view="OnSaved", kw_only=True)
class OnSaved:
    """A save that a guest asked for is on the disk, or has failed."""

    slot: Annotated[str, cf.Capacity(64)] = ""
    """The name of the slot."""
    error: Annotated[str, cf.Capacity(512)] = ""
    """Empty if it worked. Otherwise the slot holds what it held before."""
    resumed: bool = False
    """Whether this game has just been loaded from that save. It hears of it too, so that no code waits for ever."""


@cf.event(view="OnSceneReturned")
class OnSceneReturned(_methods.OnSceneReturned):
    """The scene above this one was popped, and this one runs again."""

    scene: Annotated[str, cf.Capacity(256)] = ""
    """The path of the scene that ended."""
    bytes: Annotated[list[cf.u8], cf.Capacity(4096)] = []
    """What it returned."""


@cf.event(view="OnSubmit", kw_only=True)
class OnSubmit:
    """The player has pressed Enter in a text field."""

    entity: cf.Entity = cf.Entity.NONE
    """The widget."""
    name: Annotated[str, cf.Capacity(64)] = ""
    """Its `Name`, if it has one."""
    owner: Annotated[str, cf.Capacity(64)] = ""
    """The mod that it belongs to. It is empty for the game's."""
    text: Annotated[str, cf.Capacity(256)] = ""
    """What the field holds."""


@cf.event(view="OnSwapped")
class OnSwapped:
    """A swap that a guest asked for has been made or refused. New code that then faults in its first tick is still
    swapped back.
    """

    guest: Annotated[str, cf.Capacity(132)] = ""
    """The guest whose code was to change. A mod's is `mod/guest`."""
    error: Annotated[str, cf.Capacity(512)] = ""
    """Empty if it worked. Otherwise the old code runs on."""


@cf.event(view="OnTeleport")
class OnTeleport:
    """Publish this in the tick in which an entity jumps, and it is drawn at its new place with nothing in between."""

    entity: cf.Entity = cf.Entity.NONE
    """The entity that jumped."""


@cf.event(view="OnValueChanged", kw_only=True)
class OnValueChanged:
    """The player has changed a slider, a checkbox or a text field."""

    entity: cf.Entity = cf.Entity.NONE
    """The widget."""
    name: Annotated[str, cf.Capacity(64)] = ""
    """Its `Name`, if it has one."""
    owner: Annotated[str, cf.Capacity(64)] = ""
    """The mod that it belongs to. It is empty for the game's."""
    value: float = 0.0
    """A slider's value, 1 or 0 for a checkbox, or the number of characters in a field."""


@cf.component(view="Own")
class Own:
    """In a mod, the entities that it has spawned have this, so `With<Own>` keeps a query to them. Only the engine adds it.
    The game's own guests never see it.
    """


@cf.component(view="Panel")
class Panel:
    """A box with a background, which keeps clicks from the game. Its children form a column."""


@cf.component(view="Parent")
class Parent:
    """Makes the entity a child of another: it is placed relative to that one, and destroyed with it.

    Insert it, or remove it, to change the parent. A query can only read it.
    """

    parent: cf.Entity = cf.Entity.NONE
    """A live entity that is neither this one nor below it."""


@cf.component(view="Particle")
class Particle:
    """Marks a short-lived effect."""


@cf.resource(view="Physics2D")
class Physics2D:
    """The settings of a scene's physics."""

    gravity: cf.Vec2 = cf.Vec2(0.0, -588.60004)
    """Pixels a second, each second. Zero suits a game that is seen from above."""
    substeps: cf.u32 = 4
    """The steps in a tick, from 1 to 32. More make tall stacks, and heavy bodies on light ones, stiffer."""


@cf.component(view="Player")
class Player:
    """Marks an entity that a player controls."""


@cf.component(view="PlayerInput", kw_only=True)
class PlayerInput:
    """Lets the player steer an entity with no code: on each tick it sets the entity's `Velocity2D`.

    The defaults suit a game seen from above. For one seen from the side, empty `move_axis_y` and name a
    `jump_action`.
    """

    move_action: Annotated[str, cf.Capacity(32)] = ""
    """An action that must be held for the axes to move the entity. If empty, they always do."""
    jump_action: Annotated[str, cf.Capacity(32)] = ""
    """An action whose every press sets the upward speed to `jump_force`, on the ground or not. May be empty."""
    move_axis_x: Annotated[str, cf.Capacity(32)] = "MoveX"
    """The axis that moves the entity to the right. If empty, the horizontal speed is left alone."""
    move_axis_y: Annotated[str, cf.Capacity(32)] = "MoveY"
    """The axis that moves the entity down. If empty, the vertical speed is left to jumps and gravity."""
    move_speed: float = 300.0
    """The top speed in any direction, in pixels a second."""
    jump_force: float = 600.0
    """The upward speed at the start of a jump, in pixels a second."""


@cf.component(view="PointLight", kw_only=True)
class PointLight:
    """A light at the entity's `Transform3D`, which shines in all directions and casts no shadow."""

    color: cf.Color = cf.Color(1.0, 1.0, 1.0, 1.0)
    """Its alpha is ignored."""
    intensity: float = 4.0
    """As that of a `DirectionalLight`, one metre away. It falls with the square of the distance."""
    range: float = 10.0
    """The metres at which it has faded to nothing."""


class PointerMode(enum.Enum):
    """What a widget does to the mouse."""

    AUTO = "auto"
    """Controls, panels and lists take it. The rest let it through."""
    TAKE = "take"
    """It takes the mouse, and gives `OnHover` and `OnClick`, whatever it is."""
    PASS = "pass"
    """The mouse goes through it, though not through its children."""


@cf.component(view="Position2D")
class Position2D(_methods.Position2D):
    """Where an entity is, in pixels: in the world, or with a `Parent` in that one's space."""

    x: float = 0.0
    """To the right."""
    y: float = 0.0
    """Up."""


@cf.component(view="ProgressBar", kw_only=True)
class ProgressBar:
    """A bar that is filled as far as a value."""

    value: float = 50.0
    """What it shows."""
    min: float = 0.0
    """The value at which it is empty."""
    max: float = 100.0
    """The value at which it is full."""
    show_text: bool = True
    """Whether it says the percentage, or its binding's format."""


@cf.component(view="Projectile")
class Projectile:
    """Marks something that was shot or thrown."""


@cf.component(view="RectTransform", kw_only=True)
class RectTransform:
    """A widget's place and size, in pixels with y down. One that lacks it flows, and is as large as its content."""

    anchor: Anchor = Anchor.FLOW
    """Where it is fixed, inside its parent's padding."""
    anchor_min: cf.Vec2 = cf.Vec2(-1.0, -1.0)
    """The same as fractions of the parent, from (0, 0) at its top left. -1 leaves it to `anchor`."""
    anchor_max: cf.Vec2 = cf.Vec2(-1.0, -1.0)
    """Where this is greater, the widget stretches between the two. -1 is the same as `anchor_min`."""
    pivot: cf.Vec2 = cf.Vec2(-1.0, -1.0)
    """The point of the widget that lies on the anchor, as fractions of itself. -1 matches the anchor."""
    offset: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """Moves it from there, or from its place in the flow."""
    size: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """A side of 0 fits its content. A side that stretches between anchors grows by this much."""
    min_size: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """It is never smaller."""
    max_size: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """It is never larger. A side of 0 has no limit."""
    grow: float = 0.0
    """Its share of the room that is left in its parent's row or column."""


@cf.component(view="RigidBody2D", kw_only=True)
class RigidBody2D(_methods.RigidBody2D):
    """Has physics move the entity, which gets a `Velocity2D` if it lacks one. With a `Collider2D` it meets others.

    Physics writes the last six fields on every tick.
    """

    mass: float = 1.0
    """In any unit, as long as all bodies share it."""
    restitution: float = 0.5
    """The share of its speed that it keeps in a bounce. Of two bodies, the lower counts."""
    friction: float = 0.3
    """The coefficient of friction. Of two bodies, the root of the product counts."""
    acceleration: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """Pixels a second, each second, besides gravity."""
    gravity_scale: float = 1.0
    """How much of the scene's gravity it feels."""
    damping: float = 0.0
    """How fast it slows by itself: its speed falls by a factor of e in `1 / damping` seconds."""
    force: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """Pushes it for the next tick, and is then zero again. It is mass times acceleration."""
    impulse: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """Changes its velocity by this over its mass on the next tick, and is then zero again."""
    is_kinematic: bool = False
    """Whether only its velocity moves it. It then pushes and carries others, and nothing stops it."""
    drops_through: bool = False
    """Whether it falls through one-way colliders."""
    can_sleep: bool = True
    """Whether it is left alone once it has come to rest, until something disturbs it."""
    is_asleep: bool = False
    """Whether that is so now."""
    on_ground: bool = False
    """Whether it stands on something. Up is against gravity, and a slope of 45° is still ground."""
    on_ceiling: bool = False
    """Whether it touches something above it."""
    on_left_wall: bool = False
    """Whether it touches something to its left."""
    on_right_wall: bool = False
    """Whether it touches something to its right."""
    ground: cf.Entity = cf.Entity.NONE
    """What it stands on, or none."""


@cf.component(view="Rotation2D")
class Rotation2D(_methods.Rotation2D):
    """How an entity is turned."""

    angle: float = 0.0
    """Radians, anticlockwise."""


@cf.component(view="Row", kw_only=True)
class Row:
    """Puts a widget's children side by side. On its own, it is a widget that draws nothing."""

    gap: float = -1.0
    """Pixels between them. -1 is the theme's `spacing`."""
    align: Align = Align.CENTER
    """Where they go from top to bottom."""
    justify: Justify = Justify.START
    """Where they go from left to right."""
    wrap: bool = False
    """Whether those that do not fit start a new line, which makes a grid."""


@cf.component(view="Scale2D")
class Scale2D(_methods.Scale2D):
    """How an entity is stretched. 1 is its natural size."""

    x: float = 1.0
    """Along its own x axis."""
    y: float = 1.0
    """Along its own y axis."""


@cf.resource(view="Screen")
class Screen:
    """The logical screen. The engine sets it between ticks."""

    size: cf.Vec2 = cf.Vec2(1280.0, 720.0)
    """Width and height in logical pixels: the game's fixed resolution, or else the size of the window."""


@cf.resource(view="ScreenShader", kw_only=True)
class ScreenShader:
    """Has a shader redraw the whole screen: this scene, and the scenes that show below it."""

    shader: cf.Asset = cf.Asset.NONE
    """A `.wgsl` file that defines `fn screen`, or none."""
    max_layer: cf.i32 = 2147483647
    """The highest sprite layer of this scene that the shader changes. Higher ones are drawn afterwards, untouched:
    with -1, a pause menu on layer 0 stays sharp over the game that it blurs.
    """
    params: Annotated[list[cf.Vec4], cf.Length(2)] = [cf.Vec4(0.0, 0.0, 0.0, 0.0)] * 2
    """Eight numbers for the shader, which reads them as `params`."""


@cf.component(view="ScrollList")
class ScrollList:
    """A column, or with a `Row` a row, that scrolls when its children do not fit."""

    offset: float = 0.0
    """How many pixels it has scrolled. The engine keeps it within what there is."""


@cf.record(kw_only=True)
class SkeletalFade:
    """A cross-fade of a `SkeletalAnimator`."""

    share: float = 0.0
    """How much of the pose is still the old one: from 1 down to 0, where it is over."""
    seconds: float = 0.0
    """The seconds of all of it."""
    passes: cf.f64 = 0.0
    """How many passes the old clip has played."""
    elapsed: cf.f64 = 0.0
    """And how many seconds."""
    clip: Annotated[str, cf.Capacity(32)] = ""
    """The old clip, which plays on."""
    state: Annotated[str, cf.Capacity(32)] = ""
    """The state of a machine that it was of."""
    playback: Playback = Playback.DEFAULT
    """What happens at its end."""
    held: bool = False
    """Whether the old pose stands still instead, as it does when one cross-fade has interrupted another."""


@cf.component(view="SkeletalAnimator", kw_only=True)
class SkeletalAnimator(_methods.SkeletalAnimator):
    """Plays a clip of the entity's `Model3D`: its bones, other nodes and morph targets move."""

    clip: Annotated[str, cf.Capacity(32)] = ""
    """A clip's name, or its number from 0. Empty means the first. Changing it plays the new one from its start."""
    next: Annotated[str, cf.Capacity(32)] = ""
    """A clip to go on with once this one has ended. Then this is emptied, and `playback` is the default again."""
    speed: float = 1.0
    """Multiplies the pace. 0 holds the pose, and a negative value plays backwards."""
    fade: float = 0.2
    """The seconds that the next change of `clip` takes to cross-fade."""
    time: cf.f64 = 0.0
    """Seconds into the clip, over all its loops. Setting it jumps, without the events in between."""
    elapsed: cf.f64 = 0.0
    """The seconds that have been played, by which the clips of a blend go that are not in sync."""
    length: float = 0.0
    """The seconds of one pass through the clip or the blend. The engine sets this, `playing`, `leaving` and `finished`."""
    playing: Annotated[str, cf.Capacity(32)] = ""
    """The clip that `time` is about."""
    playback: Playback = Playback.DEFAULT
    """What happens at the end of the clip. By default it loops."""
    paused: bool = False
    """Holds the clip, the cross-fade and the transitions of a machine."""
    real_time: bool = False
    """Plays in real time, whatever the scene's time scale."""
    started: bool = False
    """Whether the clip has begun. Clear it, and set `time`, to play from there."""
    finished: bool = False
    """Whether a clip that does not loop stands at its end."""
    leaving: SkeletalFade = SkeletalFade()
    """What a cross-fade leads away from."""


@cf.component(view="Slider", kw_only=True)
class Slider:
    """A number that the player drags."""

    value: float = 0.5
    """Where its knob is."""
    min: float = 0.0
    """The value at its left end."""
    max: float = 1.0
    """The value at its right end."""
    step: float = 0.0
    """The value is `min` and a multiple of this. With 0 it is smooth, and a key moves it a twentieth of the way."""
    show_text: bool = False
    """Whether it says the value, or its binding's format."""


class TextureFilter(enum.Enum):
    """How a texture is read when its pixels do not line up with the screen's."""

    DEFAULT = "default"
    """The game's setting."""
    NEAREST = "nearest"
    """Sharp squares, for pixel art."""
    LINEAR = "linear"
    """Smooth."""


@cf.component(view="Sprite", kw_only=True)
class Sprite(_methods.Sprite):
    """A picture drawn at the entity's `Position2D`, turned by its `Rotation2D` and sized by its `Scale2D`. With a
    `Parent`, it is drawn at its place in the world and needs no position of its own.
    """

    texture: cf.Asset = cf.Asset.NONE
    """An image. With none the sprite is one white pixel, which `scale` and `tint` make a coloured box."""
    source: cf.Rect = cf.Rect()
    """The part of the texture to draw, in whole pixels from its top left. Empty means all of it."""
    origin: cf.Vec2 = cf.Vec2(0.5, 0.5)
    """The point of the picture that lies on the entity, and that it turns and grows around:
    (0, 0) is its top left, (0.5, 0.5) its middle and (0.5, 1) its feet.
    """
    offset: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """Moves the picture from the entity, in pixels with y up. It turns and scales with the entity."""
    scale: cf.Vec2 = cf.Vec2(1.0, 1.0)
    """World pixels for each pixel of the texture. A negative value mirrors it around `origin`."""
    rotation: float = 0.0
    """Radians, anticlockwise, on top of the entity's rotation."""
    tint: cf.Color = cf.Color(1.0, 1.0, 1.0, 1.0)
    """Multiplies the texture's colours. Its alpha is the sprite's opacity."""
    flash: cf.Color = cf.Color(1.0, 1.0, 1.0, 0.0)
    """Paints the sprite's shape in this colour, as for a hit. Its alpha is the amount, from 0 to 1."""
    layer: cf.i32 = 0
    """Higher layers are drawn in front. Within a layer, later spawns are in front."""
    y_sort: bool = False
    """Puts it in front of the sprites of its layer that stand higher up, as in a top-down game."""
    flip_x: bool = False
    """Mirrors the picture left to right, in place."""
    flip_y: bool = False
    """Mirrors the picture top to bottom, in place."""
    visible: bool = True
    """Whether it is drawn."""
    blend: BlendMode = BlendMode.ALPHA
    """How it mixes with what lies behind it."""
    filter: TextureFilter = TextureFilter.DEFAULT
    """Whether it is sharp or smooth when scaled or turned."""


@cf.component(view="SpriteFrame", kw_only=True)
class SpriteFrame:
    """How the `source` of a `Sprite` lies in the frame that it was cut from, and the frame that is fading out behind it.
    The engine keeps it on the entities that have an `Animator`.
    """

    size: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """The frame before it was trimmed, in pixels. The sprite's `origin` and flips refer to this. Empty draws nothing."""
    corner: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """Where the top left of what is drawn lies in that, with y down."""
    fading_size: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """The `size` of the frame that is fading out."""
    fading_corner: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """Its `corner`."""
    fading_texture: cf.Asset = cf.Asset.NONE
    """Its image."""
    fading_source: cf.Rect = cf.Rect()
    """Its part of that image."""
    fading: float = 0.0
    """How much of it is left, from 1 down to 0."""
    rotated: bool = False
    """Whether the image has the frame turned a quarter clockwise."""
    fading_rotated: bool = False
    """The same for the one that is fading out."""


@cf.component(view="SpriteRepeat")
class SpriteRepeat:
    """Draws the entity's `Sprite` as a grid of copies, for a floor or a fence. Its `origin` is then a point of the whole grid.
    Only the copies in view cost anything.
    """

    columns: cf.u16 = 1
    """How many lie side by side."""
    rows: cf.u16 = 1
    """How many lie below one another."""


@cf.component(view="SpriteShader")
class SpriteShader:
    """Has a shader colour the entity's `Sprite`."""

    shader: cf.Asset = cf.Asset.NONE
    """A `.wgsl` file that defines `fn sprite`. With none the sprite is drawn as usual."""
    params: Annotated[list[cf.Vec4], cf.Length(2)] = [cf.Vec4(0.0, 0.0, 0.0, 0.0)] * 2
    """Eight numbers for the shader, which reads them as `params`. They may differ from sprite to sprite at no cost."""


class TextAlign(enum.Enum):
    """How the lines of a text line up with one another."""

    LEFT = "left"
    """By their left ends."""
    CENTER = "center"
    """By their middles."""
    RIGHT = "right"
    """By their right ends."""


@cf.component(view="TextField", kw_only=True)
class TextField:
    """One line of text that the player edits."""

    text: Annotated[str, cf.Capacity(256)] = ""
    """What it holds."""
    placeholder: Annotated[str, cf.Capacity(64)] = ""
    """What it shows, faintly, while it is empty."""
    max_length: cf.u32 = 0
    """The most characters that can be typed into it. With 0, as many as fit in `text`."""


@cf.component(view="TileMap", kw_only=True)
class TileMap(_methods.TileMap):
    """A Tiled map, with its top left corner at the entity's position. Its objects and its solid tiles become entities."""

    map: cf.Asset = cf.Asset.NONE
    """A `.tmx` or `.tmj` file. Naming another takes away all that the old one has brought."""
    tint: cf.Color = cf.Color(1.0, 1.0, 1.0, 1.0)
    """Multiplies the colours of its layers, and not of its objects' entities. Its alpha is their opacity."""
    layer: cf.i32 = 0
    """Added to the sprite layer of each of its layers."""
    hidden_layers: cf.u64 = 0
    """A bit for each of its first 64 layers that is not to be drawn, from the bottom up."""
    visible: bool = True
    """Whether its layers are drawn. The entities of its objects have sprites of their own."""
    filter: TextureFilter = TextureFilter.DEFAULT
    """Whether it is sharp or smooth when scaled or turned."""


@cf.resource(view="Time", kw_only=True)
class Time:
    """Simulation time, which is a count of ticks."""

    tick: cf.u64 = 0
    """How many ticks the scene ran before this one."""
    elapsed: cf.f64 = 0.0
    """Seconds of the scene's time before this tick."""
    dt: float = 0.016666668
    """Seconds of the scene's time in this tick."""
    tick_rate: cf.u32 = 60
    """Ticks in a real second."""
    scale: float = 1.0
    """How fast the scene's time passes: 1 is real time, and at 0 only systems marked `always` run."""
    real_dt: float = 0.016666668
    """Real seconds in a tick, whatever the scale."""


@cf.component(view="Transform3D", kw_only=True)
class Transform3D(_methods.Transform3D):
    """Where an entity is in 3D: in the world, or with a `Parent` in that one's space. It is scaled, then turned, then moved.

    As in glTF, the unit is the metre, y is up, and a model faces +z. On an entity that has this, `Position2D`,
    `Rotation2D` and `Scale2D` have no part in the `WorldTransform`.
    """

    rotation: cf.Quat = cf.Quat(0.0, 0.0, 0.0, 1.0)
    """It need not have the length 1. One of no length, or that is not a number, does not turn."""
    position: cf.Vec3 = cf.Vec3(0.0, 0.0, 0.0)
    """Where its origin is."""
    scale: cf.Vec3 = cf.Vec3(1.0, 1.0, 1.0)
    """Along its own axes."""


@cf.component(view="UIBinding", kw_only=True)
class UIBinding:
    """Has a widget show a field of a component or a resource. A slider, a checkbox or a text field also changes it."""

    target: cf.Entity = cf.Entity.NONE
    """The entity that has the component. With none, it is the widget or the nearest above it that has one."""
    field: Annotated[str, cf.Capacity(128)] = ""
    """A type and a field in it, such as `Health.points`, `Position2D.x` or `lander.Bag.items[2].count`."""
    max: Annotated[str, cf.Capacity(128)] = ""
    """For a bar or a slider, where its `max` is: another field of that type, or a type and a field as above."""
    format: Annotated[str, cf.Capacity(128)] = ""
    """The text around the value, such as `{} / {max}`, `{:.1} m`, `{:05}`, `{percent}%` or `{time}`."""


@cf.component(view="UIImage", kw_only=True)
class UIImage:
    """A picture on the screen. Its children form a column, so with `slice` it makes a skinned panel."""

    texture: cf.Asset = cf.Asset.NONE
    """An image."""
    source: cf.Rect = cf.Rect()
    """The part to show, in pixels from its top left. Empty means all of it."""
    tint: cf.Color = cf.Color(1.0, 1.0, 1.0, 1.0)
    """Multiplies its colours."""
    slice: cf.Vec4 = cf.Vec4(0.0, 0.0, 0.0, 0.0)
    """The left, top, right and bottom borders that do not stretch, in the image's pixels."""
    scale: float = 1.0
    """Screen pixels for each of the image's, in its own size and in those borders."""
    count: cf.u32 = 1
    """How many times it shows, side by side, up to 64: for a row of hearts."""
    stretch: bool = False
    """Whether it fills the widget even if that distorts it. One with `slice` always does."""
    filter: TextureFilter = TextureFilter.DEFAULT
    """How its pixels are read."""


@cf.component(view="UIStyle", kw_only=True)
class UIStyle:
    """A widget's own look. A negative number, or a colour with a negative alpha, is left to the theme."""

    background_color: cf.Color = cf.Color(0.0, 0.0, 0.0, -1.0)
    """Its box."""
    text_color: cf.Color = cf.Color(0.0, 0.0, 0.0, -1.0)
    """Its text, and that of all in it."""
    border_color: cf.Color = cf.Color(0.0, 0.0, 0.0, -1.0)
    """The edge of its box."""
    accent_color: cf.Color = cf.Color(0.0, 0.0, 0.0, -1.0)
    """What is filled, ticked or primary, in it and in all in it."""
    border_width: float = -1.0
    """Pixels, inside its box."""
    border_radius: float = -1.0
    """Pixels."""
    font: cf.Asset = cf.Asset.NONE
    """A TTF or OTF file, for it and for all in it."""
    font_size: float = -1.0
    """Pixels, for it and for all in it. Controls and their padding scale with it."""
    text_alignment: cf.Vec2 = cf.Vec2(-1.0, -1.0)
    """Where its text goes, from (0, 0) at the top left to (1, 1)."""
    padding: cf.Vec2 = cf.Vec2(-1.0, -1.0)
    """Pixels between its edges and its content: left and right, then top and bottom."""
    shadow: float = -1.0
    """How far its shadow reaches, in pixels."""
    opacity: float = 1.0
    """From 0 to 1, for it and for all in it."""


@cf.resource(view="UITheme", kw_only=True)
class UITheme:
    """The look of all widgets, where they have none of their own. Hover, pressed and faded colours follow from these."""

    font: cf.Asset = cf.Asset.NONE
    """A TTF or OTF file. With none, Noto Sans."""
    font_size: float = 16.0
    """Pixels. Controls and their padding scale with it."""
    title_scale: float = 2.0
    """The size of a title's text against that. A pixel font wants whole numbers here and in the next two."""
    heading_scale: float = 1.25
    """The same for a heading."""
    caption_scale: float = 0.875
    """The same for a caption, and the text on a bar."""
    bold: bool = True
    """Whether titles, headings, bars and coloured buttons have bold text."""
    text_color: cf.Color = cf.Color(0.93333334, 0.9411765, 0.9647059, 1.0)
    """Text."""
    panel_color: cf.Color = cf.Color(0.11372549, 0.1254902, 0.16862746, 1.0)
    """Panels."""
    control_color: cf.Color = cf.Color(0.19607843, 0.21568628, 0.28235295, 1.0)
    """Buttons."""
    field_color: cf.Color = cf.Color(0.07058824, 0.078431375, 0.10980392, 1.0)
    """What is sunk in: fields, lists, and the tracks of bars and sliders."""
    border_color: cf.Color = cf.Color(0.23921569, 0.2627451, 0.34117648, 1.0)
    """The edges of all those."""
    accent_color: cf.Color = cf.Color(0.96862745, 0.67058825, 0.2901961, 1.0)
    """What is filled, ticked, primary or focused."""
    danger_color: cf.Color = cf.Color(0.8117647, 0.26666668, 0.2784314, 1.0)
    """Buttons of the kind `danger`."""
    scrim_color: cf.Color = cf.Color(0.02, 0.02, 0.04, 0.65)
    """What dims the screen behind a modal widget."""
    border_width: float = 1.0
    """Pixels."""
    border_radius: float = 8.0
    """Pixels. Panels have half as much again."""
    spacing: float = 10.0
    """Pixels between widgets. Panels have twice as much as padding."""
    shadow: float = 24.0
    """How far a panel's shadow reaches, in pixels."""
    transition: float = 0.1
    """The seconds that a change of state takes. With 0, scrolling jumps too."""
    click_sound: cf.Asset = cf.Asset.NONE
    """Plays when the player clicks a widget."""
    focus_sound: cf.Asset = cf.Asset.NONE
    """Plays when the player moves the focus or the pointer to a control."""


@cf.component(view="UIWidget", kw_only=True)
class UIWidget:
    """What any widget can be told. One that lacks it has the defaults."""

    sibling_order: cf.i32 = 0
    """Siblings are laid out and drawn from the lowest, and then from the oldest."""
    visible: bool = True
    """Whether it, and all in it, show and take up room."""
    interactable: bool = True
    """Whether it, and all in it, answer to input. Controls that do not are drawn faded."""
    clip: bool = False
    """Whether its children are cut off at its edges."""
    autofocus: bool = False
    """While nothing has the focus, it takes it, or its first control does. That is what makes a menu."""
    modal: bool = False
    """It is drawn on top, over a dimmed screen, and alone gets the mouse and the focus."""
    pointer: PointerMode = PointerMode.AUTO
    """What it does to the mouse."""


@cf.component(view="Velocity2D")
class Velocity2D(_methods.Velocity2D):
    """How fast an entity moves, in pixels a second. The `movement` system adds it to `Position2D`, or for a
    `RigidBody2D` physics does. That of a body on a moving platform is relative to the platform.
    """

    x: float = 0.0
    """To the right."""
    y: float = 0.0
    """Up."""


@cf.component(view="WorldText", kw_only=True)
class WorldText(_methods.WorldText):
    """Text in the world, such as a name or a damage number. It is placed, turned and sized as a `Sprite` is, but never
    mirrored.
    """

    font: cf.Asset = cf.Asset.NONE
    """A `.ttf` or `.otf` file. With none it is Noto Sans."""
    text: Annotated[str, cf.Capacity(256)] = ""
    """What it says. A line feed starts a new line."""
    size: float = 16.0
    """World pixels to the em. To make text grow or pop, change its `Scale2D`, which is cheaper."""
    color: cf.Color = cf.Color(1.0, 1.0, 1.0, 1.0)
    """Its alpha is the opacity of the whole, outline and shadow included."""
    origin: cf.Vec2 = cf.Vec2(0.5, 0.5)
    """The point of the text's box that lies on the entity: (0, 0) is its top left and (0.5, 0.5) its middle."""
    offset: cf.Vec2 = cf.Vec2(0.0, 0.0)
    """Moves it from the entity, in pixels with y up."""
    wrap: float = 0.0
    """The width at which lines are broken, in world pixels. With 0 they are not."""
    line_height: float = 1.25
    """From one line to the next, as a multiple of `size`."""
    outline: cf.Color = cf.Color(0.0, 0.0, 0.0, 1.0)
    """The colour of the outline."""
    outline_width: float = 0.0
    """How far the outline reaches out, in world pixels, up to a quarter of `size`. With 0 there is none."""
    shadow: cf.Color = cf.Color(0.0, 0.0, 0.0, 0.0)
    """The colour of a copy behind it."""
    shadow_offset: cf.Vec2 = cf.Vec2(1.0, -1.0)
    """Where that copy is, in pixels with y up."""
    layer: cf.i32 = 0
    """It is in front of the sprites of this layer, and behind those of higher ones."""
    align: TextAlign = TextAlign.CENTER
    """How its lines line up with one another."""
    bold: bool = False
    """Whether it is bold."""
    italic: bool = False
    """Whether it is italic."""
    visible: bool = True
    """Whether it is drawn."""


@cf.component(view="WorldTransform")
class WorldTransform(_methods.WorldTransform):
    """Where an entity is in the world: its own position, rotation and scale inside those of its ancestors.

    The engine gives it to every parent and child, and keeps it up to date there and on any other entity that has it.
    Writing it has no lasting effect.
    """

    matrix: Annotated[list[cf.Vec4], cf.Length(4)] = [cf.Vec4(1.0, 0.0, 0.0, 0.0), cf.Vec4(0.0, 1.0, 0.0, 0.0), cf.Vec4(0.0, 0.0, 1.0, 0.0), cf.Vec4(0.0, 0.0, 0.0, 1.0)]
    """The columns of the matrix from the entity's own space to the world."""
