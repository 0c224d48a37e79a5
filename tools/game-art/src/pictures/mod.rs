//! The games' pictures. Small things are rows of [palette] letters; outlines, light, motion and scenery are computed.

mod canvas;
mod effects;
mod palette;
mod platformer;
mod shapes;
mod sheet;

pub(crate) fn files() -> Vec<crate::File> {
    [platformer::files()].concat()
}
