//! The UI's turn at a tick's input, which comes before any system's.

mod focus;
mod keys;
mod pointer;
mod scroll;
mod spatial;
mod typing;
mod values;

use std::ops::Range;

use caffeine_ecs::{Name, Time, World};
use caffeine_input::{Claim, InputState};
use caffeine_schema::{Asset, Entity, Event, Text};

use crate::owner::name_of;
use crate::state::State;
use crate::tree::{Node, Tree};
use crate::{Sources, Ui};

struct Turn<'a> {
    world: &'a mut World,
    sources: Sources<'a>,
    tree: &'a mut Tree,
    state: &'a mut State,
    blink: &'a mut f32,
    time: Time,
    /// The nodes that input can reach: those of the top modal widget, or all.
    scope: Range<usize>,
    is_modal: bool,
    /// The theme's sound for what the player has done.
    sound: Asset,
}

/// Lays out a scene's widgets, and lets them answer to the input, if the scene gets any. They claim what they use.
///
/// While the mouse is captured there is no pointer to point with. Returns the sound to play, or none.
pub fn begin_tick(
    world: &mut World,
    sources: Sources<'_>,
    input: Option<(&InputState, &mut Claim)>,
    is_mouse_captured: bool,
) -> Asset {
    let time = *world.resource::<Time>();
    world.with_host(|Ui { state, tree, blink, .. }: &mut Ui, world| {
        tree.complaints.are_logged = true;
        tree.build(world, sources, state);
        tree.pay_for_text(world);
        let modal = top_modal(tree, state);
        let scope = modal.map_or(0..tree.nodes.len(), |modal| tree.subtree(modal));
        let mut turn =
            Turn { world, sources, tree, state, blink, time, scope, is_modal: modal.is_some(), sound: Asset::NONE };
        turn.settle_lists();
        if let Some((input, claim)) = input {
            turn.take(input, claim, is_mouse_captured);
        }
        turn.sound
    })
}

/// No mod's widget gets between the player and a field of the game's, or the next keys would be its to read.
fn top_modal(tree: &Tree, state: &State) -> Option<usize> {
    let is_games = |index: usize| tree.owners[tree.nodes[index].owner].is_game();
    let is_guarded = state.editing().is_some() && tree.find(state.focused()).is_some_and(is_games);
    (0..tree.nodes.len()).rev().find(|&index| tree.nodes[index].is_modal && (!is_guarded || is_games(index)))
}

impl Turn<'_> {
    fn take(&mut self, input: &InputState, claim: &mut Claim, is_mouse_captured: bool) {
        self.settle_focus();
        let before = [self.state.focused(), self.state.hovered];
        // Strokes go to the field that was being edited as the tick began, or else to one that is clicked in it.
        let was_editing = self.type_strokes(input, claim);
        self.follow_pointer(if is_mouse_captured { Default::default() } else { input.pointer() }, input, claim);
        let is_typing = was_editing || self.type_strokes(input, claim);
        self.follow_keys(input, claim, is_typing);
        self.follow_caret(claim);

        // A menu that opens under a pointer at rest is not the player's doing.
        let hovered = if input.mouse_delta() == glam::Vec2::ZERO { Entity::NONE } else { self.state.hovered };
        let is_control = |entity| self.tree.find(entity).is_some_and(|index| self.node(index).kind.is_control());
        let has_moved =
            [self.state.focused(), hovered].into_iter().any(|now| !before.contains(&now) && is_control(now));
        if has_moved && self.sound.is_none() {
            self.sound = self.tree.theme.focus_sound;
        }
    }

    fn node(&self, index: usize) -> &Node {
        &self.tree.nodes[index]
    }

    /// The node of an entity that input can reach.
    fn reachable(&self, entity: Entity) -> Option<usize> {
        self.tree.find(entity).filter(|index| self.scope.contains(index) && self.node(*index).is_enabled)
    }

    /// Publishes an event that is made from a widget's name and owner. Nothing is told of one that is gone.
    fn tell<E: Event>(&mut self, entity: Entity, event: impl FnOnce(Text<64>, Text<64>) -> E) {
        if self.world.contains(entity) {
            let name = self.world.get::<Name>(entity).map(|name| name.value).unwrap_or_default();
            let event = event(name, name_of(entity, self.world).into());
            // A queue is full only if nobody has read it for a long time.
            let _ = self.world.publish(event);
        }
    }
}
