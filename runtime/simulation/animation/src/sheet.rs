//! A sprite sheet, whatever file it came from. It is checked once, and then trusted.

use caffeine_diagnostics::excerpt;
use caffeine_package::PackagePath;
use caffeine_schema::Rect;
use glam::Vec2;

use crate::timeline::{FLICKS, Pace, Timeline, span_of};
use crate::{Label, Mark, Style};

/// Of frames that say nothing else.
pub const DEFAULT_FPS: f64 = 12.0;
/// In a sheet, and in a clip.
pub const MAX_FRAMES: usize = 1 << 14;
const MAX_CLIPS: usize = 1024;
/// The frames and events of all clips together.
const MAX_ENTRIES: usize = 1 << 17;

/// One picture of a sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// Its pixels, as they lie in the image.
    pub source: Rect,
    /// Its upright size before it was trimmed.
    pub size: Vec2,
    /// Where the top left of its pixels lies in that.
    pub corner: Vec2,
    /// Whether the image has it turned a quarter clockwise.
    pub rotated: bool,
}

impl Frame {
    /// One that is neither trimmed nor turned.
    pub fn plain(source: Rect) -> Self {
        Self { source, size: source.size(), corner: Vec2::ZERO, rotated: false }
    }
}

/// Frames of a sheet in an order, each with its time.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    name: String,
    pub(crate) frames: Vec<u16>,
    /// In flicks, and the end of the last.
    pub(crate) starts: Vec<i64>,
    pub(crate) style: Style,
    /// By frame.
    pub(crate) marks: Vec<Mark>,
}

impl Clip {
    /// Takes the number of each frame in the sheet, and its seconds.
    pub fn new(
        name: &str,
        frames: impl IntoIterator<Item = (usize, f64)>,
        style: Style,
        mut marks: Vec<Mark>,
    ) -> Result<Self, String> {
        let refuse = |cause: String| Err(format!("the clip `{}` {cause}", excerpt(name)));
        let (mut numbers, mut starts) = (Vec::new(), vec![0]);
        for (number, seconds) in frames {
            if numbers.len() == MAX_FRAMES || number >= MAX_FRAMES {
                return refuse(format!("goes past the limit of {MAX_FRAMES} frames"));
            }
            if !(seconds > 0.0 && seconds <= 3600.0) {
                return refuse(format!("shows a frame for {seconds} s; that must be above 0, and an hour at most"));
            }
            starts.push(starts[numbers.len()] + span_of(seconds).max(1));
            numbers.push(number as u16);
        }
        marks.sort_by_key(|mark| mark.frame);
        match marks.last() {
            _ if numbers.is_empty() => refuse("has no frames".into()),
            Some(Mark { frame, name }) if *frame as usize >= numbers.len() => {
                refuse(format!("has frames 0 to {}, and its event `{name}` is on {frame}", numbers.len() - 1))
            }
            _ => Ok(Self { name: name.into(), frames: numbers, starts, style, marks }),
        }
    }

    /// As the file has it. An animator knows it by the first 32 bytes.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The numbers of its frames in the sheet.
    pub fn frames(&self) -> &[u16] {
        &self.frames
    }

    /// How it runs through them.
    pub fn style(&self) -> Style {
        self.style
    }

    /// Its events, by frame.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The length of all of it, or of one loop.
    pub fn seconds(&self) -> f64 {
        Timeline::new(self.frames.len(), Pace::Listed(&self.starts), self.style).length() as f64 / FLICKS
    }

    fn key(&self) -> &[u8] {
        &self.name.as_bytes()[..self.name.floor_char_boundary(size_of::<Label>())]
    }
}

/// Frames in one image, and clips of them.
#[derive(Debug, PartialEq)]
pub struct Sheet {
    image: PackagePath,
    frames: Vec<Frame>,
    /// Every frame in order.
    pub(crate) whole: Clip,
    /// Its events, with the frames counted from the last.
    pub(crate) mirrored_marks: Vec<Mark>,
    clips: Vec<Clip>,
    /// Indices of `clips`, sorted by name. Of two with one name it has the first.
    by_name: Vec<u16>,
}

impl Sheet {
    /// Takes each frame with its seconds, and the events on those. It stops taking clips at a limit.
    pub fn new(
        image: PackagePath,
        frames: &[(Frame, f64)],
        marks: Vec<Mark>,
        clips: impl IntoIterator<Item = Result<Clip, String>>,
    ) -> Result<Self, String> {
        if !(1..=MAX_FRAMES).contains(&frames.len()) {
            return Err(format!("it has {} frames, and a sheet has 1 to {MAX_FRAMES}", frames.len()));
        }
        let whole = Clip::new("all frames", frames.iter().map(|frame| frame.1).enumerate(), Style::default(), marks)?;
        let mirror = |mark: &Mark| Mark { frame: frames.len() as u32 - 1 - mark.frame, ..*mark };
        let mut mirrored_marks = Vec::from_iter(whole.marks.iter().map(mirror));
        mirrored_marks.sort_by_key(|mark| mark.frame);
        let (mut taken, mut entries) = (Vec::new(), 0);
        for clip in clips {
            let clip = clip?;
            entries += clip.frames.len() + clip.marks.len();
            if taken.len() == MAX_CLIPS || entries > MAX_ENTRIES {
                return Err(format!(
                    "a sheet has at most {MAX_CLIPS} clips, with {MAX_ENTRIES} frames and events in all"
                ));
            }
            if let Some(number) = clip.frames.iter().find(|&&number| usize::from(number) >= frames.len()) {
                let (name, last) = (excerpt(&clip.name), frames.len() - 1);
                return Err(format!("the clip `{name}` has frame {number}, and the sheet has 0 to {last}"));
            }
            taken.push(clip);
        }
        let mut by_name: Vec<_> = (0..taken.len() as u16).collect();
        by_name.sort_by_key(|&index| taken[usize::from(index)].key());
        by_name.dedup_by_key(|index| taken[usize::from(*index)].key());
        Ok(Self {
            image,
            frames: frames.iter().map(|frame| frame.0).collect(),
            whole,
            mirrored_marks,
            clips: taken,
            by_name,
        })
    }

    /// The library's path of its image.
    pub fn image(&self) -> &PackagePath {
        &self.image
    }

    /// In the order of the file.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// In the order of the file.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// Costs O(log clips).
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        let clip = |index: u16| &self.clips[usize::from(index)];
        let found = self.by_name.binary_search_by_key(&name.as_bytes(), |&index| clip(index).key());
        found.ok().map(|at| clip(self.by_name[at]))
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> u64 {
        let of = |clip: &Clip| size_of::<Clip>() + clip.name.len() + clip.frames.len() * 10 + size_of_val(&*clip.marks);
        (size_of_val(&*self.frames) + self.clips.iter().chain([&self.whole]).map(of).sum::<usize>()) as u64
    }
}

/// The first and the last frame of `4-7`, `7-4` or `4`.
pub fn frame_range(text: &str) -> Option<(usize, usize)> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let number = |text: &str| text.trim().parse::<u32>().ok().map(|number| number as usize);
    number(first).zip(number(last))
}
