//! Folds the requests of one tick into one change.

use caffeine_sandbox::{Opening, SlotName, Transition};
use serde::{Deserialize, Serialize};

/// The deepest stack.
pub(crate) const MAX_SCENES: usize = 64;

/// So many scenes go, and then these come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) pops: usize,
    pub(crate) pushes: Vec<Opening>,
    /// The value of the last `pop`, for the scene below if none comes.
    pub(crate) returned: Vec<u8>,
}

/// What has been asked so far.
#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) plan: Plan,
    /// It wins over the plan.
    pub(crate) game: Option<SlotName>,
    pub(crate) transition: Option<Transition>,
    pub(crate) blocking: bool,
    has_switch: bool,
}

impl Batch {
    pub(crate) fn push(&mut self, opening: Opening) {
        self.plan.pushes.push(opening);
    }

    pub(crate) fn pop(&mut self, value: Vec<u8>) {
        if self.plan.pushes.pop().is_none() {
            self.plan.pops += 1;
            self.plan.returned = value;
        }
    }

    pub(crate) fn switch(&mut self, opening: Opening) {
        self.pop(Vec::new());
        self.push(opening);
        self.has_switch = true;
    }

    pub(crate) fn switch_all(&mut self, opening: Opening, depth: usize) {
        self.plan = Plan { pops: depth, pushes: vec![opening], returned: Vec::new() };
        self.has_switch = true;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.game.is_none() && self.plan.pops == 0 && self.plan.pushes.is_empty()
    }

    pub(crate) fn take_transition(&mut self) -> Transition {
        self.transition.take().unwrap_or_else(|| if self.has_switch { Transition::default() } else { Transition::Cut })
    }
}

impl Plan {
    /// Whether it can be done to a stack of this depth.
    pub(crate) fn check(&self, depth: usize) -> Result<(), String> {
        match depth.checked_sub(self.pops).map(|kept| kept + self.pushes.len()) {
            None | Some(0) => Err("the last scene cannot be popped; switch to another, or quit".into()),
            Some(depth) if depth > MAX_SCENES => Err(format!("the stack holds at most {MAX_SCENES} scenes")),
            Some(_) => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plan_ends_where_its_steps_would_one_by_one() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..500 {
            let before: Vec<_> = (0..8).map(|index| format!("old {index}")).collect();
            let (mut batch, mut expected) = (Batch::default(), before.clone());
            for step in 0..rng.usize(..8) {
                let opening = Opening { path: format!("new {step}"), value: Vec::new(), see_through: false };
                let (pops, pushes) = rng.choice([(true, false), (false, true), (true, true)]).unwrap();
                expected.truncate(expected.len() - usize::from(pops));
                expected.extend(pushes.then(|| opening.path.clone()));
                match (pops, pushes) {
                    (true, true) => batch.switch(opening),
                    (true, false) => batch.pop(Vec::new()),
                    _ => batch.push(opening),
                }
            }
            let Plan { pops, pushes, .. } = &batch.plan;
            assert!(before[..8 - pops].iter().chain(pushes.iter().map(|opening| &opening.path)).eq(&expected));
            assert_eq!(batch.plan.check(8), Ok(()));
        }
    }
}
