//! Keeps the entities of a scene's tile maps in step with the maps.

mod colliders;
mod dumped;
mod fields;
mod objects;
mod sponsors;

use caffeine_assets::{Assets, Counts, Status};
use caffeine_diagnostics::{error, warn};
use caffeine_ecs::{Time, World};
use caffeine_graphics::Sprite;
use caffeine_graphics::tiles::{Bound, Brought, Map, Placed, TileMap, TileMaps};
use caffeine_sandbox::{Setting, Spawned};
use caffeine_scene::{LocalTransform, Placement, WorldTransform, compose, ownership};
use caffeine_schema::{Asset, Entity};
use glam::Affine2;
use sponsors::Sponsors;
use std::sync::Arc;

/// After placing a map, a mod places no other for as many ticks as that took of this work, which is about an entity's.
const WORK_OF_MOD_PER_TICK: u64 = 1024;

/// What a scene keeps of its maps beside its world.
pub(crate) struct Maps {
    images: Counts,
    held: Vec<Asset>,
    due: Vec<Entity>,
    /// For the game, and by their places in load order for mods: how many of its maps have been looked at.
    looked_at: Vec<(Option<usize>, usize)>,
    has_complained: bool,
    /// Where remarks go in place of the log.
    pub(super) kept: Option<Vec<Remark>>,
}

/// Something that is wrong with a map.
pub(crate) struct Remark {
    /// The mod that answers for it.
    pub(crate) of: Option<String>,
    pub(crate) line: String,
    /// Whether something is left out, and not only doubtful.
    pub(crate) is_error: bool,
}

/// Which maps are placed. A game's always are, at once. A mod's wait for their files and for the system, so that their
/// tick is the same after a saved game is loaded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    /// Before a fresh scene's guests start.
    Start,
    System,
    BetweenTicks,
}

/// All that one update works with.
pub(crate) struct Placing<'a> {
    pub(crate) maps: &'a mut Maps,
    pub(crate) setting: &'a Setting,
    pub(crate) assets: &'a Assets,
    /// Gets the prefabs that are spawned, if anyone is to follow their files.
    pub(crate) spawned: Option<&'a mut Vec<Spawned>>,
}

impl Maps {
    pub(super) fn new(world: &mut World, assets: &Assets) -> Self {
        world.host_mut::<TileMaps>();
        let images = Counts::new(assets.clone());
        Self { images, held: Vec::new(), due: Vec::new(), looked_at: Vec::new(), has_complained: false, kept: None }
    }

    fn hold_images(&mut self, all: &TileMaps) {
        self.held.drain(..).for_each(|image| self.images.remove(image));
        self.held.extend(all.placed.values().flat_map(|placed| &placed.bound).flat_map(|bound| &bound.images));
        self.held.iter().for_each(|&image| self.images.add(image));
        self.images.apply();
    }
}

