//! What the handles of animators and machines stand for.

use std::sync::Arc;

use caffeine_assets::{Assets, Status};
use caffeine_graphics::Image;
use caffeine_schema::{Asset, Rect};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::timeline::{Pace, Timeline, span_of};
use crate::{Animator, DEFAULT_FPS, DefinedMachines, DefinedSheets, Frame, MAX_FRAMES, Machine, Mark};
use crate::{Playback, Sheet, Style};

/// Where frames come from.
pub(crate) enum Source {
    /// With the handle of its image.
    Sheet(Arc<Sheet>, Asset),
    /// An image of this size.
    Grid(UVec2),
}

pub(crate) enum Found<T> {
    Ready(T),
    Coming,
    Missing,
}

/// The store is asked once in a tick for each file. Handles that it does not know take no room here.
#[derive(Default)]
pub(crate) struct Cache {
    sheets: FxHashMap<Asset, Source>,
    machines: Machines,
}

/// The same for machines alone.
#[derive(Default)]
pub(crate) struct Machines(FxHashMap<Asset, Arc<Machine>>);

impl Machines {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn get<'a>(
        &'a mut self,
        machine: Asset,
        assets: &Assets,
        defined: &'a DefinedMachines,
    ) -> Found<&'a Machine> {
        if let Some((machine, _)) = defined.get(machine) {
            return Found::Ready(machine);
        }
        match look_up(&mut self.0, machine, assets, "a machine", || {
            assets.get::<Machine>(machine).map(|found| found.value)
        }) {
            Found::Ready(machine) => Found::Ready(&**machine),
            Found::Coming => Found::Coming,
            Found::Missing => Found::Missing,
        }
    }
}

impl Cache {
    /// Keeping values would keep them in memory.
    pub(crate) fn clear(&mut self) {
        self.sheets.clear();
        self.machines.clear();
    }

    pub(crate) fn get<'a>(
        &'a mut self,
        (sheet, machine): (Asset, Asset),
        assets: &Assets,
        (cuts, defined): (&DefinedSheets, &'a DefinedMachines),
    ) -> (Found<&'a Source>, Found<&'a Machine>) {
        let source = look_up(&mut self.sheets, sheet, assets, "a sheet or an image", || {
            if let Some(found) = cuts.get(sheet) {
                // No file brings its image along, so after a saved game the store may not know that.
                return Some(Source::Sheet(found.clone(), assets.know(found.image().as_str()).unwrap_or(sheet)));
            }
            if let Some(found) = assets.get::<Sheet>(sheet) {
                // A path that was refused a handle leaves the sheet's own, which draws as a broken image.
                let image = assets.handle(found.image().as_str()).map_or(sheet, |(image, _)| image);
                return Some(Source::Sheet(found.value, image));
            }
            assets.get::<Image>(sheet).map(|image| Source::Grid(image.size()))
        });
        (source, self.machines.get(machine, assets, defined))
    }
}

#[inline]
pub(crate) fn look_up<'a, T>(
    known: &'a mut FxHashMap<Asset, T>,
    asset: Asset,
    assets: &Assets,
    wanted: &str,
    load: impl FnOnce() -> Option<T>,
) -> Found<&'a T> {
    use std::collections::hash_map::Entry;
    if asset.is_none() {
        return Found::Missing;
    }
    let place = match known.entry(asset) {
        Entry::Occupied(found) => return Found::Ready(found.into_mut()),
        Entry::Vacant(place) => place,
    };
    match (load(), assets.status(asset)) {
        (Some(value), _) => Found::Ready(place.insert(value)),
        (None, Status::Loading) => Found::Coming,
        (None, Status::Unloaded) if assets.path(asset).is_some() => Found::Coming,
        (None, _) => {
            assets.report_wrong_kind(asset, wanted);
            Found::Missing
        }
    }
}

