//! Geometry. A box and a circle are both a box with rounded corners, and so is the sum of any two of them, which turns
//! every question about a pair into one about a point.

use glam::Vec2;

/// Boxes that overlap by less than this, in pixels, pass one another's corners.
pub(crate) const SKIN: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shape {
    pub(crate) center: Vec2,
    /// Zero for a circle.
    pub(crate) half: Vec2,
    /// Zero for a box.
    pub(crate) radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
}

/// How one shape stands to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gap {
    /// From the other to this one.
    pub(crate) normal: Vec2,
    /// Below zero where they overlap.
    pub(crate) separation: f32,
}

impl Gap {
    #[inline]
    pub(crate) fn is_on_face(self) -> bool {
        self.normal.x == 0.0 || self.normal.y == 0.0
    }
}

impl Bounds {
    #[inline]
    pub(crate) fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[inline]
    pub(crate) fn swept(self, path: Vec2) -> Self {
        Self { min: self.min + path.min(Vec2::ZERO), max: self.max + path.max(Vec2::ZERO) }
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    #[inline]
    pub(crate) fn contains(self, point: Vec2) -> bool {
        self.overlaps(Self { min: point, max: point })
    }
}

impl Shape {
    #[inline]
    pub(crate) fn point(center: Vec2) -> Self {
        Self { center, ..Self::default() }
    }

    #[inline]
    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self { center: self.center + by, ..self }
    }

    #[inline]
    pub(crate) fn extent(self) -> Vec2 {
        self.half + self.radius
    }

    #[inline]
    pub(crate) fn bounds(self) -> Bounds {
        Bounds { min: self.center - self.extent(), max: self.center + self.extent() }
    }

    /// The places of this one's centre, seen from the other's, at which the two touch.
    #[inline]
    fn against(self, other: Self) -> Self {
        Self { center: self.center - other.center, half: self.half + other.half, radius: self.radius + other.radius }
    }

    #[inline]
    pub(crate) fn gap(self, other: Self) -> Gap {
        let sum = self.against(other);
        let outside = sum.center.abs() - sum.half;
        if outside.min_element() > 1e-9 {
            let distance = outside.length();
            return Gap { normal: (outside / distance).copysign(sum.center), separation: distance - sum.radius };
        }
        self.gap_along(other, usize::from(outside.y >= outside.x))
    }

    /// As if both were boxes, and only this axis could part them.
    #[inline]
    pub(crate) fn gap_along(self, other: Self, axis: usize) -> Gap {
        let (sum, mut normal) = (self.against(other), Vec2::ZERO);
        normal[axis] = if sum.center[axis] < 0.0 { -1.0 } else { 1.0 };
        Gap { normal, separation: sum.center[axis].abs() - sum.half[axis] - sum.radius }
    }

    /// Whether two boxes are corner to corner, where neither has a face in the other's way.
    #[inline]
    pub(crate) fn is_past_corner(self, other: Self) -> bool {
        let sum = self.against(other);
        sum.radius == 0.0 && (sum.center.abs() - sum.half).min_element() > -SKIN
    }

    /// The share of `path` after which this meets the other, and the normal there. Nothing if they overlap already.
    /// They meet only once they overlap by `skin`.
    pub(crate) fn sweep(self, path: Vec2, other: Self, skin: f32) -> Option<(f32, Vec2)> {
        let Self { center: from, half, radius } = self.against(other);
        let radius = (radius - skin).max(radius / 2.0);
        let outer = if radius == 0.0 { (half - skin).max(Vec2::ZERO) } else { half + radius };
        let (mut enters, mut leaves, mut normal) = (f32::NEG_INFINITY, 1.0_f32, Vec2::ZERO);
        for axis in 0..2 {
            if path[axis] == 0.0 {
                // A ray along the seam of two boxes meets one, and a ray along the top of a floor none.
                let is_ray_on_edge = self.extent() == Vec2::ZERO && from[axis] == -outer[axis];
                if from[axis].abs() >= outer[axis] && !is_ray_on_edge {
                    return None;
                }
                continue;
            }
            let near = -outer[axis].copysign(path[axis]);
            let time = (near - from[axis]) / path[axis];
            if time >= enters {
                (enters, normal) = (time, Vec2::ZERO);
                normal[axis] = -path[axis].signum();
            }
            leaves = leaves.min((-near - from[axis]) / path[axis]);
        }
        if enters.max(0.0) > leaves {
            return None;
        }
        let at = from + path * enters.max(0.0);
        if radius > 0.0 && at.abs().cmpge(half).all() {
            return sweep_circle(from - half.copysign(at), path, radius);
        }
        (enters >= 0.0).then_some((enters, normal))
    }

    /// Where two shapes touch, given the normal from the other to this one.
    pub(crate) fn contact_point(self, other: Self, normal: Vec2) -> Vec2 {
        match (self.radius > 0.0, other.radius > 0.0) {
            (true, _) => self.center - normal * self.radius,
            (_, true) => other.center + normal * other.radius,
            _ => {
                let (a, b) = (self.bounds(), other.bounds());
                a.min.max(b.min).midpoint(a.max.min(b.max))
            }
        }
    }
}

/// By the point of closest approach, which unlike the discriminant keeps its digits on a long path.
fn sweep_circle(from: Vec2, path: Vec2, radius: f32) -> Option<(f32, Vec2)> {
    let length = path.length();
    let direction = path.try_normalize()?;
    let along = -from.dot(direction);
    let closest = from + direction * along;
    let inside = (radius * radius - closest.length_squared()).sqrt();
    let distance = along - inside;
    // A miss gives a NaN, which fails this too.
    (0.0..=length)
        .contains(&distance)
        .then(|| (distance / length, (closest - direction * inside).normalize_or(-direction)))
}
