use std::ffi::CString;

use caffeine_schema::{Asset, Component, Resource};
use glam::Vec4;

/// Has a shader colour the entity's `Sprite`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct SpriteShader {
    /// A `.wgsl` file that defines `fn sprite`. With none the sprite is drawn as usual.
    pub shader: Asset,
    /// Eight numbers for the shader, which reads them as `params`. They may differ from sprite to sprite at no cost.
    pub params: [Vec4; 2],
}

/// Has a shader redraw the whole screen: this scene, and the scenes that show below it.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct ScreenShader {
    /// A `.wgsl` file that defines `fn screen`, or none.
    pub shader: Asset,
    /// The highest sprite layer of this scene that the shader changes. Higher ones are drawn afterwards, untouched:
    /// with -1, a pause menu on layer 0 stays sharp over the game that it blurs.
    pub max_layer: i32,
    /// Eight numbers for the shader, which reads them as `params`.
    pub params: [Vec4; 2],
}

impl Default for ScreenShader {
    fn default() -> Self {
        Self { shader: Asset::NONE, max_layer: i32::MAX, params: [Vec4::ZERO; 2] }
    }
}

/// What a shader colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShaderKind {
    /// For a [`SpriteShader`].
    Sprite,
    /// For a [`ScreenShader`].
    Screen,
}

/// A game's fragment shader, checked and translated. The renderer's loader makes it.
#[derive(Debug)]
pub struct Shader {
    /// Its name in errors.
    pub file: String,
    /// What it colours.
    pub kind: ShaderKind,
    /// For Vulkan.
    pub spirv: ShaderCode,
    /// For Metal.
    pub msl: ShaderCode,
}

/// One stage of a pipeline, in the language of a driver.
#[derive(Debug)]
pub struct ShaderCode {
    /// What the driver compiles.
    pub bytes: Vec<u8>,
    /// The function in it to start from.
    pub entry_point: CString,
    /// How many texture slots it reads.
    pub textures: u32,
    /// How many uniform slots it reads.
    pub uniforms: u32,
    /// How many storage buffers it reads.
    pub buffers: u32,
}
