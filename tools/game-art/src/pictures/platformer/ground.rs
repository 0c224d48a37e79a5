//! Solid ground: a texture that repeats, with a crust on each side that is open to the air.

use crate::pictures::canvas::Canvas;
use crate::pictures::palette::CLEAR;

pub(super) struct Ground {
    /// The inside, which repeats both ways.
    pub(super) fill: Canvas,
    /// What covers a top, from the surface down.
    pub(super) cap: Canvas,
    /// What covers an underside, from the surface up. Turned, it covers the sides.
    pub(super) crust: Canvas,
    /// How many pixels each row of a corner loses, from the outermost on.
    pub(super) corner: &'static [i32],
    /// The line along an open side. Grass has a dark green one.
    pub(super) outline: char,
    /// Things buried in the fill, for variety.
    pub(super) finds: [Canvas; 3],
}

impl Ground {
    /// `open` has the bits 1 for the top, 2 for the right, 4 for the bottom and 8 for the left.
    pub(super) fn tile(&self, open: u8) -> Canvas {
        let [top, right, bottom, left] = [1, 2, 4, 8].map(|side| open & side != 0);
        let side = self.crust.turned();
        let mut tile = self.fill.clone();
        for (is_open, edge, x, y) in [
            (left, &side.mirrored(), 0, 0),
            (right, &side, 16 - side.width, 0),
            (bottom, &self.crust.upside_down(), 0, 16 - self.crust.height),
            (top, &self.cap, 0, 0),
        ] {
            if is_open {
                tile.stamp(edge, x, y);
            }
        }

        let is_air = |x: i32, y: i32| {
            // Pixels from the nearest open side, along each axis.
            let depth = |at: i32, low, high| (if low { at } else { 16 }).min(if high { 15 - at } else { 16 });
            let (across, down) = (depth(x, left, right), depth(y, top, bottom));
            across < 0 || down < 0 || self.corner.get(down as usize).is_some_and(|&cut| across < cut)
        };
        tile.map(|x, y, colour| match colour {
            _ if is_air(x, y) => CLEAR,
            _ if is_air(x - 1, y) || is_air(x + 1, y) || is_air(x, y - 1) || is_air(x, y + 1) => match colour {
                'F' | 'G' | 'L' => 'P',
                _ => self.outline,
            },
            _ => colour,
        })
    }

    /// Enclosed tiles with something in them.
    pub(super) fn variants(&self) -> [Canvas; 3] {
        self.finds.each_ref().map(|find| self.fill.clone().with(&find.centred(16), 0, 0))
    }
}
