use caffeine_diagnostics::Problem;

use super::reader::{Table, Value};

/// The largest texture that desktop GPUs agree on.
const MAX_SIDE: u32 = 16_384;

/// `[window]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowSettings {
    /// The first width and height, each from 1 to 16,384, before the display's scale.
    pub size: [u32; 2],
    /// The fixed size at which the game is laid out, letterboxed into the window.
    pub logical_size: Option<[u32; 2]>,
    /// Whether the game starts on the whole screen.
    pub fullscreen: bool,
    /// Whether the player can resize the window.
    pub resizable: bool,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// The most frames a second, or 0 for no cap.
    pub frame_cap: u32,
    /// Red, green, blue and alpha from 0 to 1, in sRGB.
    pub background: [f32; 4],
    /// How textures are sampled.
    pub filter: Filter,
    /// The samples for each pixel of models: 1, 2, 4 or 8.
    pub msaa: u32,
    /// The side of each map of a shadow, in texels, or 0 for no shadows.
    pub shadow_size: u32,
}

/// How a texture is sampled between its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// Smoothly.
    Linear,
    /// In blocks, for pixel art.
    Nearest,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            size: [1280, 720],
            logical_size: None,
            fullscreen: false,
            resizable: true,
            vsync: true,
            frame_cap: 0,
            background: [0.0, 0.0, 0.0, 1.0],
            filter: Filter::Linear,
            msaa: 4,
            shadow_size: 2048,
        }
    }
}

impl WindowSettings {
    pub(super) fn read(table: &Table<'_>) -> Result<Self, Problem> {
        let default = Self::default();
        let filters = [("linear", Filter::Linear), ("nearest", Filter::Nearest)];
        Ok(Self {
            size: table.or("size", default.size, size)?,
            logical_size: table.optional("logical_size", size)?,
            fullscreen: table.or("fullscreen", default.fullscreen, Value::boolean)?,
            resizable: table.or("resizable", default.resizable, Value::boolean)?,
            vsync: table.or("vsync", default.vsync, Value::boolean)?,
            frame_cap: table.or("frame_cap", default.frame_cap, |v| v.integer(0..=10_000))?,
            background: table.or("background", default.background, colour)?,
            filter: table.or("filter", default.filter, |v| v.choice(&filters))?,
            msaa: table.or("msaa", default.msaa, |v| one_of(v, &[1, 2, 4, 8]))?,
            shadow_size: table
                .or("shadow_size", default.shadow_size, |v| one_of(v, &[0, 256, 512, 1024, 2048, 4096]))?,
        })
    }
}

fn one_of(value: &Value<'_>, choices: &[u32]) -> Result<u32, Problem> {
    let found = value.integer(0..=u32::MAX).ok().filter(|number| choices.contains(number));
    found.ok_or_else(|| value.expected(format!("one of {choices:?}")))
}

fn size(value: &Value<'_>) -> Result<[u32; 2], Problem> {
    match value.items().as_deref() {
        Some([width, height]) => Ok([width.integer(1..=MAX_SIDE)?, height.integer(1..=MAX_SIDE)?]),
        _ => Err(value.expected("a width and a height, such as [1280, 720]")),
    }
}

fn colour(value: &Value<'_>) -> Result<[f32; 4], Problem> {
    let wrong = || value.expected("a colour, such as \"#203040\" or [0.1, 0.2, 0.3]");
    let channels: Vec<f32> = match value.items() {
        Some(items) => {
            let channel = |item: &Value<'_>| Ok(item.number(0.0..=1.0)? as f32);
            items.iter().map(channel).collect::<Result<_, Problem>>()?
        }
        None => value.string().ok().and_then(hex_channels).ok_or_else(wrong)?,
    };
    match channels[..] {
        [r, g, b] => Ok([r, g, b, 1.0]),
        [r, g, b, a] => Ok([r, g, b, a]),
        _ => Err(wrong()),
    }
}

fn hex_channels(text: &str) -> Option<Vec<f32>> {
    let digits = text.strip_prefix('#')?.chars().map(|c| c.to_digit(16));
    let digits: Vec<u32> = digits.collect::<Option<_>>()?;
    match digits.len() {
        3 | 4 => Some(digits.iter().map(|&digit| digit as f32 / 15.0).collect()),
        6 | 8 => Some(digits.chunks(2).map(|d| (d[0] * 16 + d[1]) as f32 / 255.0).collect()),
        _ => None,
    }
}
