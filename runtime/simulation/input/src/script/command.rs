//! Reads one line of an input script.

use std::ops::RangeInclusive;
use std::str::SplitWhitespace;

use caffeine_diagnostics::{excerpt, nearest, suggest};
use glam::Vec2;

use crate::control::{Direction, NAMED_PADS, PadControl, Source};
use crate::control_name::{named, split_pad};
use crate::{Control, InputError, InputEvent, PadAxis, PadId, Stroke};

const VERBS: [&str; 13] = [
    "press",
    "release",
    "tap",
    "mouse",
    "motion",
    "wheel",
    "axis",
    "connect",
    "disconnect",
    "unfocus",
    "type",
    "repeat",
    "shortcut",
];
const SHORTCUTS: [(&str, Stroke); 3] = [("SelectAll", Stroke::SelectAll), ("Copy", Stroke::Copy), ("Cut", Stroke::Cut)];
const PIXELS: RangeInclusive<f32> = -1e6..=1e6;

pub(super) enum Command {
    Event(InputEvent),
    MouseTo(Vec2),
    MouseBy(Vec2),
    Connect(u8),
    Disconnect(u8),
}

/// The part of the line that is wrong, and why.
type Mistake<'a> = (&'a str, String);

/// Counts down from the top, away from the ids of real pads.
pub(super) fn pad_id(number: u8) -> PadId {
    PadId(u32::MAX - u32::from(number))
}

pub(super) fn parse_line<'a>(whole: &'a str, out: &mut Vec<(u64, Command)>) -> Result<(), Mistake<'a>> {
    let line = whole.split_once('#').map_or(whole, |(code, _)| code).trim_end();
    if line.is_empty() {
        return Ok(());
    }
    let mut words = Words { rest: line.split_whitespace(), end: &line[line.len()..] };
    let tick = words.parse("a tick number, as in `30 press Space`", |word| {
        // A spreadsheet or a script may write 30 as `30.0`.
        let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
        whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
    })?;
    let mut emit = |command| out.push((tick, command));
    let verb = words.next("a command, as in `30 press Space`")?;
    match verb.to_ascii_lowercase().as_str() {
        "press" => button(words.button()?, true, &mut emit),
        "release" => button(words.button()?, false, &mut emit),
        "tap" => {
            let source = words.button()?;
            button(source, true, &mut emit);
            button(source, false, &mut emit);
        }
        "mouse" => emit(Command::MouseTo(words.vector()?)),
        "motion" => emit(Command::MouseBy(words.vector()?)),
        "wheel" => {
            let delta = match words.rest.clone().count() {
                0 | 1 => Vec2::new(0.0, words.number(PIXELS)?),
                _ => words.vector()?,
            };
            emit(Command::Event(InputEvent::MouseWheel { delta }));
        }
        "axis" => {
            let (pad, axis) = words.axis()?;
            let is_trigger = PadControl::Axis(axis).slot().is_some();
            let value = words.number(if is_trigger { 0.0..=1.0 } else { -1.0..=1.0 })?;
            move_axis(pad, axis, value, &mut emit);
        }
        "connect" => emit(Command::Connect(words.pad()?)),
        "disconnect" => emit(Command::Disconnect(words.pad()?)),
        "unfocus" => emit(Command::Event(InputEvent::FocusLost)),
        "type" => {
            let after_verb = verb.as_ptr().addr() + verb.len() - whole.as_ptr().addr();
            let strokes = typed(&whole[after_verb..])?.chars().map(Stroke::Char);
            strokes.for_each(|stroke| emit(Command::Event(InputEvent::Stroke(stroke))));
            return Ok(());
        }
        "repeat" => {
            let key = words.parse("a key, such as `Backspace`", |word| match word.parse() {
                Ok(Control(Source::Key(key))) => Some(key),
                _ => None,
            })?;
            emit(Command::Event(InputEvent::KeyRepeat { key }));
        }
        "shortcut" => {
            let find = |word: &str| SHORTCUTS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
            let (_, stroke) = words.parse("`SelectAll`, `Copy` or `Cut`", find)?;
            emit(Command::Event(InputEvent::Stroke(stroke)));
        }
        _ => return Err((verb, format!("unknown command `{}`{}", excerpt(verb), suggest(verb, VERBS)))),
    }
    match words.rest.next() {
        Some(extra) => Err((extra, format!("unexpected `{}`; write one command a line", excerpt(extra)))),
        None => Ok(()),
    }
}

/// What follows `type`: all between quotation marks, or else all up to a comment.
fn typed(rest: &str) -> Result<&str, Mistake<'_>> {
    let rest = rest.trim_start();
    let text = match rest.strip_prefix('"') {
        Some(quoted) => before_closing_mark(quoted).map_err(|cause| (rest, cause.to_owned()))?,
        None if rest.starts_with(['“', '„']) => {
            return Err((rest, "a text goes in straight quotation marks".into()));
        }
        None => rest.split_once('#').map_or(rest, |(text, _)| text).trim_end(),
    };
    if text.is_empty() { Err((rest, "expected a text, as in `30 type Hello`".into())) } else { Ok(text) }
}

