use std::collections::VecDeque;
use std::sync::Arc;

use caffeine_diagnostics::Problem;
use caffeine_package::{InputSettings, Manifest};
use caffeine_schema::Rect;

use crate::binding::Origin;
use crate::claim::Taken;
use crate::map::{BindingMap, Kind};
use crate::switch::Switch;
use crate::{Binding, Claim, InputEvent, InputState, Rebind, Taker};

// Past either bound, repeated presses merge: input that lags ever further is worse than a lost press.
const MAX_WAITING_EVENTS: usize = 4096;
const MAX_TICKS_BEHIND: u32 = 30;

/// Turns events, which come at any time, into one [`InputState`] for each tick.
#[derive(Clone, Debug)]
pub struct Input {
    /// All that has happened since the last tick, which is what the overlay is offered.
    raw: InputState,
    /// The events that made it so. Once it is known what is claimed, they are applied to the next two as well.
    applied: Vec<InputEvent>,
    for_ui: InputState,
    /// What the game will see.
    next: InputState,
    claim: Claim,
    /// Where the last tick's UI wanted text. It outlasts a pause, or the first letter after one would not be sent.
    widget_typing: Option<Rect>,
    /// A tick has room for one press and one release of a button. A second waits here, and all
    /// that follows waits behind it so that the order holds.
    waiting: VecDeque<InputEvent>,
    ticks_behind: u32,
    current: Arc<InputState>,
    spare: Spare,
    relative_mouse: bool,
    /// As the engine and the manifests have them.
    defaults: BindingMap,
}

/// Earlier states, each reused once its readers have let go.
#[derive(Debug, Default)]
struct Spare(Vec<Arc<InputState>>);

/// A clone has none. It would count as a reader of them all, and each snapshot would add one for good.
impl Clone for Spare {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// With the predefined actions and axes only.
impl Default for Input {
    fn default() -> Self {
        Self::starting_with(InputState::new(InputSettings::default().dead_zone))
    }
}

impl Input {
    /// With the predefined actions and axes, and a game's own from its `[input]` table.
    pub fn new(manifest: &Manifest) -> Result<Self, Problem> {
        let mut input = Self::starting_with(InputState::new(manifest.input.dead_zone));
        Rebind::of_manifest(manifest)?.into_iter().for_each(|rebind| input.set_default(rebind));
        input.check_actions(manifest).map(|()| input)
    }

    fn set_default(&mut self, rebind: Rebind) {
        self.defaults.set(rebind.clone());
        Arc::make_mut(&mut self.current).rebind(rebind.clone());
        self.rebind(rebind);
    }

    /// Whether the actions that a manifest's axes are bound to are there.
    fn check_actions(&self, manifest: &Manifest) -> Result<(), Problem> {
        for text in manifest.input.axes.iter().flat_map(|axis| &axis.bindings) {
            if let Ok(Origin::Action(name)) = text.value.parse().map(Binding::origin) {
                self.defaults.find(Kind::Action, &name).map_err(|error| manifest.problem(text, error.to_string()))?;
            }
        }
        Ok(())
    }

    /// Every action and axis of the engine and the manifests, as it is there.
    pub fn defaults(&self) -> impl Iterator<Item = Rebind> {
        self.defaults.rebinds()
    }

    /// What those give the name that is rebound, if they have it.
    pub fn default_of(&self, rebind: &Rebind) -> Option<Rebind> {
        let bindings = self.defaults.bindings(rebind.kind, &rebind.name)?.to_vec();
        Some(Rebind { bindings, ..rebind.clone() })
    }

    fn starting_with(state: InputState) -> Self {
        Self {
            current: Arc::new(state.clone()),
            raw: state.clone(),
            applied: Vec::new(),
            for_ui: state.clone(),
            next: state,
            claim: Claim::default(),
            widget_typing: None,
            waiting: VecDeque::new(),
            ticks_behind: 0,
            spare: Spare::default(),
            relative_mouse: false,
            defaults: BindingMap::predefined(),
        }
    }

    /// Takes an event for the next tick. Numbers that are not finite are ignored.
    pub fn push(&mut self, event: InputEvent) {
        if self.waiting.len() == MAX_WAITING_EVENTS {
            self.catch_up();
        }
        if self.waiting.is_empty() && !self.raw.would_repeat(event) {
            self.apply(event);
        } else {
            self.waiting.push_back(event);
        }
    }

    /// Publishes what has happened since the last call as the new [`state`](Self::state).
    ///
    /// Call it once at the start of each tick. It allocates only while readers hold on to more
    /// states than they did before.
    pub fn tick(&mut self) {
        self.tick_with(|_, _, _| {});
    }

