//! The rules of what a package may do. Calls, prefabs, patches and scenes are all judged here.

use crate::ownership;
use caffeine_ecs::{TypeId, Types};
use caffeine_package::{Mod, Right, Subsystem};
use caffeine_schema::Role;
use std::sync::Arc;

/// The components that act on nothing but their own entity, and so are free on a mod's own.
const FREE_ON_OWN: &[&str] = &[
    "Name",
    "Disabled",
    "Destroy",
    "Parent",
    "Position2D",
    "Velocity2D",
    "Rotation2D",
    "Scale2D",
    "Transform3D",
    "BoneAttachment",
    "Model3D",
    "PointLight",
    "SkeletalAnimator",
    "MorphWeights",
    "Sprite",
    "SpriteRepeat",
    LIFETIME,
    "WorldText",
    "Animator",
    "AnimationMachine",
    "AssetRef",
    "MapObject",
    "Particle",
    // Without `Subsystem::Physics`, these meet none of others'.
    "RigidBody2D",
    "Collider2D",
    EMITTER,
];
/// Writing it makes a sound, and so takes `Subsystem::Audio` on any entity.
const EMITTER: &str = "AudioEmitter";

/// These are free on a mod's own too, where they show only with `Subsystem::Ui`. Changing others' needs that as well.
#[rustfmt::skip]
const OF_WIDGETS: &[&str] = &[
    "Canvas", "Panel", "Row", "Column", "ScrollList", "Label", "UIImage", "ProgressBar", "Button", "Checkbox", "Slider",
    "TextField", "UIWidget", "RectTransform", "UIStyle", BINDING,
];

/// It acts with the permissions of its entity's owner, so no other mod may set it.
const BINDING: &str = "UIBinding";

/// On another's entity it would destroy what no permission has been asked for.
const LIFETIME: &str = "Lifetime";

/// What tells nothing of the game's state.
const FREE_TO_READ: &[&str] = &[
    "Time",
    "Screen",
    "Physics2D",
    "OnLevelLoaded",
    "OnLoadFailed",
    "OnAssetChanged",
    "OnSwapped",
    "OnModsChanged",
    "OnModAnimation",
    "OnEntityCreated",
    "OnEntityDestroyed",
];
const ENGINE_ONLY: &[&str] = &["Time", "Screen", "Own"];
/// A parent decides these for its child.
const PLACING: &[&str] = &["Parent", "Position2D", "Rotation2D", "Scale2D"];
const PLACING_3D: &[&str] = &["Parent", "Transform3D"];

/// Whose entity a deed is about. A resource or an event is [`Whose::Others`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    /// The package that acts spawned it.
    Own,
    /// The game or another mod did.
    Others,
}

