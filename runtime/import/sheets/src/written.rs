//! The form to write by hand: a grid or rectangles, and clips by number.

use caffeine_animation::{Clip, DEFAULT_FPS, Entries, Frame, Label, MAX_FRAMES, Mark, Playback, Sheet, Style};
use caffeine_package::PackagePath;
use caffeine_schema::Rect;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::shapes::Numbers;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Written {
    #[serde(rename = "caffeine")]
    _kind: IgnoredAny,
    image: Option<String>,
    grid: Option<Grid>,
    /// They are numbered after those of the grid.
    #[serde(default)]
    frames: Vec<[u16; 4]>,
    fps: Option<f64>,
    #[serde(default)]
    clips: Entries<Label, WrittenClip, 1024>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Grid {
    size: [u16; 2],
    columns: u16,
    rows: Option<u16>,
    #[serde(default)]
    margin: u16,
    #[serde(default)]
    spacing: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenClip {
    frames: Numbers,
    fps: Option<f64>,
    /// Seconds for each frame.
    durations: Option<Vec<f64>>,
    #[serde(default)]
    playback: Playback,
    #[serde(default)]
    events: Vec<Mark>,
}

impl Grid {
    fn cells(&self) -> impl ExactSizeIterator<Item = Rect> {
        let (columns, [width, height]) = (usize::from(self.columns), self.size.map(f32::from));
        let start = |index: usize, side: f32| f32::from(self.margin) + index as f32 * (side + f32::from(self.spacing));
        (0..columns * usize::from(self.rows.unwrap_or(1)))
            .map(move |cell| Rect::new(start(cell % columns, width), start(cell / columns, height), width, height))
    }
}

impl Written {
    pub(crate) fn image(&self) -> Option<&str> {
        self.image.as_deref()
    }

    pub(crate) fn bake(&self, image: PackagePath) -> Result<Sheet, String> {
        let count = self.grid.as_ref().map_or(0, |grid| grid.cells().len()) + self.frames.len();
        if !(1..=MAX_FRAMES).contains(&count) {
            return Err(format!("its `grid` and `frames` make {count} frames, and a sheet has 1 to {MAX_FRAMES}"));
        }
        let listed = self.frames.iter().map(|sides| sides.map(f32::from)).map(|[x, y, w, h]| Rect::new(x, y, w, h));
        let fps = self.fps.unwrap_or(DEFAULT_FPS);
        let sources = self.grid.iter().flat_map(Grid::cells).chain(listed);
        let frames: Vec<_> = sources.map(|source| (Frame::plain(source), fps.recip())).collect();
        let clips = self.clips.0.iter().map(|(name, clip)| {
            let seconds = match (&clip.durations, clip.fps) {
                (Some(_), Some(_)) => return Err(format!("the clip `{name}` has both `fps` and `durations`")),
                (Some(each), _) if each.len() != clip.frames.len() => {
                    return Err(format!(
                        "the clip `{name}` has {} frames and {} durations",
                        clip.frames.len(),
                        each.len()
                    ));
                }
                (Some(each), None) => each.clone(),
                (None, own) => vec![own.unwrap_or(fps).recip()],
            };
            let frames = clip.frames.iter().zip(seconds.into_iter().cycle());
            Clip::new(name, frames, Style::default().with(clip.playback), clip.events.clone())
        });
        Sheet::new(image, &frames, Vec::new(), clips)
    }
}
