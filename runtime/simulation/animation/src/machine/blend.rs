//! Blend trees: clips at points on a line or a plane, mixed by where one or two parameters stand.

use glam::Vec2;
use serde::Deserialize;

use super::file::find;
use super::{Machine, Values};
use crate::Label;

pub(super) const MAX_BLENDS: usize = 64;
const MAX_POINTS: usize = 32;
/// Of a blend and all below it, with one that is named twice counted twice. It also bounds how deep they nest.
const MAX_POINTS_BELOW: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BlendFile {
    by: OneOrTwo<Label>,
    points: Vec<PointFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PointFile {
    at: OneOrTwo<f32>,
    clip: Option<Label>,
    blend: Option<Label>,
    speed: Option<f32>,
    #[serde(default)]
    offset: f32,
    sync: Option<bool>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "write one value for a blend along a line, or a list of two for one over a plane")]
enum OneOrTwo<T> {
    One(T),
    Two([T; 2]),
}

#[derive(Debug, PartialEq)]
pub(super) struct Blend {
    /// Parameters.
    x: usize,
    y: Option<usize>,
    points: Vec<Point>,
    /// The corners of the box around its points.
    span: [Vec2; 2],
    /// What working out its weights can take, in pairs of points.
    effort: usize,
}

#[derive(Debug, PartialEq)]
struct Point {
    at: Vec2,
    plays: Plays,
    speed: f32,
    offset: f32,
    sync: bool,
}

#[derive(Debug, PartialEq)]
enum Plays {
    Clip(Label),
    Blend(usize),
}

/// A clip's part in a blend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leaf<'a> {
    pub(crate) clip: &'a str,
    pub(crate) weight: f32,
    pub(crate) speed: f32,
    /// The share of a loop that it runs ahead.
    pub(crate) offset: f32,
    /// Whether it keeps to the blend's loop, and not to its own pace.
    pub(crate) sync: bool,
}

impl<'a> Leaf<'a> {
    pub(crate) fn whole(clip: &'a str) -> Self {
        Self { clip, weight: 1.0, speed: 1.0, offset: 0.0, sync: true }
    }
}

impl Blend {
    pub(super) fn clips(&self) -> impl Iterator<Item = &str> {
        self.points
            .iter()
            .filter_map(|point| if let Plays::Clip(clip) = &point.plays { Some(clip.as_str()) } else { None })
    }

    /// Johansen's gradient bands: a point's weight falls evenly towards each other point, and the least of those counts.
    /// It is 1 at the point and 0 at all others, never jumps, and on a line is plain interpolation.
    fn weights(&self, values: &Values) -> [f32; MAX_POINTS] {
        let at = Vec2::new(values.0[self.x], self.y.map_or(0.0, |y| values.0[y])).clamp(self.span[0], self.span[1]);
        let mut weights = [0.0; MAX_POINTS];
        for (point, weight) in self.points.iter().zip(&mut weights) {
            let towards = self.points.iter().map(|other| other.at - point.at).filter(|&way| way != Vec2::ZERO);
            let furthest = towards.map(|way| (at - point.at).dot(way) / way.length_squared()).fold(0.0, f32::max);
            *weight = (1.0 - furthest).max(0.0);
        }
        // The nearest point has at least a half, so the sum is never 0.
        let sum: f32 = weights.iter().sum();
        weights.map(|weight| weight / sum)
    }
}

impl Machine {
    /// Gives the clips of a blend that have any weight. Those add up to 1.
    pub(crate) fn leaves<'a>(&'a self, blend: usize, values: &Values, visit: &mut impl FnMut(Leaf<'a>)) {
        self.descend(blend, values, Leaf::whole(""), visit);
    }

    pub(crate) fn effort(&self, blend: usize) -> usize {
        self.blends[blend].effort
    }

    fn descend<'a>(&'a self, blend: usize, values: &Values, above: Leaf<'_>, visit: &mut impl FnMut(Leaf<'a>)) {
        let blend = &self.blends[blend];
        for (point, weight) in blend.points.iter().zip(blend.weights(values)).filter(|&(_, weight)| weight > 0.0) {
            let (weight, speed, offset) =
                (above.weight * weight, above.speed * point.speed, above.offset + point.offset);
            let leaf = Leaf { clip: "", weight, speed, offset, sync: above.sync && point.sync };
            match &point.plays {
                Plays::Clip(clip) => visit(Leaf { clip, ..leaf }),
                Plays::Blend(below) => self.descend(*below, values, leaf, visit),
            }
        }
    }
}

