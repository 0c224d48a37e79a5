use caffeine_schema::{Asset, Color, Component};

/// Shows a 3D model at the entity's `Transform3D`.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Model3D {
    /// A `.glb` or `.gltf` file, or a `.caf` that was baked from one.
    pub model: Asset,
    /// Multiplies the base colour of its materials. An alpha below 1 makes it see-through.
    pub tint: Color,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether it keeps the light from what is behind it.
    pub casts_shadow: bool,
}

impl Default for Model3D {
    fn default() -> Self {
        Self { model: Asset::NONE, tint: Color::WHITE, visible: true, casts_shadow: true }
    }
}
