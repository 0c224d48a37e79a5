//! The JSON of TexturePacker, as a hash or an array, and what Aseprite adds to it. Unknown keys are ignored.

use std::collections::{BTreeMap, HashMap};

use caffeine_animation::{Clip, DEFAULT_FPS, Entries, Frame, Mark, Sheet, Style};
use caffeine_diagnostics::excerpt;
use caffeine_package::PackagePath;
use caffeine_schema::Rect;
use glam::Vec2;
use serde::Deserialize;

use crate::shapes::Items;

const MAX_CLIPS: usize = 1024;
const MAX_MARKS: usize = 1 << 14;

#[derive(Deserialize)]
pub(crate) struct Exported {
    frames: Items<Packed>,
    /// Frames by name, as TexturePacker lists them for PixiJS.
    #[serde(default)]
    animations: Entries<String, Vec<String>, MAX_CLIPS>,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Packed {
    filename: Option<String>,
    /// Its size is the upright one, also if it is rotated.
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    /// Milliseconds.
    duration: Option<f64>,
    pivot: Option<Point>,
    anchor: Option<Point>,
}

#[derive(Deserialize)]
struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

#[derive(Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    #[serde(default)]
    frame_tags: Vec<Tag>,
    #[serde(default)]
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: u16,
    to: u16,
    #[serde(default)]
    direction: Direction,
    #[serde(default)]
    repeat: Option<Repeat>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// Aseprite writes it in quotes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number of repeats, up to 65535")]
enum Repeat {
    Number(u16),
    Text(String),
}

#[derive(Deserialize)]
struct Layer {
    #[serde(default)]
    cels: Vec<Cel>,
}

/// Its user data is the name of an event.
#[derive(Deserialize)]
struct Cel {
    frame: u32,
    #[serde(default)]
    data: String,
}

impl Packed {
    fn bake(&self) -> Option<(Frame, f64)> {
        let Area { x, y, w, h } = self.frame;
        let source = if self.rotated { Rect::new(x, y, h, w) } else { Rect::new(x, y, w, h) };
        let size = self.source_size.as_ref().map_or(Vec2::new(w, h), |size| Vec2::new(size.w, size.h));
        let point = |point: &Point| Vec2::new(point.x, point.y);
        // The pivot goes to the middle, where a sprite's origin is by default and where it is flipped around.
        let pivot = self.pivot.as_ref().or(self.anchor.as_ref()).map_or(Vec2::splat(0.5), point);
        let corner = self.sprite_source_size.as_ref().map_or(Vec2::ZERO, point) + (0.5 - pivot) * size;
        let is_fit =
            [x, y, w, h, size.x, size.y, corner.x.abs(), corner.y.abs()].iter().all(|it| (0.0..1e6).contains(it));
        let seconds = self.duration.map_or(DEFAULT_FPS.recip(), |milliseconds| milliseconds / 1000.0);
        is_fit.then_some((Frame { source, size, corner, rotated: self.rotated }, seconds))
    }
}

impl Tag {
    /// The frames of it that are among the `originals`, unless none is.
    fn exported(&self, originals: &[u64]) -> Option<(u32, u32)> {
        let [from, end] =
            [u64::from(self.from), u64::from(self.to) + 1].map(|at| originals.partition_point(|&it| it < at));
        (from < end).then(|| (from as u32, end as u32 - 1))
    }

    fn bake(&self, (from, to): (u32, u32), frames: &[(Frame, f64)], marks: &[Mark]) -> Result<Clip, String> {
        let name = excerpt(&self.name);
        let passes = match &self.repeat {
            None => 0,
            Some(Repeat::Number(passes)) => *passes,
            Some(Repeat::Text(text)) => {
                text.parse().map_err(|_| format!("the `repeat` of the tag `{name}` is no count"))?
            }
        };
        let ping_pong = matches!(self.direction, Direction::Pingpong | Direction::PingpongReverse);
        let is_reversed = matches!(self.direction, Direction::Reverse | Direction::PingpongReverse);
        let place = |number: u32| if is_reversed { to - number } else { number - from };
        let numbers = (0..=to - from).map(|index| (if is_reversed { to - index } else { from + index }) as usize);
        let marks = marks.iter().filter(|mark| (from..=to).contains(&mark.frame));
        let marks = marks.map(|mark| Mark { frame: place(mark.frame), ..*mark }).collect();
        Clip::new(&self.name, numbers.map(|number| (number, frames[number].1)), Style { ping_pong, passes }, marks)
    }
}

/// `walk` and 3 for `walk_03.png`, and `coin` and 0 for `coin.png`.
fn series(name: &str) -> (&str, u64) {
    let is_extension = |text: &str| text.starts_with(|first: char| first.is_ascii_alphabetic());
    let stem = name.rsplit_once('.').filter(|(_, extension)| is_extension(extension)).map_or(name, |(stem, _)| stem);
    let unclosed = stem.strip_suffix(')').unwrap_or(stem);
    let before = unclosed.trim_end_matches(|last: char| last.is_ascii_digit());
    match unclosed[before.len()..].parse() {
        Ok(number) => (before.trim_end_matches([' ', '_', '-', '.', '/', '(']), number),
        Err(_) => (stem, 0),
    }
}

impl Exported {
    pub(crate) fn image(&self) -> Option<&str> {
        self.meta.image.as_deref()
    }

