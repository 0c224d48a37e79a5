use glam::Vec2;

use crate::claim::{Slots, Taken};
use crate::control::{Direction, NAMED_PADS, PadControl, Source, Stick};
use crate::pad::Pad;
use crate::switch::Switch;
use crate::{Control, InputEvent, Key, MouseButton, PadId, Pointer, Stroke};

/// Far beyond any screen, and small enough that sums stay finite.
const MAX_PIXELS: f32 = 1e6;
/// In one tick. No field holds more.
const MAX_STROKES: usize = 4096;

/// The state of all devices, with what they did since the last tick.
#[derive(Clone, Debug)]
pub(crate) struct Devices {
    dead_zone: f32,
    switches: [Switch; Source::SLOTS],
    /// In the order of their numbers.
    pub(crate) pads: Vec<Pad>,
    pub(crate) mouse_position: Vec2,
    pub(crate) mouse_delta: Vec2,
    pub(crate) wheel: Vec2,
    /// Touchpads scroll in fractions of a notch.
    partial_notch: Vec2,
    pub(crate) first_pressed: Option<Control>,
    /// Whether the last button that went down was a gamepad's, whoever has taken it.
    pub(crate) uses_pad: bool,
    pub(crate) pointer: Pointer,
    pub(crate) strokes: Vec<Stroke>,
    /// What others have claimed of this tick.
    pub(crate) taken: Taken,
    /// The buttons that are down for those others only.
    withheld: Slots,
}

/// Told each time that buttons have changed, so that actions see even the shortest tap.
pub(crate) type OnChange<'a> = &'a mut dyn FnMut(&Devices);

impl Devices {
    pub(crate) fn new(dead_zone: f32) -> Self {
        Self {
            dead_zone,
            switches: [Switch::default(); Source::SLOTS],
            pads: Vec::new(),
            mouse_position: Vec2::ZERO,
            mouse_delta: Vec2::ZERO,
            wheel: Vec2::ZERO,
            partial_notch: Vec2::ZERO,
            first_pressed: None,
            uses_pad: false,
            pointer: Pointer::default(),
            strokes: Vec::new(),
            taken: Taken::default(),
            withheld: Slots::default(),
        }
    }

