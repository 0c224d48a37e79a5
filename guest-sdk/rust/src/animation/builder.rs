//! State machines in code. Each method sets the key of the same name in a machine's JSON.

use crate::{Asset, Playback};
use glam::Vec2;
use serde_json::{Value, json};

/// A state machine under construction.
///
/// ```no_run
/// use caffeine_sdk::animation::{Machine, State, Transition};
///
/// let door = Machine::new()
///     .flag("near", false)
///     .state(State::new("shut").transition(Transition::to("open").when("near")))
///     .state(State::new("open").transition(Transition::to("shut").when("!near").exit_time(1.0)))
///     .define("door");
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Machine(Value);

/// A state of a [`Machine`].
#[derive(Clone, Debug)]
#[must_use]
pub struct State(String, Value);

/// A way from one [`State`] to another.
#[derive(Clone, Debug)]
#[must_use]
pub struct Transition(Value);

/// Clips of a 3D model that are mixed by where one or two parameters stand among their points.
///
/// ```no_run
/// use caffeine_sdk::animation::{Blend, Machine, State};
///
/// let gait = Blend::line("gait", "speed").clip(0.0, "idle").clip(1.5, "walk").clip(5.0, "run");
/// Machine::new().number("speed", 0.0).blend(gait).state(State::new("move").blend("gait")).define("hero");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Blend<Place>(String, Value, fn(Place) -> Value);

impl Blend<f32> {
    /// A blend along one parameter.
    pub fn line(name: &str, by: &str) -> Self {
        Self(name.into(), json!({ "by": by }), Value::from)
    }
}

impl Blend<Vec2> {
    /// A blend over two.
    pub fn plane(name: &str, x: &str, y: &str) -> Self {
        Self(name.into(), json!({ "by": [x, y] }), |at| json!([at.x, at.y]))
    }
}

impl<Place> Blend<Place> {
    /// Adds a point at which only this clip plays.
    pub fn clip(mut self, at: Place, clip: &str) -> Self {
        append(&mut self.1["points"], json!({ "at": self.2(at), "clip": clip }));
        self
    }

    /// Adds one at which another blend of the machine does.
    pub fn blend(mut self, at: Place, blend: &str) -> Self {
        append(&mut self.1["points"], json!({ "at": self.2(at), "blend": blend }));
        self
    }

    /// Multiplies the pace of the last point.
    pub fn speed(self, speed: f32) -> Self {
        self.with("speed", speed)
    }

    /// Has the last point run ahead by a share of its loop, for a clip that starts on the other foot.
    pub fn offset(self, share: f32) -> Self {
        self.with("offset", share)
    }

    /// Lets the last point loop at its own pace, and have no part in that of the others: for a long `idle`.
    pub fn out_of_sync(self) -> Self {
        self.with("sync", false)
    }

    fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.1["points"].as_array_mut().and_then(|points| points.last_mut()).expect("add a point first")[key] =
            value.into();
        self
    }
}

fn append(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        absent => *absent = json!([item]),
    }
}

impl Machine {
    /// One with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Declares a parameter that is a number.
    pub fn number(mut self, name: &str, default: f32) -> Self {
        self.0["parameters"][name] = default.into();
        self
    }

    /// Declares one that is set or not.
    pub fn flag(self, name: &str, default: bool) -> Self {
        self.number(name, f32::from(u8::from(default)))
    }

    /// Declares one that the machine clears.
    pub fn trigger(mut self, name: &str) -> Self {
        self.0["parameters"][name] = "trigger".into();
        self
    }

    /// The seconds of the cross-fade of every transition that has none of its own.
    pub fn fade(mut self, seconds: f32) -> Self {
        self.0["fade"] = seconds.into();
        self
    }

    /// Adds a state. The machine starts in the first.
    pub fn state(mut self, State(name, state): State) -> Self {
        self.0["states"][&name] = state;
        if self.0["start"].is_null() {
            self.0["start"] = name.into();
        }
        self
    }

    /// Adds a blend, for states and other blends to name.
    pub fn blend<Place>(mut self, Blend(name, blend, _): Blend<Place>) -> Self {
        self.0["blends"][name] = blend;
        self
    }

    /// Adds a transition out of every state, which goes before their own.
    pub fn any(mut self, transition: Transition) -> Self {
        append(&mut self.0["any"], transition.0);
        self
    }

    /// Gives it to the scene, in the place of any other of this name, and returns its handle.
    ///
    /// # Panics
    /// If it has a mistake, such as a transition to a state that it lacks.
    #[track_caller]
    pub fn define(&self, name: &str) -> Asset {
        crate::helpers::or_panic(super::define(name, &self.0.to_string()))
    }
}

impl State {
    /// A state that plays the clip of the same name.
    pub fn new(name: &str) -> Self {
        Self(name.into(), json!({}))
    }

    /// Plays this clip instead.
    pub fn clip(self, clip: &str) -> Self {
        self.with("clip", clip)
    }

    /// Plays a [`Blend`] of the machine instead.
    pub fn blend(self, blend: &str) -> Self {
        self.with("blend", blend)
    }

    /// What happens at the end of the clip.
    pub fn playback(self, playback: Playback) -> Self {
        let word = match playback {
            Playback::Default => "default",
            Playback::Loop => "loop",
            Playback::Once => "once",
            Playback::PingPong => "ping_pong",
        };
        self.with("playback", word)
    }

    /// Multiplies the pace of the clip.
    pub fn speed(self, speed: f32) -> Self {
        self.with("speed", speed)
    }

    /// Multiplies it by a parameter too.
    pub fn speed_by(self, parameter: &str) -> Self {
        self.with("speed_by", parameter)
    }

    /// Adds an event on a frame, counted from the clip's first.
    pub fn event(mut self, frame: u32, name: &str) -> Self {
        append(&mut self.1["events"], json!({ "frame": frame, "name": name }));
        self
    }

    /// For a 3D model, adds an event at a share of the clip, from 0 to 1.
    pub fn event_at(mut self, share: f64, name: &str) -> Self {
        append(&mut self.1["events"], json!({ "at": share, "name": name }));
        self
    }

    /// Adds a way out. The first that is due is taken.
    pub fn transition(mut self, transition: Transition) -> Self {
        append(&mut self.1["transitions"], transition.0);
        self
    }

    fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.1[key] = value.into();
        self
    }
}

impl Transition {
    /// One that leads to this state. It needs [`when`](Self::when) or [`exit_time`](Self::exit_time).
    pub fn to(state: &str) -> Self {
        Self(json!({ "to": state }))
    }

    /// What must hold, as in `"speed > 10 && !grounded"`.
    pub fn when(self, conditions: &str) -> Self {
        self.with("when", conditions)
    }

    /// Waits until this much of the clip has played: 1 is all of it.
    pub fn exit_time(self, share: f64) -> Self {
        self.with("exit_time", share)
    }

    /// The seconds of its cross-fade.
    pub fn fade(self, seconds: f32) -> Self {
        self.with("fade", seconds)
    }

    /// Lets a transition out of every state start its own target again.
    pub fn restart(self) -> Self {
        self.with("restart", true)
    }

    fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0[key] = value.into();
        self
    }
}