    /// As [`tick`](Self::tick), but each [`Taker`] first sees the input, and may claim parts of it.
    pub fn tick_with(&mut self, mut offer: impl FnMut(Taker, &InputState, &mut Claim)) {
        self.claim.taken = Taken::default();
        self.raw.update_axes();
        offer(Taker::Overlay, &self.raw, &mut self.claim);
        let overlay_types = self.claim.taken.typing.is_some();
        self.for_ui.replay(&self.applied, self.claim.taken);
        self.for_ui.update_axes();
        offer(Taker::Ui, &self.for_ui, &mut self.claim);
        self.widget_typing = self.claim.taken.typing.filter(|_| !overlay_types);
        self.next.replay(&self.applied, self.claim.taken);
        self.next.update_axes();
        self.applied.clear();
        self.publish();
        self.states().into_iter().for_each(|state| state.clear(Switch::end_tick));

        while let Some(event) = self.waiting.pop_front_if(|event| !self.raw.would_repeat(*event)) {
            self.apply(event);
        }
        self.ticks_behind += 1;
        if self.waiting.is_empty() || self.ticks_behind == MAX_TICKS_BEHIND {
            self.catch_up();
        }
    }

    /// What the current tick sees. A clone of it stays as it is.
    pub fn state(&self) -> &Arc<InputState> {
        &self.current
    }

    /// Forgets the presses and motion that no tick has seen, so that what a player does during a
    /// pause does not reach the game. What is still down stays down, and what the last tick saw
    /// down is still released.
    pub fn discard_pending(&mut self) {
        self.catch_up();
        self.hand_down();
        self.states().into_iter().for_each(|state| state.clear(Switch::drop_edges));
    }

    /// As [`discard_pending`](Self::discard_pending), but the overlay first sees that input, and may claim parts of it.
    pub fn discard_after(&mut self, overlay: impl FnOnce(&InputState, &mut Claim)) {
        self.catch_up();
        self.claim.taken = Taken::default();
        overlay(&self.raw, &mut self.claim);
        for state in [&mut self.for_ui, &mut self.next] {
            state.replay(&self.applied, self.claim.taken);
        }
        self.applied.clear();
        self.discard_pending();
    }

    /// Replaces the bindings of an action or an axis, or adds it, from the next tick on.
    pub fn rebind(&mut self, rebind: Rebind) {
        self.states().into_iter().for_each(|state| state.rebind(rebind.clone()));
    }

    /// Has the current state list the bindings that the next will, for guests that start before the first tick.
    pub fn show_bindings(&mut self) {
        self.publish();
    }

    /// Adds, at once, the actions and axes of a mod's manifest whose names are free.
    pub fn add_free(&mut self, manifest: &Manifest) -> Result<(), Problem> {
        const MOST: usize = 64;
        let offered = Rebind::of_manifest(manifest)?;
        if offered.len() > MOST {
            return Err(Problem::new(manifest.file(), format!("a mod may bind at most {MOST} actions and axes")));
        }
        for rebind in offered {
            let (state, name) = (&self.next, rebind.name());
            if if rebind.is_axis() { state.axis_bindings(name) } else { state.action_bindings(name) }.is_err() {
                self.set_default(rebind);
            }
        }
        self.check_actions(manifest)
    }

    /// Whether the game wants the cursor hidden and held in the window, with only its motion reported.
    pub fn relative_mouse(&self) -> bool {
        self.relative_mouse
    }

    /// Records that wish. Whoever owns the window carries it out.
    pub fn set_relative_mouse(&mut self, relative: bool) {
        self.relative_mouse = relative;
    }

    /// Where text is being typed, if the last tick wanted any. Whoever owns the window has the system send it.
    pub fn typing_area(&self) -> Option<Rect> {
        self.claim.taken.typing.or(self.widget_typing)
    }

    /// What is to go on the clipboard.
    pub fn take_copied(&mut self) -> Option<String> {
        self.claim.copied.take()
    }

    fn states(&mut self) -> [&mut InputState; 3] {
        [&mut self.raw, &mut self.for_ui, &mut self.next]
    }

    fn apply(&mut self, event: InputEvent) {
        if self.applied.len() == MAX_WAITING_EVENTS {
            self.hand_down();
        }
        self.raw.apply(event);
        self.applied.push(event);
    }

    /// Without a tick to ask in, the claims of the last one hold.
    fn hand_down(&mut self) {
        for state in [&mut self.for_ui, &mut self.next] {
            self.applied.iter().for_each(|&event| state.apply(event));
        }
        self.applied.clear();
    }

    fn catch_up(&mut self) {
        self.ticks_behind = 0;
        while let Some(event) = self.waiting.pop_front() {
            self.apply(event);
        }
    }

    fn publish(&mut self) {
        if let Some(state) = Arc::get_mut(&mut self.current) {
            return state.copy_from(&self.next);
        }
        let Spare(spare) = &mut self.spare;
        let reused =
            spare.iter_mut().position(|spare| Arc::get_mut(spare).map(|state| state.copy_from(&self.next)).is_some());
        let fresh = match reused {
            Some(index) => spare.swap_remove(index),
            None => Arc::new(self.next.clone()),
        };
        spare.push(std::mem::replace(&mut self.current, fresh));
    }
}