/// A text may have marks of its own. The closing one has nothing after it but a comment.
fn before_closing_mark(quoted: &str) -> Result<&str, &'static str> {
    let may_close = |&at: &usize| quoted[at + 1..].trim_start().chars().next().is_none_or(|next| next == '#');
    let mut ends = quoted.match_indices('"').map(|(at, _)| at).filter(may_close);
    match (ends.next(), ends.next()) {
        (Some(end), None) => Ok(&quoted[..end]),
        (Some(_), Some(_)) => Err("it is unclear where this text ends; put the comment on a line of its own"),
        (None, _) if quoted.contains('"') => Err("only a comment may follow the closing quotation mark"),
        (None, _) => Err("this quotation mark is never closed"),
    }
}

fn button(source: Source, pressed: bool, emit: &mut impl FnMut(Command)) {
    let event = match source {
        Source::Key(key) => InputEvent::Key { key, pressed },
        Source::Mouse(button) => InputEvent::MouseButton { button, pressed },
        Source::WheelNotch(direction) if pressed => InputEvent::MouseWheel {
            delta: match direction {
                Direction::Up => Vec2::Y,
                Direction::Down => Vec2::NEG_Y,
                Direction::Left => Vec2::NEG_X,
                Direction::Right => Vec2::X,
            },
        },
        Source::WheelNotch(_) | Source::Wheel(_) | Source::Motion(_) => return,
        Source::Pad(pad, PadControl::Button(button)) => {
            emit(Command::Connect(pad.max(1)));
            InputEvent::PadButton { pad: pad_id(pad.max(1)), button, pressed }
        }
        Source::Pad(pad, PadControl::Axis(trigger)) => {
            return move_axis(pad, trigger, pressed.into(), emit);
        }
        Source::Pad(pad, PadControl::Lean(stick, direction)) => {
            let (axis, sign) = stick.axis(direction);
            return move_axis(pad, axis, if pressed { sign } else { 0.0 }, emit);
        }
    };
    emit(Command::Event(event));
}

fn move_axis(pad: u8, axis: PadAxis, value: f32, emit: &mut impl FnMut(Command)) {
    emit(Command::Connect(pad.max(1)));
    emit(Command::Event(InputEvent::PadAxis { pad: pad_id(pad.max(1)), axis, value }));
}

struct Words<'a> {
    rest: SplitWhitespace<'a>,
    /// Empty, at the place where a missing word belongs.
    end: &'a str,
}

impl<'a> Words<'a> {
    fn next(&mut self, what: &str) -> Result<&'a str, Mistake<'a>> {
        self.rest.next().ok_or_else(|| (self.end, format!("expected {what}")))
    }

    fn parse<T>(&mut self, what: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, Mistake<'a>> {
        let word = self.next(what)?;
        parse(word).ok_or_else(|| (word, format!("expected {what}, not `{}`", excerpt(word))))
    }

    fn number(&mut self, range: RangeInclusive<f32>) -> Result<f32, Mistake<'a>> {
        let what = format!("a number from {} to {}", range.start(), range.end());
        self.parse(&what, |word| word.parse().ok().filter(|number| range.contains(number)))
    }

    fn vector(&mut self) -> Result<Vec2, Mistake<'a>> {
        Ok(Vec2::new(self.number(PIXELS)?, self.number(PIXELS)?))
    }

    fn button(&mut self) -> Result<Source, Mistake<'a>> {
        let word = self.next("a key or a button, such as `Space`")?;
        match word.parse::<Control>() {
            Ok(control) if control.is_button() => Ok(control.0),
            Ok(control) => Err((word, InputError::NotAButton(control).to_string())),
            Err(error) => Err((word, error.to_string())),
        }
    }

    fn axis(&mut self) -> Result<(u8, PadAxis), Mistake<'a>> {
        let axis = |Control(source)| match source {
            Source::Pad(pad, PadControl::Axis(axis)) => Some((pad, axis)),
            _ => None,
        };
        let names = named().filter(|&control| axis(control).is_some()).map(|control| control.to_string());
        self.parse("a stick's axis or a trigger, such as `PadLeftX`", |word| axis(word.parse().ok()?))
            .map_err(|mistake| with_nearest(mistake, names))
    }

    fn pad(&mut self) -> Result<u8, Mistake<'a>> {
        self.parse(&format!("a gamepad from `Pad1` to `Pad{NAMED_PADS}`"), |word| {
            let (pad, rest) = split_pad(word)?;
            rest.is_empty().then_some(pad.max(1))
        })
    }
}

fn with_nearest((word, message): Mistake<'_>, names: impl Iterator<Item = String>) -> Mistake<'_> {
    match nearest(word, names) {
        Some(name) => (word, format!("{message}; did you mean `{name}`?")),
        None => (word, message),
    }
}
