//! The games' pictures. Small things are rows of palette letters; outlines, light, motion and scenery are computed.

mod canvas;
mod effects;
mod lettering;
mod palette;
mod platformer;
mod puffs;
mod shapes;
mod sheet;
mod survivors;
mod symbols;
#[cfg(test)]
mod tests;

pub(crate) fn files() -> Vec<crate::File> {
    [platformer::files(), survivors::files()].concat()
}
