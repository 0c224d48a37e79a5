//! Finds the boxes that overlap, in time that is linear unless they lie in heaps.
//!
//! Cells are as large as the ordinary boxes, so each of those meets only what is in the cells around it. The few larger
//! ones look through the cells that they cover, and then get a coarser grid of their own.

use crate::lanes::{each, lanes, transposed};
use crate::shape::Bounds;
use glam::{DVec2, UVec2, Vec2, Vec4, Vec4Swizzles};
use std::ops::Range;

/// The boxes that may be compared for each box, and besides.
const EFFORT: [usize; 2] = [128, 4096];

/// Bounds as their lower corner and the negative of their upper one, so that one comparison tests all four sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area(Vec4);

impl Area {
    /// It overlaps nothing, and everything holds it.
    pub(super) const NONE: Self = Self(Vec4::INFINITY);

    #[inline]
    pub(super) fn of(Bounds { min, max }: Bounds) -> Self {
        Self(Vec4::from((min, -max)))
    }

    #[inline]
    pub(super) fn bounds(self) -> Bounds {
        Bounds { min: self.0.xy(), max: -self.0.zw() }
    }

    #[inline]
    pub(super) fn is_none(self) -> bool {
        self.0.x == f32::INFINITY
    }

    #[inline]
    pub(super) fn grown(self, by: f32) -> Self {
        Self(self.0 - by)
    }

    #[inline]
    pub(super) fn holds(self, other: Self) -> bool {
        self.0.cmple(other.0).all()
    }

    #[inline]
    pub(super) fn overlaps(self, other: Self) -> bool {
        self.0.cmple(-other.0.zwxy()).all()
    }

    #[inline]
    fn longer_side(self) -> f32 {
        -(self.0.xy() + self.0.zw()).min_element()
    }
}

/// Where the cells are. They are numbered row by row, and the numbers wrap, so that empty space takes no memory.
#[derive(Clone, Copy)]
struct Layout {
    origin: DVec2,
    /// Cells to a pixel. In `f32` two neighbours could be two cells apart.
    scale: f64,
    columns: u32,
    /// A power of two, of at least four rows.
    cells: u32,
}

impl Layout {
    #[inline]
    fn place(self, point: Vec2) -> UVec2 {
        ((point.as_dvec2() - self.origin) * self.scale).as_uvec2()
    }

    #[inline]
    fn cell(self, place: UVec2) -> u32 {
        place.y.wrapping_mul(self.columns).wrapping_add(place.x) & (self.cells - 1)
    }
}

#[derive(Default)]
pub(super) struct Grid {
    /// Those that no grid has held yet.
    waiting: Vec<u32>,
    /// The index and the cell of each ordinary box.
    ordinary: Vec<(u32, u32)>,
    /// The same by cell, with the boxes. The first row comes again at the end, so that no run of cells wraps.
    sorted: Vec<(u32, u32)>,
    areas: Vec<Vec4>,
    /// Where each cell begins in those.
    starts: Vec<u32>,
}

impl Grid {
    /// Appends each pair that overlaps once, in no order. Gives up, and returns false, where they lie too thick.
    pub(super) fn pairs(&mut self, areas: &[Area], pairs: &mut Vec<[u32; 2]>) -> bool {
        self.waiting.clear();
        self.waiting.extend((0..areas.len() as u32).filter(|&at| !areas[at as usize].is_none()));
        let (most, mut effort) = (self.waiting.len() * EFFORT[0] + EFFORT[1], 0);
        while self.waiting.len() > 1 {
            let Some(layout) = self.fill(areas) else { return false };
            let (columns, count) = (layout.columns as usize, self.ordinary.len());
            for (at, &(own, cell)) in self.sorted[..count].iter().enumerate() {
                let (area, starts) = (Area(self.areas[at]), &self.starts[cell as usize..][..columns + 3]);
                effort += self.scan(own, area, at + 1..starts[2] as usize, pairs);
                effort += self.scan(own, area, starts[columns - 1] as usize..starts[columns + 2] as usize, pairs);
                if effort > most {
                    return false;
                }
            }
            for &own in &self.waiting {
                effort += self.scan_around(own, areas[own as usize], layout, pairs);
                if effort > most {
                    return false;
                }
            }
        }
        true
    }