/// Something that a package asks to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed<'a> {
    /// To see a component, a resource or events, or whether a component is there.
    Read(TypeId, Whose),
    /// To change a component or a resource, or to publish an event.
    Write(TypeId, Whose),
    /// To add or remove a component. For another's entity, `Parent` is also a [`Move`](Self::Move), and `Destroy` a
    /// [`Destroy`](Self::Destroy).
    Attach(TypeId, Whose),
    /// To edit or cancel an event.
    Edit(TypeId),
    /// To put an entity under another's.
    HangUnder,
    /// To change the parent of another's entity with these components, or of an entity above it.
    Move(&'a [TypeId]),
    /// To destroy another's entity with these components, or an entity above it.
    Destroy(&'a [TypeId]),
    /// To move or destroy its own entity, below which someone has put another's with these components.
    TakeAlong(&'a [TypeId]),
    /// To run in the place of a system, by its public name.
    Replace(&'a str),
    /// To use a subsystem.
    Use(Subsystem),
}

/// What one package may do in one world.
#[derive(Clone, Default)]
pub struct Permit {
    /// Absent for the game.
    of: Option<Arc<Mod>>,
    tag: Option<TypeId>,
    /// By type, as far as the world had types when this was made.
    rights: Vec<Option<Rights>>,
}

#[derive(Clone, Copy)]
struct Rights {
    /// These two are by [`Whose`].
    read: [bool; 2],
    write: [bool; 2],
    edit: bool,
    /// Whether the game denies writing it, which also keeps the entities that have it alive and in place.
    is_guarded: bool,
}

impl Permit {
    /// That of a mod, or with `None` of the game. A mod's [tag](ownership::define_tag) should be among the types.
    pub fn new(of: Option<&Arc<Mod>>, types: &Types) -> Self {
        let tag = of.and_then(|of| ownership::tag(types, of.name()));
        let mut permit = Self { of: of.cloned(), tag, rights: Vec::new() };
        for (id, info) in types.iter() {
            let rights = permit.rights_to(info.shape.name());
            permit.rights.resize(id.index(), None);
            permit.rights.push(Some(rights));
        }
        permit
    }

    /// The same for a few questions, each of which is then answered from the names. It allocates nothing, and has no
    /// tag to tell [whose](Self::whose) an entity is.
    pub fn by_names(of: Option<&Arc<Mod>>) -> Self {
        Self { of: of.cloned(), ..Self::default() }
    }

    /// The mod that it is of.
    #[inline]
    pub fn of(&self) -> Option<&Arc<Mod>> {
        self.of.as_ref()
    }

    /// The tag that the mod's entities get.
    #[inline]
    pub fn tag(&self) -> Option<TypeId> {
        self.tag
    }

    /// Whose an entity with these sorted components is. To the game, all are its own.
    #[inline]
    pub fn whose(&self, components: &[TypeId]) -> Whose {
        let is_own = self.of.is_none() || self.tag.is_some_and(|tag| components.binary_search(&tag).is_ok());
        if is_own { Whose::Own } else { Whose::Others }
    }

    /// Judges a deed. The error starts with "it", and says what would permit the deed.
    #[inline]
    pub fn admit(&self, deed: Deed<'_>, types: &Types) -> Result<(), String> {
        let is_plain = match deed {
            Deed::Read(id, whose) => self.rights(id, types).read[whose as usize],
            Deed::Write(id, whose) | Deed::Attach(id, whose @ Whose::Own) => {
                self.rights(id, types).write[whose as usize]
            }
            _ => false,
        };
        if is_plain { Ok(()) } else { self.judge(deed, types) }
    }

    /// Whether it may see a type, where no reason is wanted.
    #[inline]
    pub fn may_read(&self, id: TypeId, whose: Whose, types: &Types) -> bool {
        self.rights(id, types).read[whose as usize]
    }

    /// Whether it may change a component, where no reason is wanted.
    #[inline]
    pub fn may_write(&self, id: TypeId, whose: Whose, types: &Types) -> bool {
        self.rights(id, types).write[whose as usize]
    }

    fn judge(&self, deed: Deed<'_>, types: &Types) -> Result<(), String> {
        let name = |id: TypeId| types[id].shape.name();
        if let Deed::Write(id, _) | Deed::Attach(id, _) = deed
            && is_engines(name(id))
        {
            return Err(format!("only the engine writes `{}`", name(id)));
        }
        let Some(of) = &self.of else { return Ok(()) };
        let need = |right, name: &str, deed: &dyn Fn() -> String| match of.grants().has(right, name) {
            true => Ok(()),
            false if of.grants().requests(right, name) || !of.grants().policy_allows(right, name) => {
                Err(format!("it has no permission to {}: the game does not grant `{right}:{name}` to mods", deed()))
            }
            false => {
                Err(format!("it has no permission to {}: add \"{name}\" to `{right}` under `[permissions]`", deed()))
            }
        };
        if let Deed::Write(id, _) | Deed::Attach(id, _) = deed
            && name(id) == EMITTER
        {
            need(Right::Use, Subsystem::Audio.name(), &|| Subsystem::Audio.deed().into())?;
        }
        let on_type = |right, verb: &str, id: TypeId, whose| {
            let place = if whose == Whose::Others && is_free_on_own(name(id)) { " of others' entities" } else { "" };
            need(right, name(id), &|| format!("{verb} `{}`{place}", name(id)))
        };
        let unguarded = |deed: &str, holds: &[TypeId]| {
            let guarded = holds.iter().find(|&&id| self.rights(id, types).is_guarded).map(|&id| name(id));
            guarded
                .map_or(Ok(()), |name| Err(format!("it has no permission to {deed}: the game denies `write:{name}`")))
        };
        let on_entity = |deed: &str, written: &[&str], holds: &[TypeId]| {
            need(Right::Use, Subsystem::Entities.name(), &|| deed.into())?;
            written.iter().try_for_each(|name| need(Right::Write, name, &|| deed.into()))?;
            unguarded(deed, holds)
        };
        match deed {
            Deed::Read(id, whose) => on_type(Right::Read, "read", id, whose),
            Deed::Write(id, _) if types[id].shape.schema().role == Role::Event => {
                on_type(Right::Write, "publish", id, Whose::Own)
            }
            Deed::Write(id, Whose::Others) if name(id) == BINDING => {
                Err(format!("it cannot change `{BINDING}` of others' entities; a mod binds a widget of its own"))
            }
            Deed::Write(id, Whose::Others) if name(id) == LIFETIME => {
                Err(format!("it cannot change `{LIFETIME}` of others' entities; to destroy one, a mod despawns it"))
            }
            Deed::Write(id, whose @ Whose::Others) if OF_WIDGETS.contains(&name(id)) => {
                on_type(Right::Write, "write", id, whose)?;
                need(Right::Use, Subsystem::Ui.name(), &|| "change others' widgets".into())
            }
            Deed::Write(id, whose) | Deed::Attach(id, whose @ Whose::Own) => on_type(Right::Write, "write", id, whose),
            // It would spawn or destroy the map's objects in another's name.
            Deed::Attach(id, _) if name(id) == "TileMap" => {
                Err("it cannot add or remove `TileMap` on others' entities, or name another map; a mod spawns its own"
                    .into())
            }
            Deed::Attach(id, whose) => {
                self.admit(Deed::Write(id, whose), types)?;
                need(Right::Use, Subsystem::Entities.name(), &|| {
                    format!("add or remove `{}` on others' entities", name(id))
                })
            }
            Deed::Edit(id) if self.rights(id, types).edit => Ok(()),
            Deed::Edit(id) => on_type(Right::Edit, "edit or cancel", id, Whose::Own),
            Deed::HangUnder => on_entity("put an entity under another's", &[], &[]),
            // The new parent can take the entity with it, when it moves and when it goes.
            Deed::Move(holds) => {
                let (deed, has) =
                    ("change the parent of another's entity", |it| holds.iter().any(|&id| name(id) == it));
                if has("Transform3D") {
                    on_entity(deed, PLACING_3D, &[])?;
                }
                if has("Position2D") || !has("Transform3D") {
                    on_entity(deed, PLACING, &[])?;
                }
                on_entity(deed, &["Destroy"], holds)
            }
            Deed::Destroy(holds) => on_entity("destroy another's entity", &["Destroy"], holds),
            Deed::TakeAlong(holds) => unguarded("take another's entity along with its own", holds),
            Deed::Replace(system) if is_of(of, system) => Ok(()),
            Deed::Replace(system) => need(Right::Replace, system, &|| format!("replace the system `{system}`")),
            Deed::Use(subsystem) => need(Right::Use, subsystem.name(), &|| subsystem.deed().into()),
        }
    }

    #[inline]
    fn rights(&self, id: TypeId, types: &Types) -> Rights {
        self.rights.get(id.index()).copied().flatten().unwrap_or_else(|| self.rights_to(types[id].shape.name()))
    }

    fn rights_to(&self, name: &str) -> Rights {
        let may_write = !is_engines(name);
        let Some(of) = self.of.as_ref().filter(|of| !is_of(of, name)) else {
            return Rights { read: [true; 2], write: [may_write; 2], edit: true, is_guarded: false };
        };
        let (grants, is_free) = (of.grants(), is_free_on_own(name));
        let read = FREE_TO_READ.contains(&name) || ownership::is_tag(name) || grants.has(Right::Read, name);
        let is_mute = name == EMITTER && !grants.has(Right::Use, Subsystem::Audio.name());
        let is_open = !OF_WIDGETS.contains(&name) || (name != BINDING && grants.has(Right::Use, Subsystem::Ui.name()));
        let write = may_write && is_open && name != LIFETIME && grants.has(Right::Write, name);
        let is_guarded = may_write && grants.policy_denies(Right::Write, name);
        Rights {
            read: [read || is_free, read],
            write: [(write || is_free) && !is_mute, write && !is_mute],
            edit: grants.has(Right::Edit, name),
            is_guarded,
        }
    }
}

fn is_free_on_own(name: &str) -> bool {
    FREE_ON_OWN.contains(&name) || OF_WIDGETS.contains(&name)
}

fn is_engines(name: &str) -> bool {
    ENGINE_ONLY.contains(&name) || ownership::is_tag(name)
}

/// Whether a type or a system is the mod's own.
fn is_of(of: &Mod, name: &str) -> bool {
    name.split_once('.').is_some_and(|(package, _)| package == of.name())
}
