//! Builds the tree from the world.

use caffeine_ecs::{TypeId, World};
use caffeine_graphics::Screen;
use caffeine_schema::Entity;
use glam::Vec2;

use super::content::Reader;
use super::{Content, Flow, Kind, Laid, Look, MAX_DEPTH, Node, Place, Tree, set_or, tame};
use crate::Sources;
use crate::binding::{Bound, Failure, Misfit};
use crate::owner::{Owner, name_of};
use crate::state::State;
use crate::types::{Canvas, Justify, PointerMode, RectTransform, UIBinding, UIWidget};

/// What looking up a binding counts as, in the quota on text. A name that is not there is sought among all types.
const BINDING_BYTES: usize = 16;
const MISTAKE_BYTES: usize = 256;
/// How many plain entities may lie between a widget and the one that it is in.
const MAX_GROUPS: usize = 8;

/// An entity that is a widget.
#[derive(Clone, Copy)]
pub(super) struct Found {
    /// The widget that it is in, or none.
    parent: Entity,
    order: (i32, u64),
    entity: Entity,
    kind: Kind,
    owner: usize,
}

/// A widget that waits for all others, to be drawn over them.
#[derive(Clone, Copy)]
pub(super) struct Modal(Found, Above);

/// What a widget gets from its parent.
#[derive(Clone, Copy)]
struct Above {
    node: Option<usize>,
    look: Look,
    scale: f32,
    is_enabled: bool,
    depth: usize,
}

struct Gatherer<'a> {
    tree: &'a mut Tree,
    world: &'a World,
    sources: Sources<'a>,
    state: &'a State,
}

impl Tree {
    /// Finds the widgets that show, and lays them out. It costs O(n log n) in all widgets, and shapes only new text.
    pub(crate) fn build(&mut self, world: &World, sources: Sources<'_>, state: &State) {
        self.nodes.clear();
        self.texts.clear();
        (self.theme, self.screen) = (*world.resource(), world.resource::<Screen>().size.map(tame).max(Vec2::ONE));
        self.find_widgets(world, sources);

        let top = Above { node: None, look: Look::of_theme(&self.theme), scale: 1.0, is_enabled: true, depth: 0 };
        let mut gatherer = Gatherer { tree: self, world, sources, state };
        gatherer.add_children(Entity::NONE, top);
        let mut next = 0;
        while let Some(&Modal(found, above)) = gatherer.tree.modals.get(next) {
            gatherer.add(found, above);
            next += 1;
        }
        self.modals.clear();
        self.shaping.begin(&self.owners, world);
        crate::layout::lay_out(self, sources.assets);
        self.end_shaping();
    }

    /// Leaves them sorted by parent, and then in their order.
    fn find_widgets(&mut self, world: &World, sources: Sources<'_>) {
        let Self { owners, found, complaints, .. } = self;
        owners.clear();
        owners.extend(Owner::all(sources.library));
        let owner_of = |owners: &[Owner], batch: &[Entity]| {
            let name = name_of(batch[0], world);
            owners.iter().position(|owner| owner.name() == name)
        };
        Kind::for_each_batch(world, |_, batch| {
            owner_of(owners, batch).into_iter().for_each(|owner| owners[owner].widgets += batch.len());
        });

        found.clear();
        Kind::for_each_batch(world, |kind, batch| {
            let Some(index) = owner_of(owners, batch) else { return };
            let owner = &owners[index];
            if !owner.may_show() || owner.has_too_many() {
                return complaints.say(owner.name(), "widgets", || owner.objection());
            }
            let placed = batch.iter().filter_map(|&entity| Some((entity, widget_above(entity, world)?)));
            found.extend(placed.map(|(entity, parent)| Found {
                parent,
                order: (world.get::<UIWidget>(entity).map_or(0, |widget| widget.sibling_order), world.birth(entity)),
                entity,
                kind,
                owner: index,
            }));
        });
        found.sort_unstable_by_key(|found| (found.parent, found.order));
    }
}

impl<'a> Gatherer<'a> {
    fn add_children(&mut self, parent: Entity, above: Above) {
        let mut next = self.tree.found.partition_point(|found| found.parent < parent);
        while let Some(&found) = self.tree.found.get(next).filter(|found| found.parent == parent) {
            next += 1;
            match self.world.get::<UIWidget>(found.entity) {
                Some(UIWidget { visible: false, .. }) => {}
                Some(UIWidget { modal: true, .. }) => {
                    self.tree.modals.push(Modal(found, Above { node: None, ..above }))
                }
                _ => self.add(found, above),
            }
        }
    }

