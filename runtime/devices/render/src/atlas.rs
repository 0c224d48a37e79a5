//! Keeps images on the GPU for as long as they exist, packed so that one binding reaches nearly all of them.

use std::sync::{Arc, Weak};

use caffeine_graphics::Image;
use etagere::{AllocId, AtlasAllocator, size2};
use glam::UVec2;
use rustc_hash::FxHashMap;

use crate::RenderError;
use crate::rhi::{CommandBuffer, Device, Region, Texture, TextureDesc, TextureKind};

const PAGE_SIDE: u32 = 2048;
/// A gigabyte. Past it, every image gets a texture of its own.
const MAX_PAGES: usize = 64;

/// Names a texture to bind: the pages, or the address of an image that is on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sheet(usize);

impl Sheet {
    pub(crate) const PAGES: Self = Self(0);
}

/// Where an image is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) sheet: Sheet,
    pub(crate) layer: u32,
    pub(crate) corner: [u16; 2],
}

enum Home {
    Page(AllocId),
    Own(Texture),
}

struct Resident {
    /// Tells when the image is gone, and until then keeps its address from being used by another.
    image: Weak<Image>,
    place: Place,
    home: Home,
}

/// The pages are layers of one array texture: as separate textures, sprites that alternate between two pages
/// would cost a draw call each.
pub(crate) struct Atlas {
    layers: Texture,
    pages: Vec<AtlasAllocator>,
    /// By the image's address.
    residents: FxHashMap<usize, Resident>,
}

impl Atlas {
    pub(crate) fn new(device: &Device) -> Result<Self, RenderError> {
        Ok(Self {
            layers: array(device, UVec2::splat(PAGE_SIDE), 1)?,
            pages: Vec::new(),
            residents: FxHashMap::default(),
        })
    }

    pub(crate) fn page_count(&self) -> u32 {
        self.pages.len() as u32
    }

    pub(crate) fn texture(&self, sheet: Sheet) -> &Texture {
        match self.residents.get(&sheet.0) {
            Some(Resident { home: Home::Own(texture), .. }) => texture,
            _ => &self.layers,
        }
    }

    /// Frees the space of images that are gone, uploads the new ones among `images`, and lists the place of each.
    /// Returns the bytes uploaded.
    pub(crate) fn update(
        &mut self,
        device: &Device,
        commands: &CommandBuffer,
        images: &[Arc<Image>],
        places: &mut Vec<Place>,
    ) -> Result<usize, RenderError> {
        for (_, gone) in self.residents.extract_if(|_, resident| resident.image.strong_count() == 0) {
            if let Home::Page(id) = gone.home {
                self.pages[gone.place.layer as usize].deallocate(id);
            }
        }
        let mut uploaded = 0;
        places.clear();
        for image in images {
            places.push(match self.residents.get(&address(image)) {
                Some(resident) => resident.place,
                None => {
                    uploaded += size_of_val(image.pixels());
                    self.admit(device, commands, image)?
                }
            });
        }
        Ok(uploaded)
    }

    fn admit(&mut self, device: &Device, commands: &CommandBuffer, image: &Arc<Image>) -> Result<Place, RenderError> {
        let size = image.size();
        let (place, home) = match self.allocate(device, commands, size)? {
            Some((place, id)) => (place, Home::Page(id)),
            None => {
                (Place { sheet: Sheet(address(image)), layer: 0, corner: [0, 0] }, Home::Own(array(device, size, 1)?))
            }
        };
        let texture = if let Home::Own(texture) = &home { texture } else { &self.layers };
        let region = Region { layer: place.layer, corner: UVec2::from(place.corner.map(u32::from)), size };
        commands.write_texture(texture, region, |bytes| premultiply(image.pixels(), bytes.as_chunks_mut().0))?;
        self.residents.insert(address(image), Resident { image: Arc::downgrade(image), place, home });
        Ok(place)
    }

    /// `None` for an image that should be on its own.
    fn allocate(
        &mut self,
        device: &Device,
        commands: &CommandBuffer,
        size: UVec2,
    ) -> Result<Option<(Place, AllocId)>, RenderError> {
        if size.max_element() > PAGE_SIDE || size.element_product() > PAGE_SIDE * PAGE_SIDE / 2 {
            return Ok(None);
        }
        for page in 0..MAX_PAGES {
            if page == self.pages.len() {
                self.add_page(device, commands)?;
            }
            if let Some(found) = self.pages[page].allocate(size2(size.x as i32, size.y as i32)) {
                let corner = [found.rectangle.min.x as u16, found.rectangle.min.y as u16];
                return Ok(Some((Place { sheet: Sheet::PAGES, layer: page as u32, corner }, found.id)));
            }
        }
        Ok(None)
    }

    fn add_page(&mut self, device: &Device, commands: &CommandBuffer) -> Result<(), RenderError> {
        let used = self.page_count();
        if used == self.layers.layers() {
            let grown = array(device, self.layers.size(), used * 2)?;
            for layer in 0..used {
                commands.copy_texture(&self.layers, &grown, grown.layer(layer))?;
            }
            self.layers = grown;
        }
        self.pages.push(AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)));
        Ok(())
    }
}

fn address(image: &Arc<Image>) -> usize {
    Arc::as_ptr(image).addr()
}

fn array(device: &Device, size: UVec2, layers: u32) -> Result<Texture, RenderError> {
    device.create_texture(TextureDesc { size, kind: TextureKind::Array(layers) })
}

/// With straight alpha, filtering would mix in the colour of transparent texels, which is usually black.
fn premultiply(from: &[[u8; 4]], to: &mut [[u8; 4]]) {
    for (&[r, g, b, a], to) in from.iter().zip(to) {
        let scale = |channel: u8| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8;
        *to = [scale(r), scale(g), scale(b), a];
    }
}
