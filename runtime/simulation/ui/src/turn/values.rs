//! What the player's deeds change: a control's own component, or the field that it is bound to.

use caffeine_ecs::World;
use caffeine_schema::Entity;

use super::Turn;
use crate::binding::{Bound, Value};
use crate::system::change;
use crate::tree::{Content, Kind};
use crate::types::{Checkbox, OnClick, OnValueChanged, Slider};

/// How many presses of a key take a smooth slider from end to end.
const KEY_STEPS: f32 = 20.0;

impl Turn<'_> {
    pub(super) fn activate(&mut self, index: usize) {
        let (node, entity) = (self.node(index), self.node(index).entity);
        let (is_clickable, checked) = (node.is_clickable, node.content.value == 0.0);
        if node.kind == Kind::Checkbox {
            let own =
                |world: &mut _, entity| change(world, entity, |checkbox: &mut Checkbox| checkbox.checked = checked);
            self.store_number(index, checked.into(), own);
        }
        if is_clickable {
            self.sound = self.tree.theme.click_sound;
            self.tell(entity, |name, owner| OnClick { entity, name, owner });
        }
    }

    /// Moves a slider one press of a key to the left (-1) or right (1).
    pub(super) fn nudge(&mut self, slider: usize, sign: f32, is_repeat: bool) {
        let Content { value, min, max, step, .. } = self.node(slider).content;
        let even = (max - min) / KEY_STEPS;
        let stride = match step {
            0.0 => even,
            // Under a held key fine steps go several at a time, or a long slider would take minutes.
            _ if is_repeat && even.abs() > 5.0 * step => (even / step).round() * step,
            _ => step.copysign(even),
        };
        // Counting in strides keeps rounding from piling up.
        let strides = if stride == 0.0 { 0.0 } else { (value - min) / stride };
        let strides = match step {
            _ if (strides - strides.round()).abs() < 1e-3 => strides.round(),
            0.0 => strides,
            // From between two steps it goes to the next one that way.
            _ => (strides * sign).floor() * sign,
        };
        self.slide(slider, (f64::from(min) + f64::from(strides + sign) * decimal(stride)) as f32);
    }

    /// Sets a slider to the nearest value that it can have.
    pub(super) fn slide(&mut self, slider: usize, wanted: f32) {
        let Content { value: old, min, max, step, .. } = self.node(slider).content;
        let steps = (f64::from(wanted - min) / f64::from(step)).round();
        let stepped =
            if step > 0.0 && wanted != max { (f64::from(min) + steps * decimal(step)) as f32 } else { wanted };
        let value = stepped.clamp(min.min(max), min.max(max));
        if value != old && value.is_finite() {
            let own = |world: &mut _, entity| change(world, entity, |slider: &mut Slider| slider.value = value);
            self.store_number(slider, value, own);
        }
    }

    fn store_number(&mut self, index: usize, number: f32, own: impl FnOnce(&mut World, Entity)) {
        if self.store(index, number, own, |value, target| value.write_number(number.into(), target)) {
            self.tree.nodes[index].content.value = number;
        }
    }

    pub(super) fn bound(&self, index: usize) -> Option<Bound<'_>> {
        let (node, game) = (self.node(index), &self.sources.library.game().manifest().name);
        Bound::of(node.entity, &self.tree.owners[node.owner], game, self.world)?.ok()
    }

    /// Changes a control's bound field with `encode`, and its component with `own`, and publishes `told`. Tells whether
    /// that was allowed.
    pub(super) fn store(
        &mut self,
        index: usize,
        told: f32,
        own: impl FnOnce(&mut World, Entity),
        encode: impl FnOnce(Value<'_>, &mut [u8]) -> bool,
    ) -> bool {
        let (node, owners) = (self.node(index), &self.tree.owners);
        let (entity, owner, id) = (node.entity, node.owner, node.kind.id(self.world.types()));
        let planned = self.bound(index).map_or(Ok((None, false)), |bound| {
            bound.check_writable((entity, id), &owners[owner], owners, self.world)?;
            Ok::<_, String>((bound.field.changed(self.world, encode), bound.is_secret(entity, id, owners, self.world)))
        });
        match planned {
            Ok((write, is_secret)) => {
                write.into_iter().for_each(|write| write.apply(self.world));
                if !is_secret {
                    own(self.world, entity);
                }
                self.tell(entity, |name, owner| OnValueChanged { entity, name, owner, value: told });
                true
            }
            Err(cause) => {
                let text = || format!("a control cannot change what it is bound to, as {cause}");
                self.tree.complaints.say(self.tree.owners[owner].name(), &cause, text);
                false
            }
        }
    }
}

/// The decimal that a step was written as, so that three steps of 0.1 make 0.3.
fn decimal(step: f32) -> f64 {
    step.to_string().parse().unwrap_or(step.into())
}