    /// `clone_from`, which when derived would allocate.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        let mut pads = std::mem::take(&mut self.pads);
        pads.clone_from(&other.pads);
        let mut strokes = std::mem::take(&mut self.strokes);
        strokes.clone_from(&other.strokes);
        *self = Self { pads, strokes, ..*other };
    }

    /// Never down for a control that is no button.
    pub(crate) fn switch(&self, source: Source) -> Switch {
        source.slot().map(|slot| self.switches[slot]).unwrap_or_default()
    }

    /// What a control adds to an axis, before its scale. Of several pads, the one pushed furthest counts.
    pub(crate) fn value(&self, source: Source) -> f32 {
        match source {
            Source::Wheel(dimension) => self.wheel[dimension as usize],
            Source::Motion(dimension) => self.mouse_delta[dimension as usize],
            Source::Pad(number, control @ (PadControl::Axis(_) | PadControl::Lean(..))) => self
                .pads_numbered(number)
                .filter_map(|pad| pad.analogue(control))
                .filter(|&value| !self.is_hidden(Source::Pad(number, button_of(control, value))))
                .max_by(|a, b| a.abs().total_cmp(&b.abs()))
                .unwrap_or(0.0),
            button => self.switch(button).state().pressed.into(),
        }
    }

    /// Whether `event` presses or releases a button for the second time in this tick.
    pub(crate) fn would_repeat(&self, event: InputEvent) -> bool {
        let (source, pressed) = match event {
            InputEvent::Key { key, pressed } => (Source::Key(key), pressed),
            InputEvent::MouseButton { button, pressed } => (Source::Mouse(button), pressed),
            InputEvent::PadButton { pad: id, button, pressed } => {
                let Some(pad) = self.pads.iter().find(|pad| pad.id == id) else { return false };
                let number = if pad.number <= NAMED_PADS.into() { pad.number as u8 } else { 0 };
                (Source::Pad(number, PadControl::Button(button)), pressed)
            }
            _ => return false,
        };
        self.switch(source).would_repeat(pressed)
    }

    pub(crate) fn apply(&mut self, event: InputEvent, on_change: OnChange<'_>) {
        let changed = match event {
            InputEvent::Key { key, pressed } => {
                let changed = self.set(Source::Key(key), pressed);
                if changed && pressed {
                    self.strike_key(key);
                }
                changed
            }
            InputEvent::KeyRepeat { key } => return self.strike_key(key),
            InputEvent::Stroke(stroke) => return self.strike(stroke),
            InputEvent::MouseButton { button, pressed } => self.click(button, pressed),
            InputEvent::MouseMotion { position, delta } => {
                if position.is_finite() {
                    self.mouse_position = bounded(position);
                    self.pointer.position = Some(self.mouse_position);
                }
                self.mouse_delta = bounded(self.mouse_delta + bounded(delta));
                false
            }
            InputEvent::MouseWheel { .. } if self.taken.wheel => false,
            InputEvent::MouseWheel { delta } => return self.scroll(bounded(delta), on_change),
            InputEvent::PadConnected { pad } => return self.connect(pad),
            InputEvent::PadDisconnected { pad: id } => {
                self.pads.retain(|pad| pad.id != id);
                self.sync_pad_switches()
            }
            InputEvent::PadButton { pad, button, pressed } => {
                self.update_pad(pad, |pad| pad.set_button(button, pressed))
            }
            InputEvent::PadAxis { pad, axis, value } => {
                let dead_zone = self.dead_zone;
                self.update_pad(pad, |pad| pad.set_axis(axis, value, dead_zone))
            }
            InputEvent::FocusLost => {
                self.pads.iter_mut().for_each(|pad| *pad = Pad::at_rest(pad.id, pad.number));
                self.switches.iter_mut().for_each(|switch| _ = switch.set(false));
                (self.withheld, self.pointer.is_down) = (Slots::default(), false);
                true
            }
        };
        if changed {
            on_change(self);
        }
    }

    /// Forgets the motion so far, and does `forget` to each button.
    pub(crate) fn clear(&mut self, forget: impl Fn(&mut Switch)) {
        self.switches.iter_mut().for_each(forget);
        self.mouse_delta = Vec2::ZERO;
        self.wheel = Vec2::ZERO;
        self.first_pressed = None;
        (self.pointer.pressed_at, self.pointer.released_at) = (None, None);
        self.strokes.clear();
    }

    /// Whether it is someone else's, so far as nobody here has seen it go down.
    fn is_hidden(&self, source: Source) -> bool {
        self.withheld.has(source) || (self.taken.buttons.has(source) && !self.switch(source).down)
    }

    fn click(&mut self, button: MouseButton, down: bool) -> bool {
        let changed = self.set(Source::Mouse(button), down);
        if changed && button == MouseButton::Left {
            let Pointer { pressed_at, released_at, is_down, .. } = &mut self.pointer;
            *(if down { pressed_at } else { released_at }) = Some(self.mouse_position);
            *is_down = down;
        }
        changed
    }

    fn strike_key(&mut self, key: Key) {
        let is_down = |key: &Key| self.switch(Source::Key(*key)).down;
        if is_down(&key) {
            let shift = [Key::LEFT_SHIFT, Key::RIGHT_SHIFT].iter().any(is_down);
            let word = [Key::LEFT_CTRL, Key::RIGHT_CTRL, Key::LEFT_ALT].iter().any(is_down);
            self.strike(Stroke::Key { key, shift, word });
        }
    }

    fn strike(&mut self, stroke: Stroke) {
        if self.taken.typing.is_none() && self.strokes.len() < MAX_STROKES {
            self.strokes.push(stroke);
        }
    }

    fn set(&mut self, source: Source, down: bool) -> bool {
        if down && !self.switch(source).down && !self.withheld.has(source) {
            self.uses_pad = matches!(source, Source::Pad(..));
        }
        let is_withheld = down && self.is_hidden(source);
        self.withheld.set(source, is_withheld);
        let down = down && !is_withheld;
        let changed = source.slot().is_some_and(|slot| self.switches[slot].set(down));
        if changed && down {
            self.first_pressed.get_or_insert(Control(source));
        }
        changed
    }

    fn scroll(&mut self, delta: Vec2, on_change: OnChange<'_>) {
        self.wheel = bounded(self.wheel + delta);
        let turned_back = (self.partial_notch * delta).cmplt(Vec2::ZERO);
        let turn = Vec2::select(turned_back, Vec2::ZERO, self.partial_notch) + delta;
        self.partial_notch = turn - turn.trunc();
        for (direction, notches) in Direction::ALL.into_iter().zip([turn.y, -turn.y, -turn.x, turn.x]) {
            if notches >= 1.0 {
                for down in [true, false] {
                    self.set(Source::WheelNotch(direction), down);
                    on_change(self);
                }
            }
        }
    }

    fn connect(&mut self, id: PadId) {
        if self.pads.iter().all(|pad| pad.id != id) {
            let taken = self.pads.iter().zip(1..).take_while(|(pad, n)| pad.number == *n).count();
            self.pads.insert(taken, Pad::at_rest(id, taken as u32 + 1));
        }
    }

    fn update_pad(&mut self, id: PadId, update: impl FnOnce(&mut Pad)) -> bool {
        let Some(pad) = self.pads.iter_mut().find(|pad| pad.id == id) else { return false };
        let before = pad.down;
        update(pad);
        pad.down != before && self.sync_pad_switches()
    }

    /// "Any pad" goes first, so that it is what a rebinding menu is offered.
    fn sync_pad_switches(&mut self) -> bool {
        let mut changed = false;
        for number in 0..=NAMED_PADS {
            let down = self.pads_numbered(number).fold(0, |down, pad| down | pad.down);
            for control in PadControl::all() {
                if let Some(slot) = control.slot() {
                    changed |= self.set(Source::Pad(number, control), down & (1 << slot) != 0);
                }
            }
        }
        changed
    }

    /// All of them for 0.
    fn pads_numbered(&self, number: u8) -> impl Iterator<Item = &Pad> {
        self.pads.iter().filter(move |pad| number == 0 || pad.number == u32::from(number))
    }
}

/// The button that an analogue control presses when it is pushed this way.
fn button_of(control: PadControl, value: f32) -> PadControl {
    let PadControl::Axis(axis) = control else { return control };
    let mut leans = [Stick::Left, Stick::Right].into_iter().flat_map(|stick| Direction::ALL.map(|way| (stick, way)));
    let lean = leans.find(|&(stick, way)| stick.axis(way) == (axis, value.signum()));
    lean.map_or(control, |(stick, way)| PadControl::Lean(stick, way))
}

fn bounded(vector: Vec2) -> Vec2 {
    vector.map(|n| if n.is_finite() { n.clamp(-MAX_PIXELS, MAX_PIXELS) } else { 0.0 })
}
