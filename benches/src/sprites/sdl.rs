//! SDL's 2D renderer, off screen, on its GPU back end. SDL's video must be running on this thread.

use super::{Mover, SCREEN, SHEET, SIDE, timed};
use anyhow::{Result, ensure};
use caffeine::glam::{Vec2, vec2};
use caffeine::{Color, Image, Rect};
use sdl3::sys::everything::*;
use std::ptr::{null, null_mut};
use std::time::Duration;

pub(super) enum Idiom {
    /// `SDL_RenderTexture` for each, which SDL joins into one draw call.
    EachSprite,
    /// One `SDL_RenderGeometryRaw`. Colours, texture coordinates and indices are made once, and only places each frame.
    OneMesh,
}

pub(super) struct Sdl<'a> {
    idiom: Idiom,
    /// Lives until the drop, and owns the texture.
    renderer: *mut SDL_Renderer,
    sheet: *mut SDL_Texture,
    movers: &'a [Mover],
    tick: u32,
    before: Vec<Vec2>,
    now: Vec<Vec2>,
    corners: Vec<[Vec2; 4]>,
    colours: Vec<[SDL_FColor; 4]>,
    sources: Vec<[Vec2; 4]>,
    indices: Vec<[u32; 6]>,
}

fn check(is_done: bool) -> Result<()> {
    ensure!(is_done, "SDL: {}", sdl3::get_error());
    Ok(())
}

fn square(corner: Vec2) -> [Vec2; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|step| corner + step * SIDE)
}

/// On the screen, half way between two places in the world.
fn top_left(before: Vec2, now: Vec2) -> Vec2 {
    (before + now) * vec2(0.5, -0.5) + (SCREEN.as_vec2() - SIDE) / 2.0
}

impl<'a> Sdl<'a> {
    pub(super) fn new(idiom: Idiom, sheet: &Image, movers: &'a [Mover]) -> Result<Self> {
        // SAFETY: it takes null for both.
        let renderer = unsafe { SDL_CreateGPURenderer(null_mut(), null_mut()) };
        check(!renderer.is_null())?;
        let colour = |&Mover { tint: Color { r, g, b, a }, .. }| [SDL_FColor { r, g, b, a }; 4];
        let source = |mover: &Mover| square(vec2(mover.source.x, mover.source.y)).map(|texel| texel / SHEET as f32);
        let mut sdl = Self {
            idiom,
            renderer,
            sheet: null_mut(),
            movers,
            tick: 0,
            before: Vec::new(),
            now: movers.iter().map(|mover| mover.at(0)).collect(),
            corners: vec![Default::default(); movers.len()],
            colours: movers.iter().map(colour).collect(),
            sources: movers.iter().map(source).collect(),
            indices: (0..movers.len() as u32)
                .map(|index| [0, 1, 2, 0, 2, 3].map(|corner| 4 * index + corner))
                .collect(),
        };
        let ([width, height], side) = (SCREEN.as_ivec2().to_array(), SHEET as i32);
        assert_eq!(sheet.size().to_array(), [SHEET; 2]);
        // SAFETY: the renderer lives, each texture is checked before its use, and the pixels are as many as it has.
        unsafe {
            let target = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, width, height);
            sdl.sheet = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, side, side);
            check(!target.is_null() && !sdl.sheet.is_null())?;
            check(SDL_UpdateTexture(sdl.sheet, null(), sheet.pixels().as_ptr().cast(), 4 * side))?;
            check(SDL_SetRenderTarget(renderer, target) && SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255))?;
            // Left to itself, it looks at every texture coordinate to choose.
            check(SDL_SetRenderTextureAddressMode(renderer, SDL_TEXTURE_ADDRESS_CLAMP, SDL_TEXTURE_ADDRESS_CLAMP))?;
        }
        Ok(sdl)
    }

    pub(super) fn frame(&mut self) -> Result<Duration> {
        std::mem::swap(&mut self.before, &mut self.now);
        self.tick += 1;
        self.now.clear();
        self.now.extend(self.movers.iter().map(|mover| mover.at(self.tick)));
        let took = timed(|| {
            // SAFETY: the renderer lives.
            check(unsafe { SDL_RenderClear(self.renderer) })?;
            match self.idiom {
                Idiom::EachSprite => self.draw_each()?,
                Idiom::OneMesh => self.draw_mesh()?,
            }
            // SAFETY: as above.
            check(unsafe { SDL_RenderPresent(self.renderer) })
        })?;
        // SAFETY: the renderer lives, and so its device.
        check(unsafe { SDL_WaitForGPUIdle(SDL_GetGPURendererDevice(self.renderer)) })?;
        Ok(took)
    }

    fn draw_each(&self) -> Result<()> {
        for ((mover, &before), &now) in self.movers.iter().zip(&self.before).zip(&self.now) {
            let (Rect { x, y, width: w, height: h }, Color { r, g, b, .. }) = (mover.source, mover.tint);
            let corner = top_left(before, now);
            let (from, to) = (SDL_FRect { x, y, w, h }, SDL_FRect { x: corner.x, y: corner.y, w, h });
            // SAFETY: the renderer and its texture live.
            check(unsafe {
                SDL_SetTextureColorModFloat(self.sheet, r, g, b)
                    && SDL_RenderTexture(self.renderer, self.sheet, &from, &to)
            })?;
        }
        Ok(())
    }

    fn draw_mesh(&mut self) -> Result<()> {
        for ((corners, &before), &now) in self.corners.iter_mut().zip(&self.before).zip(&self.now) {
            *corners = square(top_left(before, now));
        }
        let (count, pair, colour) =
            (self.movers.len() as i32, size_of::<Vec2>() as i32, size_of::<SDL_FColor>() as i32);
        // SAFETY: the renderer and its texture live. Each list has four vertices or six indices for each mover.
        check(unsafe {
            SDL_RenderGeometryRaw(
                self.renderer,
                self.sheet,
                self.corners.as_ptr().cast(),
                pair,
                self.colours.as_ptr().cast(),
                colour,
                self.sources.as_ptr().cast(),
                pair,
                4 * count,
                self.indices.as_ptr().cast(),
                6 * count,
                size_of::<u32>() as i32,
            )
        })
    }

    /// The last frame.
    pub(super) fn picture(&self) -> Result<Image> {
        let ([width, height], mut pixels) =
            (SCREEN.as_ivec2().to_array(), vec![0; SCREEN.element_product() as usize * 4]);
        // SAFETY: the renderer lives. The surface is checked, has the size of the target as `pixels` has, and is ours.
        unsafe {
            let surface = SDL_RenderReadPixels(self.renderer, null());
            check(!surface.is_null())?;
            let (SDL_Surface { format, pixels: from, pitch, .. }, to) = (&*surface, pixels.as_mut_ptr().cast());
            let is_copied =
                SDL_ConvertPixels(width, height, *format, *from, *pitch, SDL_PIXELFORMAT_RGBA32, to, 4 * width);
            SDL_DestroySurface(surface);
            check(is_copied)?;
        }
        Ok(Image::new(SCREEN, pixels)?)
    }
}

impl Drop for Sdl<'_> {
    fn drop(&mut self) {
        // SAFETY: it lives, and is not used again.
        unsafe { SDL_DestroyRenderer(self.renderer) }
    }
}
