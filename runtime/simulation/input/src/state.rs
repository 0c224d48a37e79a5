use std::sync::Arc;

use glam::Vec2;

use crate::binding::{Origin, sources};
use crate::claim::Taken;
use crate::control::Source;
use crate::devices::{Devices, OnChange};
use crate::map::{BindingMap, Kind};
use crate::switch::Switch;
use crate::{Binding, ButtonState, Control, InputError, InputEvent, Key, Rebind, Stroke};

/// An axis during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AxisState {
    /// From -1 to 1.
    pub value: f32,
    /// `value` less its value in the last tick.
    pub delta: f32,
}

/// The mouse and its left button during one tick, in pixels of the logical screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// Nothing before it has first moved, and while someone else claims it.
    pub position: Option<Vec2>,
    /// Where the button went down since the last tick.
    pub pressed_at: Option<Vec2>,
    /// Where it went up. Losing the window's focus lets go of it nowhere.
    pub released_at: Option<Vec2>,
    /// Whether it is down now. If it went both ways, that tells which came last.
    pub is_down: bool,
}

/// The input that one tick sees. It never changes once published, and any thread may read it.
///
/// Names are matched without ASCII case. No query allocates unless it fails.
#[derive(Clone, Debug)]
pub struct InputState {
    map: Arc<BindingMap>,
    devices: Devices,
    /// In the order of the map, as is `axes`.
    actions: Vec<Switch>,
    axes: Vec<AxisState>,
}

impl InputState {
    /// An action, which is down while any of its buttons is.
    pub fn action(&self, name: &str) -> Result<ButtonState, InputError> {
        self.known_action(name).ok_or_else(|| self.unknown(Kind::Action, name))
    }

    /// An axis: its strongest binding in the positive direction plus its strongest in the negative.
    pub fn axis(&self, name: &str) -> Result<AxisState, InputError> {
        self.known_axis(name).ok_or_else(|| self.unknown(Kind::Axis, name))
    }

    /// A key or button by its own name, such as `F5` or `PadSouth`, whatever it is bound to.
    pub fn button(&self, name: &str) -> Result<ButtonState, InputError> {
        let control: Control = name.parse()?;
        if !control.is_button() {
            return Err(InputError::NotAButton(control));
        }
        Ok(self.devices.switch(control.0).state())
    }

    /// A key, whatever it is bound to.
    pub fn key(&self, key: Key) -> ButtonState {
        self.devices.switch(Source::Key(key)).state()
    }

    /// What was typed since the last tick, in order.
    pub fn strokes(&self) -> &[Stroke] {
        &self.devices.strokes
    }

    /// The mouse, as widgets need it.
    pub fn pointer(&self) -> Pointer {
        let Devices { pointer, taken, .. } = &self.devices;
        Pointer { position: pointer.position.filter(|_| !taken.pointer), ..*pointer }
    }

    /// An action by its gamepad buttons alone, for when the keys are being typed on.
    #[doc(hidden)]
    pub fn pad_action(&self, name: &str) -> ButtonState {
        let all = sources(self.action_bindings(name).unwrap_or_default());
        let buttons = all.filter(|source| matches!(source, Source::Pad(..)));
        buttons.map(|source| self.devices.switch(source).state()).fold(ButtonState::default(), |all, one| ButtonState {
            pressed: all.pressed || one.pressed,
            just_pressed: all.just_pressed || one.just_pressed,
            just_released: all.just_released || one.just_released,
        })
    }

    /// The first button that went down since the last tick, for a menu that asks for a new binding.
    #[doc(hidden)]
    pub fn first_pressed(&self) -> Option<Control> {
        self.devices.first_pressed
    }

    /// Whether the last button that went down was a gamepad's, for prompts.
    pub fn uses_gamepad(&self) -> bool {
        self.devices.uses_pad
    }

    /// In pixels of the logical screen, from its top left corner with y down.
    pub fn mouse_position(&self) -> Vec2 {
        self.devices.mouse_position
    }

    /// How far the mouse moved since the last tick, in the units of [`Self::mouse_position`].
    pub fn mouse_delta(&self) -> Vec2 {
        self.devices.mouse_delta
    }

    /// Notches turned since the last tick: x to the right, y away from the user.
    pub fn mouse_wheel(&self) -> Vec2 {
        self.devices.wheel
    }

    /// The numbers of the connected gamepads, ascending. Number 2 has the controls `Pad2…`.
    pub fn pads(&self) -> impl ExactSizeIterator<Item = u32> {
        self.devices.pads.iter().map(|pad| pad.number)
    }

    /// Every action: the predefined ones, then the others in the order they were added.
    pub fn action_names(&self) -> &[String] {
        &self.map[Kind::Action].names
    }

