//! Time-outs are the one way in which the wall clock reaches a game, so a recording notes them and a replay repeats them.
//!
//! A call that fails leaves no trace, so it does not matter how far it had come: a repeated time-out skips the call.

use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::marker::PhantomData;

/// A call that ran out of time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overrun {
    /// Its number among the calls under one [`Referee`], from 1.
    call: u32,
    guest: String,
    cause: String,
}

/// What becomes of calls' time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ruling {
    /// The limits hold, and time-outs are noted.
    Note,
    /// The given time-outs happen, and otherwise a mod has as long as the game's own guests.
    Repeat,
    /// The same, and guests' log lines are dropped.
    RepeatQuietly,
    /// They are for a tool and not for the game, so `save` costs a mod nothing.
    Aside,
}

/// Rules over the calls that this thread makes, until it is dropped. Those of background loads are no part of any tick.
pub struct Referee(PhantomData<*const ()>);

struct Match {
    ruling: Ruling,
    calls: u32,
    overruns: Vec<Overrun>,
}

thread_local!(static MATCH: RefCell<Option<Match>> = const { RefCell::new(None) });

impl Referee {
    /// There is one at a time. `overruns` are those to repeat.
    pub fn begin(ruling: Ruling, overruns: Vec<Overrun>) -> Self {
        MATCH.set(Some(Match { ruling, calls: 0, overruns }));
        Self(PhantomData)
    }

    /// The time-outs that it has noted.
    pub fn end(self) -> Vec<Overrun> {
        MATCH.take().filter(|it| it.ruling == Ruling::Note).map(|it| it.overruns).unwrap_or_default()
    }
}

impl Drop for Referee {
    fn drop(&mut self) {
        MATCH.take();
    }
}

pub(crate) fn ruling() -> Option<Ruling> {
    MATCH.with_borrow(|it| it.as_ref().map(|it| it.ruling))
}

/// Counts a call, and gives the cause with which it is to fail, if it is.
pub(crate) fn count_call(guest: &str) -> Option<String> {
    MATCH.with_borrow_mut(|current| {
        let Match { calls, overruns, .. } = current.as_mut()?;
        *calls += 1;
        overruns.iter().find(|it| it.call == *calls && it.guest == guest).map(|it| it.cause.clone())
    })
}

/// The call that was counted last has run out of time.
pub(crate) fn note_overrun(guest: &str, cause: String) {
    MATCH.with_borrow_mut(|current| {
        if let Some(Match { ruling: Ruling::Note, calls, overruns }) = current {
            overruns.push(Overrun { call: *calls, guest: guest.into(), cause });
        }
    });
}