    /// Moves at least half of those that wait into the cells.
    fn fill(&mut self, all: &[Area]) -> Option<Layout> {
        let Self { waiting, ordinary, sorted, areas, starts } = self;
        let (mut whole, mut sum, mut longest) = (Vec4::INFINITY, 0.0, 0.0);
        for area in waiting.iter().map(|&at| all[at as usize]) {
            let side = area.longer_side();
            (whole, sum, longest) =
                (whole.min(area.0), sum + f64::from(side), if side > longest { side } else { longest });
        }
        let side = longest.min((2.0 * sum / waiting.len() as f64) as f32).max(1.0);
        let Bounds { min, max } = Area(whole).bounds();
        let cells = waiting.len().next_power_of_two().max(16) as u32;
        let columns = (((max.x - min.x) / side) as u32).saturating_add(2).clamp(3, cells / 4);
        let layout = Layout { origin: min.as_dvec2(), scale: 0.999 / f64::from(side), columns, cells };

        ordinary.clear();
        starts.clear();
        starts.resize(cells as usize + 2, 0);
        waiting.retain(|&at| {
            let area = all[at as usize];
            let is_ordinary = area.longer_side() <= side;
            if is_ordinary {
                let cell = layout.cell(layout.place(area.0.xy()));
                ordinary.push((at, cell));
                starts[cell as usize + 2] += 1;
            }
            !is_ordinary
        });
        let mut total = 0;
        for start in &mut *starts {
            total += *start;
            *start = total;
        }
        sorted.resize(ordinary.len(), (0, 0));
        areas.resize(ordinary.len(), Vec4::ZERO);
        for &(at, cell) in &*ordinary {
            let next = &mut starts[cell as usize + 1];
            (sorted[*next as usize], areas[*next as usize]) = ((at, cell), all[at as usize].0);
            *next += 1;
        }
        let again = starts[columns as usize + 2] as usize;
        sorted.extend_from_within(..again);
        areas.extend_from_within(..again);
        areas.extend([Vec4::INFINITY; 4]);
        starts.truncate(cells as usize);
        starts.extend_from_within(..columns as usize + 3);
        starts[cells as usize..].iter_mut().for_each(|start| *start += total);
        (total > 0).then_some(layout)
    }

    /// Compares a box with some of the sorted ones, and returns with how many.
    #[inline(always)]
    fn scan(&self, own: u32, area: Area, Range { start, end }: Range<usize>, pairs: &mut Vec<[u32; 2]>) -> usize {
        let (limits, mut at) = (each((-area.0.zwxy()).to_array(), Vec4::splat), start);
        // An empty run gets its turn too, which costs less than a branch that cannot be guessed.
        loop {
            let four = &self.areas[at..at + 4];
            let [a, b, c, d] = transposed([four[0], four[1], four[2], four[3]]);
            let hits = a.cmple(limits[0]) & b.cmple(limits[1]) & c.cmple(limits[2]) & d.cmple(limits[3]);
            for lane in lanes(hits.bitmask() & ((1 << (end - at).min(4)) - 1)) {
                pairs.push([own, self.sorted[at + lane].0]);
            }
            at += 4;
            if at >= end {
                return end - start;
            }
        }
    }

    /// The same with all that a large box may overlap.
    fn scan_around(&self, own: u32, area: Area, layout: Layout, pairs: &mut Vec<[u32; 2]>) -> usize {
        let Bounds { min, max } = area.bounds();
        let (first, last) = (layout.place(min).saturating_sub(UVec2::ONE), layout.place(max));
        let more = last.saturating_sub(first);
        if more.x >= layout.columns || more.y >= layout.cells / layout.columns {
            return self.scan(own, area, 0..self.ordinary.len(), pairs);
        }
        let row = |y| {
            let starts = &self.starts[layout.cell(first.with_y(y)) as usize..];
            1 + self.scan(own, area, starts[0] as usize..starts[more.x as usize + 1] as usize, pairs)
        };
        (first.y..=last.y).map(row).sum()
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Of many sizes, at one of many densities, and some far away or absent.
    pub(in crate::step) fn scattered(rng: &mut fastrand::Rng) -> Vec<Area> {
        let mut any = || Vec2::new(rng.f32(), rng.f32());
        let (room, origin) = (any().powf(3.0) * 3000.0, (any() - 0.5) * any().x.powi(9) * 1e7);
        Vec::from_iter((0..rng.usize(..300)).map(|_| {
            let (kind, mut any) = (rng.u8(..50), || Vec2::new(rng.f32(), rng.f32()));
            let min = if kind == 0 { any() * 1e7 } else { origin + (any() * room).round() };
            let size = if kind < 6 { any().powf(4.0) * 2000.0 } else { (any() * 20.0).round() };
            if kind == 6 { Area::NONE } else { Area::of(Bounds { min, max: min + size }) }
        }))
    }

    #[test]
    fn each_pair_that_overlaps_is_found_once() {
        let (mut rng, mut grid, mut finished, mut total) = (fastrand::Rng::with_seed(1), Grid::default(), 0, 0);
        for _ in 0..400 {
            let (areas, mut found) = (scattered(&mut rng), Vec::new());
            if grid.pairs(&areas, &mut found) {
                let all = (0..areas.len() as u32).flat_map(|a| (a + 1..areas.len() as u32).map(move |b| [a, b]));
                let bounds = |at: u32| areas[at as usize].bounds();
                found.iter_mut().for_each(|pair| pair.sort_unstable());
                found.sort_unstable();
                assert_eq!(found, Vec::from_iter(all.filter(|&[a, b]| bounds(a).overlaps(bounds(b)))));
                (finished, total) = (finished + 1, total + found.len());
            }
        }
        assert!(finished > 350 && total > 50_000, "{finished} {total}");
    }

    #[test]
    fn a_heap_is_given_up() {
        let mut found = Vec::new();
        assert!(!Grid::default().pairs(&[Area::of(Bounds { min: Vec2::ZERO, max: Vec2::ONE }); 5000], &mut found));
        assert!(found.len() < 5000 * 2 * EFFORT[0]);
    }
}
