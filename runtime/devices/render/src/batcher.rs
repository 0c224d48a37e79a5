//! Turns runs of sprites into instances, in as few draw calls as their textures and shaders allow.

use std::ops::Range;

use caffeine_graphics::{Layer, RenderSnapshot, SpriteQuad};

use crate::RenderError;
use crate::atlas::{Place, Sheet};
use crate::pipelines::{PipelineId, ShadedQuad};
use crate::plan::Run;
use crate::rhi::{Buffer, BufferUsage, CommandBuffer, Device};

const QUAD_BYTES: usize = size_of::<SpriteQuad>();
const FIRST_BYTES: usize = 1024 * QUAD_BYTES;

/// Instances that one call draws.
pub(crate) struct Batch {
    /// `None` for plain sprites.
    pub(crate) shader: Option<PipelineId>,
    /// `None` while no sprite of it reads a texture.
    pub(crate) sheet: Option<Sheet>,
    pub(crate) instances: Range<u32>,
}

/// What the indices in the snapshots of a frame stand for, one layer after another.
#[derive(Clone, Copy)]
pub(crate) struct Materials<'a> {
    /// `None` for an image that is not on the GPU yet.
    pub(crate) places: &'a [Option<Place>],
    pub(crate) shaders: &'a [PipelineId],
}

impl Materials<'_> {
    /// The sheet that has all of a snapshot's images, if nothing can end a batch of its sprites.
    fn only_sheet(self, snapshot: &RenderSnapshot) -> Option<Option<Sheet>> {
        let mut sheets = self.places[..snapshot.images().len()].iter().map(|place| Some(place.as_ref()?.sheet));
        let first = sheets.clone().next().flatten();
        (snapshot.shaders().is_empty() && sheets.all(|sheet| sheet.is_some() && sheet == first)).then_some(first)
    }
}

pub(crate) struct Batcher {
    plain: Buffer,
    /// Apart from `plain`, whose instances so need no room for parameters.
    shaded: Buffer,
    lists: Lists,
}

#[derive(Default)]
struct Lists {
    batches: Vec<Batch>,
    /// For each run, its part of `batches`.
    runs: Vec<Range<usize>>,
    shaded: Vec<ShadedQuad>,
    plain: u32,
    fills: u32,
}

impl Batcher {
    pub(crate) fn new(device: &Device) -> Result<Self, RenderError> {
        let buffer = || device.create_buffer(FIRST_BYTES, BufferUsage::Vertex);
        Ok(Self { plain: buffer()?, shaded: buffer()?, lists: Lists::default() })
    }

    /// Fills the instance buffers for all the runs of a frame, and returns the bytes that it took.
    pub(crate) fn upload<'a>(
        &mut self,
        device: &Device,
        commands: &CommandBuffer,
        layers: impl Iterator<Item = Layer<'a>>,
        runs: &[Run],
        materials: Materials<'_>,
    ) -> Result<usize, RenderError> {
        let lists = &mut self.lists;
        lists.batches.clear();
        lists.runs.clear();
        lists.shaded.clear();
        (lists.plain, lists.fills) = (0, 0);

        let most = runs.iter().map(|run| usize::from(run.fill.is_some()) + run.ranks.len()).sum::<usize>() * QUAD_BYTES;
        reserve(device, &mut self.plain, most, BufferUsage::Vertex)?;
        commands.write_buffer_start(&mut self.plain, most, |bytes| {
            lists.add_frame(bytes.as_chunks_mut().0, layers, runs, materials);
            lists.plain as usize * QUAD_BYTES
        })?;

        let shaded: &[u8] = bytemuck::cast_slice(&lists.shaded);
        reserve(device, &mut self.shaded, shaded.len(), BufferUsage::Vertex)?;
        commands.write_buffer(&mut self.shaded, shaded.len(), |bytes| bytes.copy_from_slice(shaded))?;
        Ok(lists.plain as usize * QUAD_BYTES + shaded.len())
    }

    pub(crate) fn batches(&self, run: usize) -> &[Batch] {
        &self.lists.batches[self.lists.runs[run].clone()]
    }

    pub(crate) fn batch_count(&self) -> u32 {
        self.lists.batches.len() as u32
    }

    pub(crate) fn sprite_count(&self) -> u32 {
        self.lists.plain - self.lists.fills + self.lists.shaded.len() as u32
    }

    pub(crate) fn buffer(&self, batch: &Batch) -> &Buffer {
        if batch.shader.is_some() { &self.shaded } else { &self.plain }
    }
}

