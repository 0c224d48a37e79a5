//! Numbers out of buffers, however they are laid out: strided, sparse, or as normalised integers.

use gltf::json::accessor::{ComponentType, Type, sparse::Sparse};
use gltf::json::{Accessor, Index, buffer::View};

use crate::reader::{Reader, known, pick};

/// What an accessor can be read as.
pub(crate) trait Number: Copy + Default {
    /// Whether it is made from those.
    fn takes(kind: ComponentType) -> bool;

    /// `bytes` has one of `kind`.
    fn read(bytes: &[u8], kind: ComponentType, is_normalised: bool) -> Self;
}

impl Number for f32 {
    fn takes(_: ComponentType) -> bool {
        true
    }

    #[inline]
    fn read(bytes: &[u8], kind: ComponentType, is_normalised: bool) -> Self {
        let bits = u32::read(bytes, kind, false);
        let (value, greatest) = match kind {
            ComponentType::F32 => return Self::from_bits(bits),
            ComponentType::I8 => (Self::from(bits as i8), 127.0),
            ComponentType::I16 => (Self::from(bits as i16), 32_767.0),
            ComponentType::U8 => (bits as Self, 255.0),
            ComponentType::U16 => (bits as Self, 65_535.0),
            ComponentType::U32 => (bits as Self, u32::MAX as Self),
        };
        if is_normalised { (value / greatest).max(-1.0) } else { value }
    }
}

impl Number for u32 {
    fn takes(kind: ComponentType) -> bool {
        matches!(kind, ComponentType::U8 | ComponentType::U16 | ComponentType::U32)
    }

    #[inline]
    fn read(bytes: &[u8], _: ComponentType, _: bool) -> Self {
        bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | Self::from(byte))
    }
}

/// Where and how elements lie in a view.
#[derive(Clone, Copy)]
struct Layout {
    view: Index<View>,
    offset: u64,
    count: usize,
    width: usize,
    kind: ComponentType,
    is_normalised: bool,
}

impl Reader<'_, '_> {
    /// How many elements an accessor has.
    pub(crate) fn count(&self, index: Index<Accessor>) -> Result<u64, String> {
        Ok(pick(&self.root.accessors, "accessor", index)?.count.0)
    }

    /// All the numbers of an accessor of one of `shapes`, and how many each element has. The caller has
    /// [spent](Self::spend) what they take.
    pub(crate) fn numbers<T: Number>(
        &mut self,
        index: Index<Accessor>,
        shapes: &[Type],
    ) -> Result<(Vec<T>, usize), String> {
        let accessor = pick(&self.root.accessors, "accessor", index)?;
        self.read(accessor, shapes).map_err(|cause| format!("accessor {index}: {cause}"))
    }

    /// The same for one shape, and it does the spending.
    pub(crate) fn list<T: Number>(&mut self, index: Index<Accessor>, shape: Type) -> Result<Vec<T>, String> {
        self.spend(self.count(index)?, shape.multiplicity() * size_of::<T>())?;
        Ok(self.numbers(index, &[shape])?.0)
    }

    fn read<T: Number>(&mut self, accessor: &Accessor, shapes: &[Type]) -> Result<(Vec<T>, usize), String> {
        let (shape, kind) = (known("type", accessor.type_)?, known("componentType", accessor.component_type)?.0);
        if !shapes.contains(&shape) {
            return Err(format!("it holds {shape:?}, where {:?} is needed", shapes[0]));
        } else if !T::takes(kind) || (shape == Type::Mat4 && kind != ComponentType::F32) {
            return Err(format!("its numbers cannot be {kind:?} here"));
        }
        let (count, width) = (accessor.count.0 as usize, shape.multiplicity());
        let layout = |view, offset| Layout { view, offset, count, width, kind, is_normalised: accessor.normalized };
        let mut numbers = match accessor.buffer_view {
            Some(view) => self.elements(layout(view, accessor.byte_offset.map_or(0, |offset| offset.0)))?,
            None => vec![T::default(); count * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let values = layout(sparse.values.buffer_view, sparse.values.byte_offset.0);
            self.overlay(sparse, values, &mut numbers).map_err(|cause| format!("in its sparse part, {cause}"))?;
        }
        Ok((numbers, width))
    }

    fn overlay<T: Number>(&mut self, sparse: &Sparse, whole: Layout, numbers: &mut [T]) -> Result<(), String> {
        let (count, kind) = (sparse.count.0 as usize, known("componentType", sparse.indices.component_type)?.0);
        if count > whole.count || !u32::takes(kind) {
            return Err(format!("{count} indices of {kind:?} do not suit {} elements", whole.count));
        }
        let (view, offset) = (sparse.indices.buffer_view, sparse.indices.byte_offset.0);
        let places = self.elements::<u32>(Layout { view, offset, count, width: 1, kind, is_normalised: false })?;
        let values = self.elements::<T>(Layout { count, ..whole })?;
        for (&place, value) in places.iter().zip(values.chunks(whole.width)) {
            let element = numbers.chunks_mut(whole.width).nth(place as usize);
            let element = element.ok_or_else(|| format!("the index {place} is beyond its {} elements", whole.count))?;
            element.copy_from_slice(value);
        }
        Ok(())
    }

    fn elements<T: Number>(&mut self, layout: Layout) -> Result<Vec<T>, String> {
        let Layout { view, offset, count, width, kind, is_normalised } = layout;
        let ((bytes, stride), size) = (self.view(view)?, width * kind.size());
        let stride = stride.unwrap_or(size);
        if stride < size {
            return Err(format!("its elements have {size} bytes, and buffer view {view} has a stride of {stride}"));
        }
        let Some(last) = count.checked_sub(1) else { return Ok(Vec::new()) };
        let end = last.saturating_mul(stride).saturating_add(size).saturating_add(offset as usize);
        let bytes = bytes.get(offset as usize..end).ok_or_else(|| {
            format!("its {count} elements end at byte {end}, and buffer view {view} has only {}", bytes.len())
        })?;
        let mut numbers = Vec::with_capacity(count * width);
        for element in bytes.chunks(stride) {
            numbers.extend(element[..size].chunks(kind.size()).map(|number| T::read(number, kind, is_normalised)));
        }
        Ok(numbers)
    }
}
