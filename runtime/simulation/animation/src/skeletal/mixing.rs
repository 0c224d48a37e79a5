//! From a list of clips and times to a pose. This is the part that runs on the job pool.

use std::cell::RefCell;
use std::ops::Range;

use caffeine_graphics::model::{Model, Pose, Posed, Sample};

/// How one entity is to be posed. The ranges are of [`Lists`].
#[derive(Clone, Debug, Default)]
pub(super) struct Recipe {
    pub(super) samples: Range<usize>,
    pub(super) leaving: Leaving,
    /// How much of the pose is `leaving`.
    pub(super) share: f32,
    /// Whether the last pose is what is held from now on.
    pub(super) holds: bool,
    /// Whether the pose jumps, so that no picture is to lie in between.
    pub(super) cuts: bool,
    pub(super) morphs: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Leaving {
    #[default]
    Nothing,
    Held,
    Samples(Range<usize>),
}

/// What the recipes of one tick share.
#[derive(Default)]
pub(super) struct Lists {
    pub(super) samples: Vec<Sample>,
    /// Places in a pose's weights, and their values.
    pub(super) morphs: Vec<(usize, f32)>,
}

thread_local! {
    static SPARE: RefCell<[Pose; 2]> = RefCell::default();
}

impl Recipe {
    pub(super) fn cook(&self, model: &Model, lists: &Lists, posed: &mut Posed) {
        match self.leaving {
            Leaving::Held if self.holds => posed.held.clone_from(&posed.now),
            Leaving::Held => {}
            _ => posed.held.clear(),
        }
        std::mem::swap(&mut posed.before, &mut posed.now);
        if self.cuts {
            posed.before.clear();
        }
        SPARE.with_borrow_mut(|[spare, old]| {
            model.blend(&lists.samples[self.samples.clone()], &mut posed.now, spare);
            match &self.leaving {
                Leaving::Held if posed.held.fits(model) => posed.now.mix(&posed.held, self.share),
                Leaving::Samples(samples) => {
                    model.blend(&lists.samples[samples.clone()], old, spare);
                    posed.now.mix(old, self.share);
                }
                _ => {}
            }
        });
        lists.morphs[self.morphs.clone()].iter().for_each(|&(place, value)| posed.now.weights[place] = value);
    }
}
