//! The system `ui`.

use caffeine_ecs::{Time, World};
use caffeine_schema::{Component, Entity};

use crate::binding::Bound;
use crate::state::Glide;
use crate::tree::{Kind, Tree};
use crate::types::*;
use crate::{Sources, Ui};

/// Copies bound values into their widgets, and moves scrolling and transitions on, in real time.
pub fn update(world: &mut World, sources: Sources<'_>) {
    let dt = world.resource::<Time>().real_dt;
    world.with_host(|Ui { state, tree, fades, blink }: &mut Ui, world| {
        for index in 0..tree.nodes.len() {
            if tree.nodes[index].content.is_bound {
                mirror(tree, index, sources, state.draft_of(tree.nodes[index].entity), world);
            }
        }
        // Nine tenths of the way in one transition.
        let pull = if tree.theme.transition > 0.0 { (2.0 * dt / tree.theme.transition).clamp(0.05, 1.0) } else { 1.0 };
        state.glides.retain_mut(|glide| advance(glide, pull, world));
        fades.advance(tree, state, dt);
        *blink += dt;
    });
}

/// Tells whether it goes on.
fn advance(glide: &mut Glide, pull: f32, world: &mut World) -> bool {
    let Some(list) = world.get_mut::<ScrollList>(glide.list).filter(|list| list.offset == glide.at) else {
        return false;
    };
    let next = glide.at + (glide.to - glide.at) * pull;
    glide.at = if (glide.to - next).abs() < 0.5 || next == glide.at { glide.to } else { next };
    list.offset = glide.at;
    glide.at != glide.to
}

/// What is shown comes straight from the bound field. The copy is for guests and dumps, and stays when the field goes.
fn mirror(tree: &mut Tree, index: usize, sources: Sources<'_>, draft: Option<&str>, world: &mut World) {
    let (entity, kind) = (tree.nodes[index].entity, tree.nodes[index].kind);
    let game = &sources.library.game().manifest().name;
    let Some(Ok(bound)) = Bound::of(entity, &tree.owners[tree.nodes[index].owner], game, world) else { return };
    if bound.is_secret(entity, kind.id(world.types()), &tree.owners, world) {
        return;
    }
    let length = tree.texts.len();
    let Some(content) = tree.read_again(index, bound, draft, world, sources.assets) else { return };
    let text = if content.is_hint { "" } else { &tree.texts[content.text.clone()] };
    match kind {
        Kind::Label => change(world, entity, |label: &mut Label| label.text = text.into()),
        Kind::Button => change(world, entity, |button: &mut Button| button.text = text.into()),
        Kind::TextField => change(world, entity, |field: &mut TextField| field.text = text.into()),
        Kind::Checkbox => change(world, entity, |checkbox: &mut Checkbox| checkbox.checked = content.value != 0.0),
        Kind::Slider => change(world, entity, |it: &mut Slider| (it.value, it.max) = (content.value, content.max)),
        Kind::ProgressBar => {
            change(world, entity, |it: &mut ProgressBar| (it.value, it.max) = (content.value, content.max))
        }
        Kind::UIImage => change(world, entity, |image: &mut UIImage| image.count = content.value as u32),
        Kind::ScrollList | Kind::Panel | Kind::Canvas | Kind::Row | Kind::Column => {}
    }
    tree.texts.truncate(length);
}

pub(crate) fn change<T: Component>(world: &mut World, entity: Entity, change: impl FnOnce(&mut T)) {
    if let Some(component) = world.get_mut(entity) {
        change(component);
    }
}