    /// Every axis, in the same kind of order.
    pub fn axis_names(&self) -> &[String] {
        &self.map[Kind::Axis].names
    }

    /// What an action is bound to. Each binding displays as a string that [`Rebind::action`] accepts.
    #[doc(hidden)]
    pub fn action_bindings(&self, name: &str) -> Result<&[Binding], InputError> {
        Ok(&self.map[Kind::Action].bindings[self.map.find(Kind::Action, name)?])
    }

    /// What an axis is bound to. Each binding displays as a string that [`Rebind::axis`] accepts.
    #[doc(hidden)]
    pub fn axis_bindings(&self, name: &str) -> Result<&[Binding], InputError> {
        Ok(&self.map[Kind::Axis].bindings[self.map.find(Kind::Axis, name)?])
    }
}

/// Look-ups that cost nothing extra when they fail, for names that may be wrong on every tick.
impl InputState {
    pub(crate) fn known_action(&self, name: &str) -> Option<ButtonState> {
        Some(self.actions[self.map.index_of(Kind::Action, name)?].state())
    }

    pub(crate) fn known_axis(&self, name: &str) -> Option<AxisState> {
        Some(self.axes[self.map.index_of(Kind::Axis, name)?])
    }

    pub(crate) fn unknown(&self, kind: Kind, name: &str) -> InputError {
        self.map.unknown(kind, name)
    }
}

/// Building up the next tick's state, which only `Input` does.
impl InputState {
    pub(crate) fn new(dead_zone: f32) -> Self {
        let map = BindingMap::predefined();
        Self {
            devices: Devices::new(dead_zone),
            actions: vec![Switch::default(); map[Kind::Action].names.len()],
            axes: vec![AxisState::default(); map[Kind::Axis].names.len()],
            map: Arc::new(map),
        }
    }

    pub(crate) fn would_repeat(&self, event: InputEvent) -> bool {
        self.devices.would_repeat(event)
    }

    /// Applies events, less what others have taken of them.
    pub(crate) fn replay(&mut self, events: &[InputEvent], taken: Taken) {
        self.devices.taken = taken;
        events.iter().for_each(|&event| self.apply(event));
    }

    pub(crate) fn apply(&mut self, event: InputEvent) {
        let update_actions: OnChange<'_> = &mut |devices| {
            for (action, bindings) in self.actions.iter_mut().zip(&self.map[Kind::Action].bindings) {
                action.set(any_down(devices, bindings));
            }
        };
        self.devices.apply(event, update_actions);
    }

    pub(crate) fn rebind(&mut self, rebind: Rebind) {
        let kind = rebind.kind;
        let index = Arc::make_mut(&mut self.map).set(rebind);
        let table = &self.map[kind];
        match kind {
            Kind::Axis => self.axes.resize(table.names.len(), AxisState::default()),
            Kind::Action => {
                self.actions.resize(table.names.len(), Switch::default());
                // The key that a player has just chosen in a menu is still down, and is no new press.
                match any_down(&self.devices, &table.bindings[index]) {
                    true => self.actions[index].down = true,
                    false => _ = self.actions[index].set(false),
                }
            }
        }
    }

    pub(crate) fn update_axes(&mut self) {
        for (axis, bindings) in self.axes.iter_mut().zip(&self.map[Kind::Axis].bindings) {
            // Not a sum, in which A and Left together would outweigh D.
            let (mut low, mut high) = (0.0_f32, 0.0_f32);
            for binding in bindings {
                let value = match binding.origin() {
                    Origin::Control(control) => self.devices.value(control.0),
                    Origin::Action(name) => {
                        let buttons = sources(self.map.bindings(Kind::Action, &name).unwrap_or_default());
                        buttons.map(|button| self.devices.value(button)).fold(0.0, f32::max)
                    }
                };
                let push = value * binding.scale();
                (low, high) = (low.min(push), high.max(push));
            }
            // Adding zero turns -0 into 0: `min` may give either, and the world's hash tells them apart.
            let value = low.max(-1.0) + high.min(1.0) + 0.0;
            *axis = AxisState { value, delta: value - axis.value };
        }
    }

    /// Forgets the motion so far, and does `forget` to each button and action.
    pub(crate) fn clear(&mut self, forget: impl Fn(&mut Switch)) {
        self.actions.iter_mut().for_each(&forget);
        self.devices.clear(forget);
    }

    /// `clone_from`, which when derived would allocate.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.map.clone_from(&other.map);
        self.devices.copy_from(&other.devices);
        self.actions.clone_from(&other.actions);
        self.axes.clone_from(&other.axes);
    }
}

fn any_down(devices: &Devices, bindings: &[Binding]) -> bool {
    sources(bindings).any(|source| devices.switch(source).down)
}