impl Placing<'_> {
    /// Tells whether it has spawned or destroyed anything. Where nothing has changed, it costs a look at each map.
    pub(crate) fn update(&mut self, world: &mut World, turn: Turn) -> bool {
        world.with_host(|all: &mut TileMaps, world| {
            let is_gone = |&entity: &Entity, placed: &mut Placed| {
                world.get::<TileMap>(entity).is_none_or(|now| now.map != placed.asset)
            };
            let before = all.placed.len();
            all.left_over.extend(all.placed.extract_if(.., is_gone).filter_map(|(_, placed)| placed.brought));
            let mut has_other_images = all.placed.len() < before || !all.left_over.is_empty();
            for Brought { mods, objects, colliders, .. } in all.left_over.drain(..) {
                let entities = objects.values().map(|object| object.entity).chain(colliders.into_values().flatten());
                entities.for_each(|entity| take_away(world, entity, &mods));
            }
            self.find_new(all, world);

            let mut has_built = false;
            let TileMaps { placed, accounts, .. } = all;
            for (&entity, placed) in placed {
                let owner = || ownership::owner(world.types(), world.components(entity));
                let tick = world.resource::<Time>().tick;
                let may_place = turn == Turn::Start
                    || owner().is_none_or(|of| {
                        turn == Turn::System && accounts.get(of).is_none_or(|account| account.rests_until <= tick)
                    });
                let Some(map) = self.map(placed.asset, turn == Turn::Start || owner().is_none()) else { continue };
                let is_current = placed.brought.as_ref().is_some_and(|it| it.fingerprint == map.fingerprint);
                let is_bound = placed.bound.as_ref().is_some_and(|bound| Arc::ptr_eq(&bound.map, &map));
                if !is_current && !may_place {
                    continue;
                }
                if !is_bound {
                    placed.bind(self.bind(&map, placed.brought.as_ref().filter(|_| is_current)));
                    has_other_images = true;
                }
                if !is_current || !placed.stale.is_empty() {
                    let mut sponsors = Sponsors::new(world, entity, &map, self.setting, accounts);
                    if !is_current {
                        self.bring(world, entity, placed, &mut sponsors, turn);
                    }
                    colliders::rebuild(world, entity, placed, &mut sponsors);
                    let rest = (!is_current).then(|| tick + sponsors.work / WORK_OF_MOD_PER_TICK);
                    let remarks = sponsors.finish(accounts, rest);
                    self.tell(remarks);
                    has_built = true;
                }
                placed.bound.iter().for_each(|bound| animate(world, bound));
            }
            if has_other_images {
                self.maps.hold_images(all);
            }
            has_built || has_other_images
        })
    }

    /// Gives the maps that have none their place in `all`, oldest first and as far as their owners may have more.
    fn find_new(&mut self, all: &mut TileMaps, world: &World) {
        let Maps { due, looked_at, has_complained, .. } = self.maps;
        let owner = |entity| ownership::owner(world.types(), world.components(entity));
        let most = |of: Option<&str>| if of.is_some() { TileMaps::MAX_OF_MOD } else { TileMaps::MAX_OF_GAME };
        looked_at.clear();
        world.read::<(Entity, &TileMap)>().for_each_batch(|(entities, maps)| {
            let Some(of) = entities.first().map(|&first| owner(first)) else { return };
            let key = of.map(|of| self.setting.library.mods().take_while(|on| on.name() != of).count());
            let index = looked_at.iter().position(|&(known, _)| known == key).unwrap_or(looked_at.len());
            looked_at.extend((index == looked_at.len()).then_some((key, 0)));
            let room = most(of).saturating_sub(looked_at[index].1);
            looked_at[index].1 += entities.len();
            if room < entities.len() && !std::mem::replace(has_complained, true) {
                error!(of.unwrap_or("maps"), "it has over {} tile maps in a scene, and the rest stay empty", most(of));
            }
            let is_new = |&(entity, map): &(&Entity, &TileMap)| !map.map.is_none() && !all.placed.contains_key(entity);
            due.extend(entities.iter().zip(maps).take(room).filter(is_new).map(|(&entity, _)| entity));
        });
        due.sort_unstable_by_key(|&entity| world.birth(entity));
        for entity in due.drain(..) {
            let of = owner(entity);
            // A mod could otherwise pile up maps that are `Disabled`.
            if (of.is_none() || all.placed.keys().filter(|&&other| owner(other) == of).count() < most(of))
                && let Some(settings) = world.get::<TileMap>(entity)
            {
                all.place(entity, settings.map);
            }
        }
    }

    fn tell(&mut self, remarks: Vec<Remark>) {
        if let Some(kept) = &mut self.maps.kept {
            return kept.extend(remarks);
        }
        for Remark { of, line, is_error } in remarks {
            match (of, is_error) {
                (None, true) => error!("maps", "{line}"),
                (None, false) => warn!("maps", "{line}"),
                // A mod can have a map placed again and again.
                (Some(name), true) => self.setting.prefabs.complain(&name, line),
                (Some(_), false) => {}
            }
        }
    }

    fn map(&self, asset: Asset, may_wait: bool) -> Option<Arc<Map>> {
        let found = || self.assets.get::<Map>(asset).map(|loaded| loaded.value);
        found().or_else(|| {
            if may_wait && matches!(self.assets.status(asset), Status::Unloaded | Status::Loading) {
                self.assets.load_now(self.assets.path(asset)?.as_str()).ok()?;
            }
            found().or_else(|| {
                self.assets.report_wrong_kind(asset, "a map");
                None
            })
        })
    }

    fn bind(&self, map: &Arc<Map>, brought: Option<&Brought>) -> Bound {
        // The store has logged why an image gets no handle.
        let images = map.images.iter().map(|path| self.assets.know(path.as_str()).unwrap_or_default()).collect();
        let mut bound = Bound { map: map.clone(), images, animated: Vec::new() };
        brought.into_iter().for_each(|brought| bound.find_animated(brought));
        bound
    }

    /// Brings a map's objects up to date, and leaves all its colliders to be.
    fn bring(
        &mut self,
        world: &mut World,
        entity: Entity,
        placed: &mut Placed,
        sponsors: &mut Sponsors<'_>,
        turn: Turn,
    ) {
        let line = std::iter::successors(Some(entity), |&below| world.parent(below));
        let line = Vec::from_iter(line.map(|entity| Placement::of(world, entity)));
        let transform = WorldTransform::from(compose(&line)).to_affine();
        let place = LocalTransform::between(Affine2::IDENTITY, transform).unwrap_or_default();
        let mut brought = placed.brought.take().unwrap_or_else(|| dumped::adopt(world, entity, sponsors));
        if brought.mods != sponsors.names {
            let Brought { mods, objects, colliders, .. } = std::mem::take(&mut brought);
            let entities = objects.values().map(|object| object.entity).chain(colliders.into_values().flatten());
            entities.for_each(|entity| take_away(world, entity, &mods));
        }
        let Some(bound) = &mut placed.bound else { return };
        (brought.fingerprint, brought.mods) = (bound.map.fingerprint, sponsors.names.clone());
        brought.scale = glam::Vec2::new(place.scale.x, place.scale.y).abs();
        bound.map.remarks.iter().for_each(|remark| sponsors.remark(remark, false));
        objects::Spawner::new(self, world, sponsors, entity, bound, place, turn).run(&mut brought);
        bound.find_animated(&brought);

        let layers = bound.map.layers.iter().filter_map(|layer| Some((layer.id, layer.grid()?)));
        placed.stale.extend(layers.flat_map(|(id, grid)| grid.chunks().map(move |(key, _)| (id, key))));
        let others = Vec::from_iter(brought.colliders.keys().chain(placed.edits().keys()).copied());
        placed.stale.extend(others);
        placed.brought = Some(brought);
    }
}