    fn add(&mut self, found: Found, above: Above) {
        let (Found { entity, kind, owner, .. }, world) = (found, self.world);
        if above.depth == MAX_DEPTH {
            let text = || format!("widgets that are more than {MAX_DEPTH} deep do not show");
            return self.tree.complaints.say(self.tree.owners[owner].name(), "depth", text);
        }
        let Some(content) = self.content(found) else { return };
        let (widget, index) = (world.get::<UIWidget>(entity).copied().unwrap_or_default(), self.tree.nodes.len());
        let look = Look::new(entity, kind, &above.look, &self.tree.theme, world);
        let canvas = world.get::<Canvas>(entity).filter(|_| above.node.is_none());
        let scale = canvas.map_or(above.scale, |canvas| scale_of(canvas, self.tree.screen));
        let is_enabled = above.is_enabled && widget.interactable;
        let is_solid = kind.is_control() || matches!(kind, Kind::Panel | Kind::ScrollList);
        let mut flow = Flow::new(entity, kind, set_or(self.tree.theme.spacing, 0.0), world);
        if kind == Kind::Button && look.alignment.x < 0.25 && flow.justify == Justify::Center {
            flow.justify = Justify::Start;
        }
        self.tree.nodes.push(Node {
            entity,
            kind,
            owner,
            parent: above.node,
            end: index + 1,
            scale,
            is_enabled,
            is_solid: widget.pointer == PointerMode::Take || (is_solid && widget.pointer == PointerMode::Auto),
            is_clickable: widget.pointer == PointerMode::Take || matches!(kind, Kind::Button | Kind::Checkbox),
            is_modal: widget.modal,
            autofocus: widget.autofocus,
            clips: widget.clip || kind == Kind::ScrollList,
            look,
            place: Place::new(&world.get(entity).copied().unwrap_or_default(), kind, above.node.is_none()),
            flow,
            content,
            laid: Laid::default(),
        });
        self.add_children(entity, Above { node: Some(index), look, scale, is_enabled, depth: above.depth + 1 });
        let flows_in_it = |child: &Node| child.parent == Some(index) && child.place.anchors.is_none();
        if kind == Kind::Button && self.tree.nodes[index + 1..].iter().any(flows_in_it) {
            self.put_text_last(index);
        }
        self.tree.nodes[index].end = self.tree.nodes.len();
    }

    /// Has a button's text flow with its children, as a label of its own.
    fn put_text_last(&mut self, index: usize) {
        let (end, button) = (self.tree.nodes.len() + 1, &mut self.tree.nodes[index]);
        let content = std::mem::take(&mut button.content);
        button.content.is_bound = content.is_bound;
        if !content.text.is_empty() {
            let label = Node {
                entity: Entity::NONE,
                kind: Kind::Label,
                parent: Some(index),
                end,
                is_solid: false,
                is_clickable: false,
                is_modal: false,
                autofocus: false,
                look: Look { shape: Default::default(), shadow: 0.0, padding: Vec2::ZERO, ..button.look },
                place: Place::new(&RectTransform::default(), Kind::Label, false),
                content,
                laid: Laid::default(),
                ..*button
            };
            self.tree.nodes.push(label);
        }
    }

    /// Nothing if its binding hides it.
    fn content(&mut self, found: Found) -> Option<Content> {
        let (Found { entity, kind, .. }, world) = (found, self.world);
        let Tree { owners, complaints, texts, .. } = &mut *self.tree;
        let owner = &mut owners[found.owner];
        let game = &self.sources.library.game().manifest().name;
        let has_room = owner.text_bytes <= owner.max_text_bytes;
        if !has_room && kind.is_container() && world.has::<UIBinding>(entity) {
            return None;
        }
        let bound = has_room.then(|| Bound::of(entity, owner, game, world)).flatten();
        owner.text_bytes += match &bound {
            None => 0,
            Some(Ok(bound)) => {
                let binding = world.get::<UIBinding>(entity).filter(|_| complaints.are_logged);
                if let Some(misfit) = binding.and_then(|binding| Misfit::of(kind, bound.field.value.kind, binding)) {
                    complaints.say(owner.name(), misfit, || misfit.to_string());
                }
                BINDING_BYTES
            }
            // A component that comes and goes is a fair way to show and hide a container.
            Some(Err(failure @ Failure::Lacking(id, has_target))) if !kind.is_container() => {
                complaints.say(owner.name(), (id, has_target), || failure.describe(owner, world));
                BINDING_BYTES
            }
            Some(Err(Failure::Absent | Failure::Lacking(..))) => BINDING_BYTES,
            Some(Err(failure @ Failure::Name(path, _))) => {
                complaints.say(owner.name(), path, || failure.describe(owner, world));
                MISTAKE_BYTES
            }
            Some(Err(failure @ Failure::Forbidden(id, _))) => {
                complaints.say(owner.name(), id, || failure.describe(owner, world));
                BINDING_BYTES
            }
        };
        let is_set = |bound: &Result<Bound<'_>, _>| bound.as_ref().is_ok_and(|bound| bound.field.value.is_set());
        if kind.is_container() && bound.as_ref().is_some_and(|bound| !is_set(bound)) {
            return None;
        }

        let bound = bound.and_then(Result::ok);
        let draft = self.state.draft_of(entity);
        let mut content = Reader { entity, bound, draft, world, assets: self.sources.assets, texts }.read(kind)?;
        owner.text_bytes += content.text.len();
        if owner.text_bytes > owner.max_text_bytes && !content.text.is_empty() {
            let (most, cure) = (owner.max_text_bytes >> 10, || owner.cure("widget_text_kb"));
            complaints.say(owner.name(), "text", || format!("text past the first {most} KiB does not show{}", cure()));
            texts.truncate(content.text.start);
            content = Content { text: 0..0, is_bound: false, ..content };
        }
        Some(content)
    }
}

/// The widget that one is in, through any plain entities that only group it. Nothing if one of those is `Disabled`.
fn widget_above(widget: Entity, world: &World) -> Option<Entity> {
    for above in std::iter::successors(world.parent(widget), |&above| world.parent(above)).take(MAX_GROUPS + 1) {
        if Kind::of(above, world).is_some() {
            return Some(above);
        } else if world.components(above).contains(&TypeId::DISABLED) {
            return None;
        }
    }
    Some(Entity::NONE)
}

fn scale_of(canvas: &Canvas, screen: Vec2) -> f32 {
    let fits =
        (0..2).filter(|&axis| canvas.design_size[axis] > 0.0).map(|axis| screen[axis] / canvas.design_size[axis]);
    let asked = fits.reduce(f32::min).unwrap_or(1.0).min(canvas.max_scale).max(canvas.min_scale);
    asked.clamp(0.05, 20.0)
}
