//! The audio thread's side. Nothing in here allocates, frees, locks or logs once it is made.

mod channel;
mod kernel;
mod limiter;
mod source;

pub(crate) use channel::{Channel, Control};
pub(crate) use source::Source;

use rtrb::{Consumer, Producer};

use crate::SAMPLE_RATE;
use channel::Bench;
use limiter::Limiter;

/// The most sounds at once, with those that are fading out.
pub(crate) const CHANNELS: usize = 1024;
/// The frames that are mixed at a time, which is 1.3 ms. So the sound does not depend on the device's buffer.
const BLOCK: usize = 64;

/// Left and right.
type Block = [[f32; BLOCK]; 2];

/// Each names a slot. The sender starts a channel only in one that it has got back.
pub(crate) enum Command {
    Start(usize, Channel),
    Control(usize, Control),
    Stop(usize),
    Hold(bool),
}

/// Mixes what an [`Output`](crate::Output) tells it to.
pub struct Mixer {
    commands: Consumer<Command>,
    /// It has room for every channel.
    finished: Producer<(usize, Channel)>,
    channels: Vec<Option<Channel>>,
    /// The slots that are in use.
    active: Vec<usize>,
    is_held: bool,
    /// The blocks that a change takes.
    glide: u32,
    bench: Bench,
    limiter: Limiter,
    /// The last block, interleaved, and how much of it has been handed out.
    ready: [[f32; 2]; BLOCK],
    taken: usize,
}

impl Mixer {
    pub(crate) fn new(commands: Consumer<Command>, finished: Producer<(usize, Channel)>, tick_rate: u32) -> Self {
        // A value that changes on every tick then follows a line, and not a staircase.
        let blocks_per_tick = (SAMPLE_RATE / BLOCK as u32).div_ceil(tick_rate);
        Self {
            commands,
            finished,
            channels: std::iter::repeat_with(|| None).take(CHANNELS).collect(),
            active: Vec::with_capacity(CHANNELS),
            is_held: false,
            glide: blocks_per_tick.clamp(channel::FADE, 4 * channel::FADE),
            bench: Bench::new(),
            limiter: Limiter::default(),
            ready: [[0.0; 2]; BLOCK],
            taken: 2 * BLOCK,
        }
    }

    /// Fills `samples`, left and right in turns, with values between -1 and 1.
    pub fn render(&mut self, mut samples: &mut [f32]) {
        while !samples.is_empty() {
            if self.taken == 2 * BLOCK {
                self.obey();
                let mixed = self.mix();
                (self.ready, self.taken) = (self.limiter.pass(&mixed), 0);
            }
            let ready = &self.ready.as_flattened()[self.taken..];
            let count = ready.len().min(samples.len());
            samples[..count].copy_from_slice(&ready[..count]);
            samples = &mut samples[count..];
            self.taken += count;
        }
    }

    fn obey(&mut self) {
        while let Ok(command) = self.commands.pop() {
            match command {
                Command::Start(slot, channel) => {
                    self.channels[slot] = Some(channel);
                    self.active.push(slot);
                }
                Command::Control(slot, control) => {
                    self.channels[slot].iter_mut().for_each(|channel| channel.control(control, self.glide));
                }
                Command::Stop(slot) => self.channels[slot].iter_mut().for_each(Channel::stop),
                Command::Hold(is_held) => self.is_held = is_held,
            }
        }
    }

    fn mix(&mut self) -> Block {
        let mut mixed = [[0.0; BLOCK]; 2];
        self.active.retain(|&slot| {
            let ended = self.channels[slot].take_if(|channel| !channel.mix(&mut mixed, self.is_held, &mut self.bench));
            let Some(channel) = ended else { return true };
            _ = self.finished.push((slot, channel));
            false
        });
        mixed
    }
}