pub(crate) fn reserve(
    device: &Device,
    buffer: &mut Buffer,
    bytes: usize,
    usage: BufferUsage,
) -> Result<(), RenderError> {
    if bytes > buffer.size() {
        *buffer = device.create_buffer(bytes.next_power_of_two(), usage)?;
    }
    Ok(())
}

impl Lists {
    fn add_frame<'a>(
        &mut self,
        slots: &mut [[u8; QUAD_BYTES]],
        layers: impl Iterator<Item = Layer<'a>>,
        runs: &[Run],
        mut materials: Materials<'_>,
    ) {
        let mut runs = runs.iter().peekable();
        for (index, Layer { snapshot, .. }) in layers.enumerate() {
            while let Some(run) = runs.next_if(|run| run.layer == index) {
                self.add_run(slots, run, Some(snapshot), materials);
            }
            materials.places = &materials.places[snapshot.images().len()..];
            materials.shaders = &materials.shaders[snapshot.shaders().len()..];
        }
        // The cover of a frame without layers.
        runs.for_each(|run| self.add_run(slots, run, None, materials));
    }

    fn add_run(
        &mut self,
        slots: &mut [[u8; QUAD_BYTES]],
        run: &Run,
        snapshot: Option<&RenderSnapshot>,
        materials: Materials<'_>,
    ) {
        let first_batch = self.batches.len();
        let (mut plain, mut start, mut shader, mut sheet) = (self.plain, self.plain, None, None);
        if let Some(fill) = run.fill {
            slots[plain as usize] = bytemuck::cast(fill);
            (plain, self.fills) = (plain + 1, self.fills + 1);
        }
        if let Some((snapshot, only)) = snapshot.and_then(|snapshot| Some((snapshot, materials.only_sheet(snapshot)?)))
        {
            let quads = snapshot.sprites_in(run.ranks.clone()).map(|(quad, _)| quad);
            copy_quads(&mut slots[plain as usize..], quads, materials.places);
            (plain, sheet) = (plain + run.ranks.len() as u32, only);
        } else if let Some(snapshot) = snapshot {
            for (mut quad, effect) in snapshot.sprites_in(run.ranks.clone()) {
                let mut own_sheet = None;
                if let Some(image) = quad.image() {
                    let Some(place) = &materials.places[image] else { continue };
                    move_to(&mut quad, place);
                    own_sheet = Some(place.sheet);
                }
                let own_shader = effect.map(|effect| materials.shaders[effect.shader]);
                // A solid quad reads no texture, so it joins whichever batch it finds itself in.
                if own_shader != shader || own_sheet.is_some() && own_sheet != sheet {
                    if own_shader != shader || sheet.is_some() {
                        self.close(Batch { shader, sheet, instances: start..self.next(shader, plain) });
                        start = self.next(own_shader, plain);
                    }
                    (shader, sheet) = (own_shader, own_sheet);
                }
                match effect {
                    Some(effect) => self.shaded.push(ShadedQuad { quad, params: effect.params }),
                    None => {
                        slots[plain as usize] = bytemuck::cast(quad);
                        plain += 1;
                    }
                }
            }
        }
        self.close(Batch { shader, sheet, instances: start..self.next(shader, plain) });
        self.plain = plain;
        self.runs.push(first_batch..self.batches.len());
    }

    /// The next instance of the buffer that a batch with `shader` draws from.
    fn next(&self, shader: Option<PipelineId>, plain: u32) -> u32 {
        if shader.is_some() { self.shaded.len() as u32 } else { plain }
    }

    fn close(&mut self, batch: Batch) {
        if !batch.instances.is_empty() {
            self.batches.push(batch);
        }
    }
}

/// Apart from its caller, so that the loop has the registers to itself.
#[inline(never)]
fn copy_quads(slots: &mut [[u8; QUAD_BYTES]], quads: impl Iterator<Item = SpriteQuad>, places: &[Option<Place>]) {
    for (slot, mut quad) in slots.iter_mut().zip(quads) {
        if let Some(Some(place)) = quad.image().map(|image| &places[image]) {
            move_to(&mut quad, place);
        }
        *slot = bytemuck::cast(quad);
    }
}

/// From the coordinates and index of its image to those of the atlas.
#[inline]
fn move_to(quad: &mut SpriteQuad, place: &Place) {
    // Four sums in one. None carries into the next, since the image lies inside its page.
    let (source, corner): (u64, u64) = (bytemuck::cast(quad.source), bytemuck::cast([place.corner; 2]));
    quad.source = bytemuck::cast(source + corner);
    quad.material = place.layer << SpriteQuad::FLAG_BITS | quad.material & ((1 << SpriteQuad::FLAG_BITS) - 1);
}