    pub(crate) fn tags(&self) -> impl Iterator<Item = &str> {
        self.meta.frame_tags.iter().map(|tag| &*tag.name)
    }

    pub(crate) fn bake(&self, image: PackagePath) -> Result<Sheet, String> {
        let frames = self.frames.0.iter().enumerate().map(|(number, (_, packed))| {
            packed.bake().ok_or_else(|| format!("frame {number} has a place or a size that is negative or too large"))
        });
        let frames = frames.collect::<Result<Vec<_>, _>>()?;
        let cels = self.meta.layers.iter().flat_map(|layer| &layer.cels).filter(|cel| !cel.data.trim().is_empty());
        let originals = self.originals()?;
        let cels = cels.filter_map(|cel| Some((originals.binary_search(&cel.frame.into()).ok()? as u32, cel)));
        if cels.clone().count() > MAX_MARKS {
            return Err(format!("at most {MAX_MARKS} cels may have user data"));
        }
        let marks: Vec<_> = cels.map(|(frame, cel)| Mark { frame, name: cel.data.trim().into() }).collect();
        let mut by_frame = HashMap::<_, Vec<_>>::new();
        marks.iter().for_each(|mark| by_frame.entry(mark.frame as usize).or_default().push(mark.name));

        let clip = |name: &str, numbers: &mut dyn Iterator<Item = usize>| {
            let numbers = Vec::from_iter(numbers);
            let events = numbers.iter().zip(0..).flat_map(|(number, frame)| {
                by_frame.get(number).into_iter().flatten().map(move |&name| Mark { frame, name })
            });
            let timed = numbers.iter().map(|&number| (number, frames[number].1));
            Clip::new(name, timed, Style::default(), events.take(MAX_MARKS).collect())
        };
        let by_name: HashMap<_, _> = self.names().collect();
        let listed = self.animations.0.iter().map(|(name, members)| {
            let missing = |member| format!("the animation `{}` has no frame `{}`", excerpt(name), excerpt(member));
            let numbers = members.iter().map(|member| by_name.get(&**member).copied().ok_or_else(|| missing(member)));
            clip(name, &mut numbers.collect::<Result<Vec<_>, _>>()?.into_iter())
        });
        let series = self.series();
        let series = series.iter().take(MAX_CLIPS - self.animations.0.len());
        let series = series.map(|(name, members)| clip(name, &mut members.iter().map(|&(_, number)| number)));
        let tags =
            self.meta.frame_tags.iter().filter_map(|tag| Some(tag.bake(tag.exported(&originals)?, &frames, &marks)));
        Sheet::new(image, &frames, marks.clone(), tags.chain(listed).chain(series))
    }

    /// The number that each frame has in the drawing, which is what tags and cels go by. An export of one tag, or without
    /// the empty frames, still lists them all; only the frames' names then tell which were taken.
    fn originals(&self) -> Result<Vec<u64>, String> {
        let count = self.frames.0.len();
        if let Some(Tag { name, from, to, .. }) = self.meta.frame_tags.iter().find(|tag| tag.from > tag.to) {
            return Err(format!("the tag `{}` is from frame {from} back to {to}", excerpt(name)));
        }
        let named = Vec::from_iter(self.names().map(|(name, _)| series(name).1));
        let is_part = self.meta.frame_tags.iter().any(|tag| usize::from(tag.to) >= count);
        let names_tell = named.len() == count && named.is_sorted_by(|a, b| a < b);
        Ok(if is_part && names_tell { named } else { (0..count as u64).collect() })
    }

    fn names(&self) -> impl Iterator<Item = (&str, usize)> {
        let frames = self.frames.0.iter().enumerate();
        frames.filter_map(|(number, (key, packed))| Some((key.as_deref().or(packed.filename.as_deref())?, number)))
    }

    /// A sheet without tags gets a clip for each run of files that differ only in a number at their end.
    fn series(&self) -> BTreeMap<&str, Vec<(u64, usize)>> {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for (name, number) in self.names().filter(|_| self.meta.frame_tags.is_empty()) {
            let (stem, rank) = series(name);
            all.entry(stem).or_default().push((rank, number));
        }
        all.remove("");
        self.animations.0.iter().for_each(|(name, _)| drop(all.remove(&**name)));
        all.values_mut().for_each(|members| members.sort_unstable());
        all
    }
}
