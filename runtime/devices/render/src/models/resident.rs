//! One model on the GPU, and its way there.

use std::ops::Range;
use std::sync::{Arc, Weak};

use bytemuck::Pod;
use caffeine_graphics::model::{Model, MorphDelta, Primitive, Vertex};
use glam::{UVec2, uvec2};
use rustc_hash::FxHashMap;

use super::uniforms::Span;
use crate::RenderError;
use crate::rhi::{Buffer, BufferUsage, CommandBuffer, Device, Format, Region, Texture, TextureDesc, TextureKind};

/// The most that is sent in one go, so that a large model can be spread over frames.
const PIECE_BYTES: usize = 4 << 20;
/// For each of `Material::textures`, whether it holds colours and not data.
pub(super) const IS_SRGB: [bool; 5] = [true, false, false, false, true];

/// An image, and whether it is read as sRGB.
type ImageUse = (u32, bool);

/// What is still to be sent.
enum Piece {
    /// Bytes of the buffer, in which those of all primitives follow one another.
    Vertices(Range<usize>),
    Indices(Range<usize>),
    Deltas(Range<usize>),
    Rows(ImageUse, Range<u32>),
}

pub(super) struct Resident {
    /// It also keeps the model's address from being used by another.
    pub(super) model: Weak<Model>,
    pub(super) vertices: Buffer,
    pub(super) indices: Buffer,
    pub(super) deltas: Buffer,
    pub(super) textures: FxHashMap<ImageUse, Texture>,
    /// For each primitive of each mesh, with its indices.
    pub(super) spans: Vec<Vec<(Span, Range<u32>)>>,
    /// The next is the last.
    missing: Vec<Piece>,
}

impl Resident {
    /// Makes room for it, and sends nothing yet.
    pub(super) fn new(device: &Device, model: &Arc<Model>) -> Result<Self, RenderError> {
        let (mut vertices, mut indices, mut deltas) = (0, 0, 0);
        let mut place = |primitive: &Primitive, targets: u32| {
            let span = Span {
                first_vertex: vertices,
                vertices: primitive.vertices.len() as u32,
                first_delta: deltas,
                targets,
            };
            let own = indices..indices + primitive.indices.len() as u32;
            (vertices, indices, deltas) = (vertices + span.vertices, own.end, deltas + primitive.deltas.len() as u32);
            (span, own)
        };
        let meshes = model.meshes().iter();
        let spans = meshes
            .map(|mesh| mesh.primitives.iter().map(|it| place(it, mesh.targets.len() as u32)).collect())
            .collect();

        let mut missing = Vec::new();
        let mut buffer = |bytes: usize, usage, piece: fn(Range<usize>) -> Piece| {
            missing.extend((0..bytes).step_by(PIECE_BYTES).map(|start| piece(start..bytes.min(start + PIECE_BYTES))));
            device.create_fixed_buffer(bytes.max(4), usage)
        };
        let mut resident = Self {
            model: Arc::downgrade(model),
            vertices: buffer(vertices as usize * size_of::<Vertex>(), BufferUsage::Vertex, Piece::Vertices)?,
            indices: buffer(indices as usize * size_of::<u32>(), BufferUsage::Index, Piece::Indices)?,
            deltas: buffer(deltas as usize * size_of::<MorphDelta>(), BufferUsage::Storage, Piece::Deltas)?,
            textures: FxHashMap::default(),
            spans,
            missing,
        };
        let uses = model.materials().iter().flat_map(|material| material.textures().into_iter().zip(IS_SRGB));
        for (used, is_srgb) in uses.filter_map(|(used, is_srgb)| Some((used?, is_srgb))) {
            resident.add_texture(device, (used.image, is_srgb), model.images()[used.image as usize].size())?;
        }
        Ok(resident)
    }

    fn add_texture(&mut self, device: &Device, image: ImageUse, size: UVec2) -> Result<(), RenderError> {
        if self.textures.contains_key(&image) {
            return Ok(());
        }
        let format = if image.1 { Format::SRGBA8 } else { Format::RGBA8 };
        self.textures
            .insert(image, device.create_in_format(TextureDesc { size, kind: TextureKind::Mipmapped }, format)?);
        let rows = PIECE_BYTES as u32 / (4 * size.x);
        let tops = (0..size.y).step_by(rows as usize);
        self.missing.extend(tops.map(|top| Piece::Rows(image, top..size.y.min(top + rows))));
        Ok(())
    }

    pub(super) fn is_complete(&self) -> bool {
        self.missing.is_empty()
    }

    /// Sends a piece, if one is missing, and tells its bytes.
    pub(super) fn send_next(&mut self, commands: &CommandBuffer, model: &Model) -> Result<usize, RenderError> {
        match self.missing.pop() {
            Some(Piece::Vertices(bytes)) => send(commands, &self.vertices, bytes, model, |it| &it.vertices),
            Some(Piece::Indices(bytes)) => send(commands, &self.indices, bytes, model, |it| &it.indices),
            Some(Piece::Deltas(bytes)) => send(commands, &self.deltas, bytes, model, |it| &it.deltas),
            Some(Piece::Rows(image, rows)) => {
                let (texture, image) = (&self.textures[&image], &model.images()[image.0 as usize]);
                let width = image.size().x;
                let pixels = image.pixels()[(rows.start * width) as usize..(rows.end * width) as usize].as_flattened();
                let region = Region { layer: 0, corner: uvec2(0, rows.start), size: uvec2(width, rows.len() as u32) };
                commands.write_texture(texture, region, |memory| memory.copy_from_slice(pixels))?;
                // The top rows are the last to be sent.
                if rows.start == 0 {
                    commands.make_mipmaps(texture);
                }
                Ok(pixels.len())
            }
            None => Ok(0),
        }
    }
}

/// Sends a part of what one list of all the model's primitives comes to.
fn send<T: Pod>(
    commands: &CommandBuffer,
    buffer: &Buffer,
    part: Range<usize>,
    model: &Model,
    list: fn(&Primitive) -> &Vec<T>,
) -> Result<usize, RenderError> {
    let mut skip = part.start;
    commands.write_buffer_part(buffer, part.clone(), |mut memory| {
        for primitive in model.meshes().iter().flat_map(|mesh| &mesh.primitives) {
            let bytes: &[u8] = bytemuck::cast_slice(list(primitive));
            let wanted = &bytes[skip.min(bytes.len())..];
            let (filled, rest) = memory.split_at_mut(wanted.len().min(memory.len()));
            filled.copy_from_slice(&wanted[..filled.len()]);
            (skip, memory) = (skip.saturating_sub(bytes.len()), rest);
        }
    })?;
    Ok(part.len())
}
