//! A machine as JSON.

use std::fmt;

use caffeine_assets::{Dialect, Outline, Place, from_json};
use caffeine_diagnostics::{Problem, suggest};
use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny};

use super::blend::{self, BlendFile, MAX_BLENDS};
use super::condition::{Conditions, is_name};
use super::{MAX_PARAMETERS, Machine, Parameter, State, Transition};
use crate::{Entries, Label, Mark, Playback};

const MAX_STATES: usize = 256;
/// What one entity can cost in a tick: the conditions and exit times out of one state, with those from any.
const MAX_TESTS: usize = 64;
/// Of one state, which a model looks through in every tick.
const MAX_MOMENTS: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default, rename = "caffeine")]
    _kind: IgnoredAny,
    #[serde(default)]
    parameters: Entries<Label, Initial, MAX_PARAMETERS>,
    start: Option<Label>,
    fade: Option<NotNegative>,
    states: Entries<Label, StateFile, MAX_STATES>,
    #[serde(default)]
    any: Vec<TransitionFile>,
    #[serde(default)]
    blends: Entries<Label, BlendFile, MAX_BLENDS>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StateFile {
    clip: Option<Label>,
    blend: Option<Label>,
    #[serde(default)]
    playback: Playback,
    speed: Option<f32>,
    speed_by: Option<Label>,
    #[serde(default)]
    events: Vec<EventFile>,
    #[serde(default)]
    transitions: Vec<TransitionFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EventFile {
    name: Label,
    frame: Option<u32>,
    at: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TransitionFile {
    to: Label,
    #[serde(default)]
    when: Conditions,
    exit_time: Option<NotNegative>,
    fade: Option<NotNegative>,
    restart: Option<bool>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct NotNegative(f64);

impl TryFrom<f64> for NotNegative {
    type Error = &'static str;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        if value >= 0.0 { Ok(Self(value)) } else { Err("this cannot be negative") }
    }
}

/// A parameter's default. A trigger has none.
struct Initial(Option<f32>);

impl<'de> Deserialize<'de> for Initial {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(None))
    }
}

impl de::Visitor<'_> for Initial {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, true, false or \"trigger\"")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self, E> {
        self.visit_f64(value.into())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self, E> {
        Ok(Self(Some(value as f32)))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Self, E> {
        if value == "trigger" { Ok(Self(None)) } else { Err(E::invalid_value(de::Unexpected::Str(value), &self)) }
    }
}

impl Machine {
    /// The longest text.
    pub const MAX_BYTES: usize = 256 << 10;

    /// Reads JSON, which may be anything. `file` is the name to give a [`Problem`].
    pub fn parse(file: &str, text: &str) -> Result<Self, Problem> {
        if text.len() > Self::MAX_BYTES {
            return Err(Problem::new(file, format!("a machine has at most {} KiB", Self::MAX_BYTES >> 10)));
        }
        from_json::<File>(file, text)?.link().map_err(|cause| Problem::new(file, cause))
    }
}

impl Dialect for Machine {
    type Output = Self;

    const KIND: &'static str = "machine";

    fn recognizes(outline: &Outline) -> bool {
        outline.kind() == Some(Self::KIND)
    }

    fn load(place: Place<'_>, text: &str) -> Result<Self, Problem> {
        Self::parse(place.file, text)
    }

    fn size(machine: &Self) -> u64 {
        let lists = |state: &State| {
            size_of_val(&*state.marks) + size_of_val(&*state.moments) + size_of_val(&*state.transitions)
        };
        (size_of_val(&*machine.states)
            + machine.states.iter().map(lists).sum::<usize>()
            + size_of_val(&*machine.blends)) as u64
    }
}

pub(super) fn find<T>(entries: &[(Label, T)], what: &str, name: Label) -> Result<usize, String> {
    let hint = || suggest(&name, entries.iter().map(|(name, _)| name.as_str()));
    entries.iter().position(|entry| entry.0 == name).ok_or_else(|| format!("there is no {what} `{name}`{}", hint()))
}

fn check_names<T>(entries: &[(Label, T)], what: &str, is_fit: fn(&str) -> bool) -> Result<(), String> {
    for (index, &(name, _)) in entries.iter().enumerate() {
        if !is_fit(&name) {
            return Err(format!("`{name}` cannot be the name of a {what}"));
        } else if find(entries, what, name)? != index {
            return Err(format!("there are two {what}s called `{name}`"));
        }
    }
    Ok(())
}