/// A clip as one animator plays it.
pub(crate) struct Reel<'a> {
    pub(crate) timeline: Timeline<'a>,
    /// With the number that its first frame has in them.
    pub(crate) marks: (&'a [Mark], i64),
    numbers: Numbers<'a>,
}

enum Numbers<'a> {
    Listed(&'a [u16]),
    Up(usize),
    Down(usize),
}

impl Reel<'_> {
    /// The number in the sheet of a frame of the clip.
    pub(crate) fn number(&self, frame: u32) -> usize {
        match self.numbers {
            Numbers::Listed(numbers) => numbers[frame as usize].into(),
            Numbers::Up(first) => first + frame as usize,
            Numbers::Down(first) => first - frame as usize,
        }
    }
}

/// The size of a cell, and how many there are across and down. Whatever `frame_size` is, there is at least one.
fn grid(image: UVec2, frame_size: Vec2) -> (UVec2, UVec2) {
    let cell = frame_size.round().as_uvec2().map(|side| if side == 0 { image.y } else { side }).min(image);
    (cell, image / cell)
}

impl Source {
    pub(crate) fn count(&self, animator: &Animator) -> usize {
        match self {
            Self::Sheet(sheet, _) => sheet.frames().len(),
            Self::Grid(image) => (grid(*image, animator.frame_size).1.element_product() as usize).min(MAX_FRAMES),
        }
    }

    /// Nothing if there is no such clip. `playback` is a state's, which the animator's own goes over.
    pub(crate) fn reel(&self, name: &str, animator: &Animator, playback: Playback) -> Option<Reel<'_>> {
        let even = |fps: f64| Pace::Even(span_of(fps.recip()).max(1));
        let timeline = |count, pace, style: Style| {
            let pace = if animator.fps > 0.0 { even(animator.fps.into()) } else { pace };
            Timeline::new(count, pace, style.with(playback).with(animator.playback))
        };
        let sheet = if let Self::Sheet(sheet, _) = self { Some(&**sheet) } else { None };
        if let Some(clip) = sheet.and_then(|sheet| if name.is_empty() { Some(&sheet.whole) } else { sheet.clip(name) })
        {
            let timeline = timeline(clip.frames.len(), Pace::Listed(&clip.starts), clip.style);
            return Some(Reel { timeline, marks: (&clip.marks, 0), numbers: Numbers::Listed(&clip.frames) });
        }
        let count = self.count(animator);
        let (first, last) = if name.is_empty() { (0, count - 1) } else { crate::frame_range(name)? };
        let (low, high) = Some((first.min(last), first.max(last))).filter(|&(_, high)| high < count)?;
        let pace = match sheet.map(|sheet| &sheet.whole.starts[low..=high + 1]) {
            Some(starts) if first <= last => Pace::Listed(starts),
            Some(starts) => Pace::Mirrored(starts),
            None => even(DEFAULT_FPS),
        };
        let numbers = if first <= last { Numbers::Up(first) } else { Numbers::Down(first) };
        let marks = match sheet {
            Some(sheet) if first <= last => (&sheet.whole.marks[..], first as i64),
            Some(sheet) => (&sheet.mirrored_marks[..], (count - 1 - first) as i64),
            None => (&[][..], 0),
        };
        Some(Reel { timeline: timeline(high - low + 1, pace, Style::default()), marks, numbers })
    }

    /// A frame by its number, and its image.
    pub(crate) fn frame(&self, number: usize, animator: &Animator) -> (Asset, Frame) {
        match self {
            Self::Sheet(sheet, image) => (*image, sheet.frames()[number]),
            Self::Grid(image) => {
                let ((cell, cells), number) = (grid(*image, animator.frame_size), number as u32);
                let (corner, size) =
                    ((UVec2::new(number % cells.x, number / cells.x) * cell).as_vec2(), cell.as_vec2());
                (animator.sheet, Frame::plain(Rect::new(corner.x, corner.y, size.x, size.y)))
            }
        }
    }
}
