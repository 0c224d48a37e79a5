//! The targets and buffers of one layer's models.

use caffeine_graphics::scenery::Scenery;
use glam::UVec2;

use crate::RenderError;
use crate::batcher::reserve;
use crate::rhi::{Buffer, BufferUsage, CommandBuffer, Device, Format, Texture, TextureDesc, TextureKind};

const FIRST_BYTES: usize = 64 << 10;

pub(super) struct Stage {
    /// The finished picture.
    pub(super) picture: Texture,
    /// What is drawn on, if that has more than one sample.
    pub(super) multisampled: Option<Texture>,
    pub(super) depth: Texture,
    pub(super) samples: u32,
    pub(super) rows: Buffer,
    pub(super) instances: Buffer,
}

impl Stage {
    pub(super) fn new(device: &Device, size: UVec2, samples: u32) -> Result<Self, RenderError> {
        let texture = |kind, format| device.create_in_format(TextureDesc { size, kind }, format);
        Ok(Self {
            picture: texture(TextureKind::RenderTarget, Format::SRGBA8)?,
            multisampled: (samples > 1)
                .then(|| texture(TextureKind::Attachment(samples), Format::SRGBA8))
                .transpose()?,
            depth: texture(TextureKind::Depth(samples), device.depth_format())?,
            samples,
            rows: device.create_buffer(FIRST_BYTES, BufferUsage::Storage)?,
            instances: device.create_buffer(FIRST_BYTES, BufferUsage::Vertex)?,
        })
    }

    /// Returns the bytes that it took.
    pub(super) fn upload(
        &mut self,
        device: &Device,
        commands: &CommandBuffer,
        scenery: &Scenery,
    ) -> Result<usize, RenderError> {
        let row_bytes = scenery.rows().map(size_of_val).sum();
        reserve(device, &mut self.rows, row_bytes, BufferUsage::Storage)?;
        commands.write_buffer(&mut self.rows, row_bytes, |mut memory| {
            for rows in scenery.rows() {
                let (filled, rest) = memory.split_at_mut(size_of_val(rows));
                filled.copy_from_slice(bytemuck::cast_slice(rows));
                memory = rest;
            }
        })?;
        let instances: &[u8] = bytemuck::cast_slice(scenery.instances());
        reserve(device, &mut self.instances, instances.len(), BufferUsage::Vertex)?;
        commands.write_buffer(&mut self.instances, instances.len(), |memory| memory.copy_from_slice(instances))?;
        Ok(row_bytes + instances.len())
    }
}
