//! Frames and clips as files: an image with a row for each clip, and the engine's JSON beside it.

use serde_json::{Value, json};

use super::canvas::Canvas;
use crate::File;

pub(super) struct Clip {
    name: &'static str,
    frames: Vec<Canvas>,
    settings: Value,
}

impl Clip {
    /// A clip that loops.
    pub(super) fn new(name: &'static str, fps: u32, frames: impl IntoIterator<Item = Canvas>) -> Self {
        Self { name, frames: frames.into_iter().collect(), settings: json!({ "fps": fps }) }
    }

    /// A clip that loops, with each frame's seconds.
    pub(super) fn timed(name: &'static str, frames: impl IntoIterator<Item = (Canvas, f64)>) -> Self {
        let (frames, durations): (_, Vec<f64>) = frames.into_iter().unzip();
        Self { name, frames, settings: json!({ "durations": durations }) }
    }

    pub(super) fn once(mut self) -> Self {
        self.settings["playback"] = json!("once");
        self
    }

    pub(super) fn event(mut self, name: &str, frames: &[u32]) -> Self {
        self.settings["events"] = frames.iter().map(|frame| json!({ "frame": frame, "name": name })).collect();
        self
    }
}

/// `path` is without an extension.
pub(super) fn picture(path: &str, canvas: &Canvas) -> Vec<File> {
    vec![(format!("{path}.png"), canvas.png())]
}

/// `path` is without an extension. All frames have one size.
pub(super) fn sheet(path: &str, clips: impl IntoIterator<Item = Clip>) -> Vec<File> {
    let clips: Vec<Clip> = clips.into_iter().collect();
    let image = Canvas::grid(&clips.iter().map(|clip| clip.frames.clone()).collect::<Vec<_>>());
    let Canvas { width, height, .. } = clips[0].frames[0];
    let columns = (image.width / width) as usize;

    let line = |(row, clip): (usize, &Clip)| {
        let mut settings = clip.settings.clone();
        settings["frames"] = (0..clip.frames.len()).map(|column| row * columns + column).collect();
        format!("    \"{}\": {settings}", clip.name)
    };
    let lines = clips.iter().enumerate().map(line).collect::<Vec<_>>().join(",\n");
    let name = path.rsplit('/').next().unwrap_or(path);
    let grid = json!({ "size": [width, height], "columns": columns, "rows": clips.len() });
    let text = format!(
        r#"{{
  "caffeine": "sheet",
  "image": "{name}.png",
  "grid": {grid},
  "clips": {{
{lines}
  }}
}}
"#
    );
    [picture(path, &image), vec![(format!("{path}.json"), text.into_bytes())]].concat()
}
