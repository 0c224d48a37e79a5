//! Keeps images on the GPU for as long as they exist, packed so that one binding reaches nearly all of them.

use std::sync::{Arc, Weak};

use caffeine_graphics::Image;
use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};
use rustc_hash::FxHashMap;

use crate::RenderError;
use crate::premultiply::premultiply;
use crate::rhi::{CommandBuffer, Device, Region, Texture, TextureDesc, TextureKind};

const PAGE_SIDE: u32 = 2048;
/// A gigabyte. Past it, every image gets a texture of its own.
const MAX_PAGES: usize = 64;
/// Growing copies every page and for a moment takes three times their memory, which is worth it only for small images.
/// A large one shares a page while there are no more than this, so that a game's few sprite sheets are one draw call.
const MAX_PAGES_FOR_LARGE: usize = 4;
const MAX_SMALL_AREA: u32 = 512 * 512;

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
    /// How many rows at its bottom are still to be sent.
    missing_rows: u32,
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
        self.pages.iter().filter(|page| !page.is_empty()).count() as u32
    }

    pub(crate) fn texture(&self, sheet: Sheet) -> &Texture {
        match self.residents.get(&sheet.0) {
            Some(Resident { home: Home::Own(texture), .. }) => texture,
            _ => &self.layers,
        }
    }

    /// Where an image is, if all of it has been sent.
    pub(crate) fn place(&self, image: &Arc<Image>) -> Option<Place> {
        self.residents.get(&address(image)).filter(|resident| resident.missing_rows == 0).map(|resident| resident.place)
    }

    /// Frees the space of images that are gone, and gives memory back once most pages are empty. Places may change.
    pub(crate) fn collect(&mut self, device: &Device, commands: &CommandBuffer) -> Result<(), RenderError> {
        for (_, gone) in self.residents.extract_if(|_, resident| resident.image.strong_count() == 0) {
            if let Home::Page(id) = gone.home {
                self.pages[gone.place.layer as usize].deallocate(id);
            }
        }
        // A quarter, so that a game on the edge of a size does not shrink and grow by turns.
        let used = self.page_count().max(1);
        if used * 4 <= self.layers.layers() { self.resize(device, commands, used.next_power_of_two()) } else { Ok(()) }
    }

    /// Sends the next rows of an image: enough for `limit` bytes, or all that are missing. Returns their bytes.
    pub(crate) fn send(
        &mut self,
        device: &Device,
        commands: &CommandBuffer,
        image: &Arc<Image>,
        limit: usize,
    ) -> Result<usize, RenderError> {
        if !self.residents.contains_key(&address(image)) {
            self.admit(device, commands, image)?;
        }
        let resident = self.residents.get_mut(&address(image)).expect("it was just admitted");
        let (UVec2 { x: width, y: height }, Place { layer, corner: [x, y], .. }) = (image.size(), resident.place);
        let rows = limit.div_ceil(width as usize * 4).min(resident.missing_rows as usize) as u32;
        let top = height - resident.missing_rows;
        let pixels = &image.pixels()[(top * width) as usize..][..(rows * width) as usize];
        if rows > 0 {
            let texture = if let Home::Own(texture) = &resident.home { texture } else { &self.layers };
            let region = Region { layer, corner: uvec2(x.into(), u32::from(y) + top), size: uvec2(width, rows) };
            commands.write_texture(texture, region, |bytes| premultiply(pixels, bytes.as_chunks_mut().0))?;
            resident.missing_rows -= rows;
        }
        Ok(size_of_val(pixels))
    }

    fn admit(&mut self, device: &Device, commands: &CommandBuffer, image: &Arc<Image>) -> Result<(), RenderError> {
        let size = image.size();
        let (place, home) = match self.allocate(device, commands, size)? {
            Some((place, id)) => (place, Home::Page(id)),
            None => {
                (Place { sheet: Sheet(address(image)), layer: 0, corner: [0, 0] }, Home::Own(array(device, size, 1)?))
            }
        };
        let resident = Resident { image: Arc::downgrade(image), place, home, missing_rows: size.y };
        self.residents.insert(address(image), resident);
        Ok(())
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
                if page >= MAX_PAGES_FOR_LARGE && size.element_product() > MAX_SMALL_AREA {
                    break;
                }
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
        if self.pages.len() as u32 == self.layers.layers() {
            self.resize(device, commands, self.layers.layers() * 2)?;
        }
        self.pages.push(AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)));
        Ok(())
    }

    /// Moves the pages in use to the start of a new texture.
    fn resize(&mut self, device: &Device, commands: &CommandBuffer, layers: u32) -> Result<(), RenderError> {
        let texture = array(device, self.layers.size(), layers)?;
        let mut moved_to = [0; MAX_PAGES];
        let used = self.pages.iter().enumerate().filter(|(_, page)| !page.is_empty());
        for (to, (from, _)) in (0..).zip(used) {
            commands.copy_texture(&self.layers, self.layers.layer(from as u32), &texture, to)?;
            moved_to[from] = to;
        }
        self.pages.retain(|page| !page.is_empty());
        for resident in self.residents.values_mut().filter(|resident| matches!(resident.home, Home::Page(_))) {
            resident.place.layer = moved_to[resident.place.layer as usize];
        }
        self.layers = texture;
        Ok(())
    }
}

fn address(image: &Arc<Image>) -> usize {
    Arc::as_ptr(image).addr()
}

fn array(device: &Device, size: UVec2, layers: u32) -> Result<Texture, RenderError> {
    device.create_texture(TextureDesc { size, kind: TextureKind::Array(layers) })
}