impl File {
    /// Turns names into indices.
    fn link(mut self) -> Result<Machine, String> {
        let first = self.states.0.first().ok_or("a machine needs at least one state")?.0;
        self.states.0.sort_by(|a, b| a.0.as_str().cmp(&b.0));
        check_names(&self.states.0, "state", |name| !name.is_empty())?;
        check_names(&self.parameters.0, "parameter", is_name)?;
        check_names(&self.blends.0, "blend", |name| !name.is_empty())?;
        let start = find(&self.states.0, "state", self.start.unwrap_or(first));
        let any = self.transitions(&self.any, false).map_err(|cause| format!("under `any`: {cause}"))?;
        let states = self.states.0.iter().map(|(name, state)| {
            self.state(*name, state, &any).map_err(|cause| format!("in the state `{name}`: {cause}"))
        });
        let parameters = self.parameters.0.iter().map(|&(name, Initial(default))| Parameter {
            name,
            default: default.unwrap_or(0.0),
            is_trigger: default.is_none(),
        });
        Ok(Machine {
            parameters: parameters.collect(),
            states: states.collect::<Result<_, _>>()?,
            start: start.map_err(|cause| format!("under `start`: {cause}"))?,
            any,
            blends: blend::link(&self.blends.0, &self.parameters.0)?,
        })
    }

    fn state(&self, name: Label, file: &StateFile, any: &[Transition]) -> Result<State, String> {
        let transitions = self.transitions(&file.transitions, true)?;
        let tests = any.iter().chain(&transitions).map(|way| way.when.len() + usize::from(way.exit_time.is_some()));
        if tests.sum::<usize>() > MAX_TESTS {
            return Err(format!(
                "its transitions and those under `any` have over {MAX_TESTS} conditions and exit times"
            ));
        }
        if file.clip.is_some() && file.blend.is_some() {
            return Err("it has a `clip` and a `blend`, and can play only one".into());
        }
        let (mut marks, mut moments) = (Vec::new(), Vec::new());
        for &EventFile { name, frame, at } in &file.events {
            match (frame, at) {
                (Some(frame), None) => marks.push(Mark { frame, name }),
                (None, Some(at @ 0.0..=1.0)) if moments.len() < MAX_MOMENTS => moments.push((at, name)),
                (None, Some(0.0..=1.0)) => return Err(format!("it has over {MAX_MOMENTS} events with `at`")),
                _ => {
                    return Err(format!(
                        "the event `{name}` needs a `frame` of a sheet, or for a model an `at` from 0 to 1"
                    ));
                }
            }
        }
        marks.sort_by_key(|mark| mark.frame);
        moments.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(State {
            name,
            key: name.as_str().into(),
            clip: file.clip.or(file.blend).unwrap_or(name),
            blend: file.blend.map(|name| find(&self.blends.0, "blend", name)).transpose()?,
            moments,
            playback: file.playback,
            marks,
            speed: file.speed.unwrap_or(1.0),
            speed_by: file.speed_by.map(|name| find(&self.parameters.0, "parameter", name)).transpose()?,
            transitions,
        })
    }

    fn transitions(&self, files: &[TransitionFile], restarts: bool) -> Result<Vec<Transition>, String> {
        let parameters = &self.parameters.0;
        let one = |file: &TransitionFile| {
            if file.when.0.is_empty() && file.exit_time.is_none() {
                return Err(format!("the transition to `{}` needs `when` or `exit_time`", file.to));
            }
            let when = file.when.0.iter().map(|test| Ok(test.on(find(parameters, "parameter", test.parameter)?)));
            let when = when.collect::<Result<Vec<_>, String>>()?;
            let triggers = when.iter().filter(|test| parameters[test.parameter].1.0.is_none());
            Ok(Transition {
                to: find(&self.states.0, "state", file.to)?,
                exit_time: file.exit_time.map(|time| time.0),
                fade: file.fade.or(self.fade).map(|fade| fade.0 as f32),
                restarts: file.restart.unwrap_or(restarts),
                triggers: triggers.fold(0, |bits, test| bits | 1 << test.parameter),
                when,
            })
        };
        files.iter().map(one).collect()
    }
}
