mod command;
#[cfg(test)]
mod tests;

use std::fmt::Display;

use caffeine_diagnostics::{Problem, decode_text};
use glam::Vec2;

use self::command::{Command, pad_id};
use crate::InputEvent;
use crate::control::NAMED_PADS;

/// Input written down by tick, in lines such as `30 press Space`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputScript {
    /// Ascending, one for each event.
    ticks: Vec<u64>,
    events: Vec<InputEvent>,
}

impl InputScript {
    /// The size of the largest script that is read.
    pub const MAX_BYTES: u64 = 64 << 20;

    /// Reads a script, stopping at its first problem. `file` names it in messages.
    pub fn parse(file: impl Display, bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() as u64 > Self::MAX_BYTES {
            let message = format!("an input script may have at most {} bytes", Self::MAX_BYTES);
            return Err(Problem::new(file, message));
        }
        let text = decode_text(&file, bytes)?;
        let mut commands = Vec::new();
        for line in text.split(['\n', '\r']) {
            command::parse_line(line, &mut commands).map_err(|(word, message)| {
                Problem::new(&file, message).at(&text, word.as_ptr().addr() - text.as_ptr().addr())
            })?;
        }
        // Stable, so the lines of one tick keep their order.
        commands.sort_by_key(|&(tick, _)| tick);
        Ok(Self::play(commands))
    }

    /// What to push before `tick` runs. A binary search, so ticks may be asked for in any order.
    pub fn events_at(&self, tick: u64) -> &[InputEvent] {
        let start = self.ticks.partition_point(|&other| other < tick);
        let end = self.ticks.partition_point(|&other| other <= tick);
        &self.events[start..end]
    }

    /// The tick of the last event.
    pub fn last_tick(&self) -> Option<u64> {
        self.ticks.last().copied()
    }

    /// Fills in what depends on earlier lines: the mouse's motion, and which pads are plugged in.
    fn play(commands: Vec<(u64, Command)>) -> Self {
        let mut script = Self::default();
        let mut mouse = None;
        let mut connected = [false; NAMED_PADS as usize + 1];
        for (tick, command) in commands {
            let mut emit = |event| {
                script.ticks.push(tick);
                script.events.push(event);
            };
            match command {
                Command::Event(event) => emit(event),
                Command::MouseTo(position) => {
                    let delta = position - mouse.replace(position).unwrap_or(position);
                    emit(InputEvent::MouseMotion { position, delta });
                }
                Command::MouseBy(delta) => {
                    emit(InputEvent::MouseMotion { position: mouse.unwrap_or(Vec2::ZERO), delta });
                }
                Command::Connect(pad) if connected[usize::from(pad)] => {}
                // A new pad takes the lowest free number, so the lower ones must be there first.
                Command::Connect(pad) => {
                    for pad in 1..=pad {
                        if !std::mem::replace(&mut connected[usize::from(pad)], true) {
                            emit(InputEvent::PadConnected { pad: pad_id(pad) });
                        }
                    }
                }
                Command::Disconnect(pad) => {
                    connected[usize::from(pad)] = false;
                    emit(InputEvent::PadDisconnected { pad: pad_id(pad) });
                }
            }
        }
        script
    }
}