/// Turns names into indices, and refuses a blend that contains itself.
pub(super) fn link<P>(files: &[(Label, BlendFile)], parameters: &[(Label, P)]) -> Result<Vec<Blend>, String> {
    let within = |name: Label, cause: String| format!("in the blend `{name}`: {cause}");
    let linked = files.iter().map(|(name, file)| file.link(files, parameters).map_err(|cause| within(*name, cause)));
    let mut blends = linked.collect::<Result<Vec<_>, _>>()?;
    for (index, &(name, _)) in files.iter().enumerate() {
        let mut walk = Walk { blends: &blends, files, path: Vec::new(), points: 0, effort: 0 };
        walk.enter(index).map_err(|cause| within(name, cause))?;
        blends[index].effort = walk.effort;
    }
    Ok(blends)
}

impl BlendFile {
    fn link<P>(&self, files: &[(Label, Self)], parameters: &[(Label, P)]) -> Result<Blend, String> {
        let (x, y) = match self.by {
            OneOrTwo::One(x) => (x, None),
            OneOrTwo::Two([x, y]) => (x, Some(y)),
        };
        if !(1..=MAX_POINTS).contains(&self.points.len()) {
            return Err(format!("a blend has from 1 to {MAX_POINTS} points"));
        }
        let mut points: Vec<Point> = Vec::new();
        for (index, file) in self.points.iter().enumerate() {
            let point = file.link(y.is_some(), files).map_err(|cause| format!("point {index} {cause}"))?;
            if let Some(twin) = points.iter().position(|other| other.at.distance(point.at) < 1e-6) {
                return Err(format!("points {twin} and {index} are at the same place"));
            }
            points.push(point);
        }
        let corner = |pick: fn(Vec2, Vec2) -> Vec2| points.iter().map(|point| point.at).fold(points[0].at, pick);
        Ok(Blend {
            x: find(parameters, "parameter", x)?,
            y: y.map(|y| find(parameters, "parameter", y)).transpose()?,
            span: [corner(Vec2::min), corner(Vec2::max)],
            points,
            effort: 0,
        })
    }
}

impl PointFile {
    fn link(&self, is_plane: bool, files: &[(Label, BlendFile)]) -> Result<Point, String> {
        let at = match (self.at, is_plane) {
            (OneOrTwo::One(x), false) => Vec2::new(x, 0.0),
            (OneOrTwo::Two(at), true) => at.into(),
            _ => return Err("needs one number in `at` for each parameter in `by`".into()),
        };
        let plays = match (self.clip, self.blend) {
            (Some(clip), None) => Plays::Clip(clip),
            (None, Some(blend)) => {
                Plays::Blend(find(files, "blend", blend).map_err(|cause| format!("is lost: {cause}"))?)
            }
            _ => return Err("needs either `clip` or `blend`".into()),
        };
        let speed = self.speed.unwrap_or(1.0);
        if at.abs().max_element() > 1e9 || !(1e-3..=1e3).contains(&speed) || self.offset.abs() > 1.0 {
            return Err("needs an `at` within ±1e9, a `speed` from 0.001 to 1000 and an `offset` within ±1".into());
        }
        Ok(Point { at, plays, speed, offset: self.offset, sync: self.sync.unwrap_or(true) })
    }
}

/// Through a blend and all below it.
struct Walk<'a> {
    blends: &'a [Blend],
    files: &'a [(Label, BlendFile)],
    path: Vec<usize>,
    points: usize,
    effort: usize,
}

impl Walk<'_> {
    fn enter(&mut self, blend: usize) -> Result<(), String> {
        if let Some(start) = self.path.iter().position(|&above| above == blend) {
            let cycle = self.path[start..].iter().chain([&blend]).map(|&index| format!("`{}`", self.files[index].0));
            return Err(format!("a blend cannot contain itself: {}", Vec::from_iter(cycle).join(" → ")));
        }
        let points = &self.blends[blend].points;
        (self.points, self.effort) = (self.points + points.len(), self.effort + points.len().pow(2));
        if self.points > MAX_POINTS_BELOW {
            return Err(format!("it has over {MAX_POINTS_BELOW} points, with those of the blends in it"));
        }
        self.path.push(blend);
        for point in points {
            if let Plays::Blend(below) = point.plays {
                self.enter(below)?;
            }
        }
        self.path.pop();
        Ok(())
    }
}
