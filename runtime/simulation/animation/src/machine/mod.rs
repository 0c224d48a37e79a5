//! State machines. A state names a clip, and whoever plays that tells how far it has come: nothing here knows of sprites.

mod blend;
mod condition;
mod file;
#[cfg(test)]
mod tests;

use caffeine_schema::{Asset, Component, List, Record};

use self::blend::Blend;
pub(crate) use self::blend::Leaf;
use self::condition::Condition;
use crate::{Label, Mark, Playback};

const MAX_PARAMETERS: usize = 16;

/// A value that the transitions of a machine test.
#[derive(Record, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AnimationParameter {
    /// As the machine declares it.
    pub name: Label,
    /// A number. For a flag or a trigger, anything but 0 means that it is set.
    pub value: f32,
}

/// Chooses the clips of the entity's `Animator` or `SkeletalAnimator`, by the rules of a state machine.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AnimationMachine {
    /// A machine's file, or one that a guest has defined.
    pub machine: Asset,
    /// The state that it is in. Set it to go to another, whatever the transitions say. Empty means the machine's start.
    pub state: Label,
    /// Those that are not listed have the machine's defaults.
    pub parameters: List<AnimationParameter, MAX_PARAMETERS>,
    /// The state that the engine entered last.
    pub current: Label,
    /// The one before that.
    pub previous: Label,
}

/// States, and the transitions between them.
#[derive(Debug, PartialEq)]
pub struct Machine {
    parameters: Vec<Parameter>,
    /// By name.
    states: Vec<State>,
    start: usize,
    /// From any state. They go before a state's own.
    any: Vec<Transition>,
    blends: Vec<Blend>,
}

#[derive(Debug, PartialEq)]
struct Parameter {
    name: Label,
    default: f32,
    is_trigger: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) struct State {
    pub(crate) name: Label,
    /// The name again, to compare without looking for its end.
    key: Box<str>,
    /// Or the name of its blend.
    pub(crate) clip: Label,
    pub(crate) blend: Option<usize>,
    pub(crate) playback: Playback,
    /// By frame.
    pub(crate) marks: Vec<Mark>,
    /// For a model: events by the share of the clip at which they come, in that order.
    pub(crate) moments: Vec<(f64, Label)>,
    speed: f32,
    /// The parameter that multiplies `speed`.
    speed_by: Option<usize>,
    transitions: Vec<Transition>,
}

#[derive(Debug, PartialEq)]
struct Transition {
    to: usize,
    when: Vec<Condition>,
    exit_time: Option<f64>,
    fade: Option<f32>,
    /// Whether it may lead to the state that the machine is in.
    restarts: bool,
    /// A bit for each trigger that it uses up.
    triggers: u16,
}

/// How far a state's clip has come, and would come in this tick. 1 is all of it, or one loop.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub(crate) before: f64,
    pub(crate) after: f64,
    pub(crate) loops: bool,
}

/// A transition that is taken.
#[derive(Debug)]
pub(crate) struct Change<'m> {
    pub(crate) to: &'m State,
    /// The progress at which the old clip is left.
    pub(crate) at: f64,
    pub(crate) fade: Option<f32>,
}

/// The parameters of one entity, in the machine's order.
pub(crate) struct Values([f32; MAX_PARAMETERS]);

impl State {
    pub(crate) fn speed(&self, values: &Values) -> f32 {
        self.speed_by.map_or(self.speed, |index| self.speed * values.0[index])
    }
}

impl Progress {
    /// Where in this tick an exit time is met. In a loop, one of up to 1 comes round again.
    fn reaches(self, exit_time: f64) -> Option<f64> {
        let at = match self.loops {
            true if exit_time <= 1.0 => (self.before - exit_time).floor() + 1.0 + exit_time,
            true => exit_time,
            false => exit_time.min(1.0),
        };
        (at <= self.after).then_some(at)
    }
}

impl Machine {
    /// The names of its states, sorted.
    pub fn states(&self) -> impl Iterator<Item = &str> {
        self.states.iter().map(|state| &*state.key)
    }

    /// The names of its parameters.
    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        self.parameters.iter().map(|parameter| parameter.name.as_str())
    }

    /// The name of the state that it starts in.
    pub fn start(&self) -> &str {
        &self.states[self.start].key
    }

    /// The clips that its states and blends name, some more than once.
    pub(crate) fn clips(&self) -> impl Iterator<Item = &str> {
        let plain = self.states.iter().filter(|state| state.blend.is_none()).map(|state| state.clip.as_str());
        plain.chain(self.blends.iter().flat_map(Blend::clips))
    }

    pub(crate) fn state(&self, name: &str) -> Option<&State> {
        self.states.binary_search_by_key(&name, |state| &state.key).ok().map(|index| &self.states[index])
    }

    /// The state that an entity asks for. If there is no such, the error has the one that it is in, or else the start.
    pub(crate) fn state_of(&self, entity: &AnimationMachine) -> Result<&State, &State> {
        match entity.state.as_str() {
            "" => Ok(&self.states[self.start]),
            name => self.state(name).ok_or_else(|| self.state(&entity.current).unwrap_or(&self.states[self.start])),
        }
    }

    /// A NaN counts as not set. `unknown` is told of the first name that the machine lacks.
    pub(crate) fn values(&self, entity: &AnimationMachine, unknown: impl FnOnce(Label)) -> Values {
        let (mut values, mut lacking) = ([0.0; MAX_PARAMETERS], None);
        self.parameters.iter().zip(&mut values).for_each(|(parameter, value)| *value = parameter.default);
        for &AnimationParameter { name, value } in &entity.parameters {
            match self.parameter(&name) {
                Some(index) if !value.is_nan() => values[index] = value,
                Some(_) => {}
                None => lacking = lacking.or(Some(name)),
            }
        }
        if let Some(name) = lacking {
            unknown(name);
        }
        Values(values)
    }

    /// The first transition out of `from` that is due. The entity keeps only the triggers of those that wait for their
    /// exit time, so that a press which came to nothing has no effect later.
    pub(crate) fn advance(
        &self,
        entity: &mut AnimationMachine,
        from: &State,
        values: &Values,
        progress: Progress,
    ) -> Option<Change<'_>> {
        let mut awaited = 0;
        let change = self.any.iter().chain(&from.transitions).find_map(|transition| {
            let to = &self.states[transition.to];
            let is_open = transition.restarts || !std::ptr::eq(to, from);
            if !(is_open && transition.when.iter().all(|condition| condition.holds(&values.0))) {
                return None;
            }
            awaited |= transition.triggers;
            let at = transition.exit_time.map_or(Some(progress.before), |time| progress.reaches(time))?;
            Some((Change { to, at, fade: transition.fade }, transition.triggers))
        });
        // The others get their chance in the new state: "land" and "jump" may well come in one tick.
        let kept = change.as_ref().map_or(awaited, |(_, used)| !used);
        let lapses = |index: usize| self.parameters[index].is_trigger && kept & 1 << index == 0;
        if (0..self.parameters.len()).any(|index| lapses(index) && values.0[index] != 0.0) {
            entity.parameters.retain(|parameter| !self.parameter(&parameter.name).is_some_and(lapses));
        }
        change.map(|(change, _)| change)
    }

    fn parameter(&self, name: &Label) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.name == *name)
    }
}
