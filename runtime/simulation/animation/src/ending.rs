//! What both kinds of animator do at the end of a clip.

use crate::{Animator, Playback, SkeletalAnimator};

macro_rules! endings {
    ($($animator:ty),*) => {$(
        impl $animator {
            pub(crate) fn is_done(&self) -> bool {
                self.finished && self.started && self.clip == self.playing
            }

            #[inline]
            pub(crate) fn take_next(&mut self) {
                if self.is_done() && !self.next.is_empty() {
                    (self.clip, self.playback) = (std::mem::take(&mut self.next), Playback::Default);
                }
            }
        }
    )*};
}
endings!(Animator, SkeletalAnimator);