fn animate(world: &mut World, bound: &Bound) {
    let time = Bound::milliseconds(world.resource::<Time>().elapsed);
    for &(entity, tile) in &bound.animated {
        if let Some(picture) = bound.map.tileset(tile).and_then(|(set, number)| set.picture_at(number, time))
            && let Some(old) = world.get::<Sprite>(entity)
            && let new = bound.sprite(picture, old)
            && new != *old
        {
            world.insert(entity, new);
        }
    }
}

/// The entity and all below it.
fn tree(world: &World, root: Entity) -> Vec<Entity> {
    let (mut all, mut next) = (vec![root], 0);
    while let Some(&entity) = all.get(next) {
        all.extend(world.children(entity));
        next += 1;
    }
    all
}

/// Destroys an entity that a map has brought. If mods answer for the map, what the game has put below it lives on.
fn take_away(world: &mut World, entity: Entity, mods: &[String]) {
    if !mods.is_empty() && world.unordered_children(entity).next().is_some() {
        let is_games = |world: &World, entity| ownership::owner(world.types(), world.components(entity)).is_none();
        for below in tree(world, entity).into_iter().skip(1) {
            if is_games(world, below) && world.parent(below).is_some_and(|parent| !is_games(world, parent)) {
                world.set_parent(below, Entity::NONE).expect("any live entity can be a root");
            }
        }
    }
    world.despawn(entity);
}
