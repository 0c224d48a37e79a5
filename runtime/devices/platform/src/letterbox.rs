use glam::{UVec2, Vec2};

/// Where the logical screen lies in a window: as large as fits, in the middle, on whole pixels.
///
/// Drawing and the mouse both go through it, so they agree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letterbox {
    corner: Vec2,
    /// Window pixels per logical pixel.
    scale: Vec2,
}

impl Letterbox {
    /// Fits a logical screen of size `screen` into `pixels`. A screen with no proper size fills them.
    pub fn new(screen: Vec2, pixels: UVec2) -> Self {
        let pixels = pixels.max(UVec2::ONE).as_vec2();
        let screen = if screen.is_finite() && screen.min_element() >= 1e-3 { screen } else { pixels };
        let size = (screen * (pixels / screen).min_element()).round().clamp(Vec2::ONE, pixels);
        Self { corner: ((pixels - size) / 2.0).floor(), scale: size / screen }
    }

    /// The window pixel of a point on the logical screen.
    pub fn to_pixels(self, point: Vec2) -> Vec2 {
        self.corner + point * self.scale
    }

    /// The point on the logical screen of a window pixel. It lies outside the screen for a pixel in the bars.
    pub fn to_screen(self, pixel: Vec2) -> Vec2 {
        (pixel - self.corner) / self.scale
    }

    /// Window pixels per logical pixel.
    pub fn scale(self) -> Vec2 {
        self.scale
    }
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};

    use super::*;

    #[test]
    fn bars_go_on_the_longer_axis() {
        let screen = vec2(320.0, 180.0);
        assert_eq!(Letterbox::new(screen, uvec2(640, 480)).to_pixels(Vec2::ZERO), vec2(0.0, 60.0));
        assert_eq!(Letterbox::new(screen, uvec2(1000, 360)).to_pixels(screen), vec2(820.0, 360.0));
    }

    #[test]
    fn any_screen_fits_any_window() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let screen = uvec2(random.u32(1..4000), random.u32(1..4000)).as_vec2();
            let pixels = uvec2(random.u32(1..4000), random.u32(1..4000));
            let letterbox = Letterbox::new(screen, pixels);
            let before = letterbox.to_pixels(Vec2::ZERO);
            let after = pixels.as_vec2() - letterbox.to_pixels(screen).round();
            assert!(before.min_element() == 0.0 && after.min_element() == 0.0, "{screen} in {pixels}");
            assert!(before.abs_diff_eq(after, 1.0), "{screen} in {pixels}");
            assert!(letterbox.to_screen(letterbox.to_pixels(screen / 4.0)).abs_diff_eq(screen / 4.0, 0.5));
        }
    }

    #[test]
    fn sizes_that_make_no_sense_stay_finite() {
        for screen in [Vec2::ZERO, Vec2::NAN, Vec2::INFINITY, Vec2::NEG_ONE] {
            assert_eq!(Letterbox::new(screen, UVec2::ZERO).to_screen(Vec2::ONE), Vec2::ONE);
        }
    }
}
