//! The order of drawing: by layer, then by depth, then by birth.

const DIGIT_BITS: u32 = 11;
const BUCKETS: usize = 1 << DIGIT_BITS;

/// Compares in drawing order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SortKey {
    /// The layer above the depth.
    place: u64,
    birth: u64,
}

impl SortKey {
    /// Sprites without a `y` come before those with one; of these, the highest comes first.
    #[inline]
    pub(crate) fn new(layer: i32, y: Option<f32>, birth: u64) -> Self {
        let depth = y.map_or(0, |y| {
            // Adding zero turns -0 into 0.
            let bits = (y + 0.0).to_bits();
            if bits >> 31 == 0 { !bits & (u32::MAX >> 1) } else { bits }
        });
        Self { place: u64::from(layer.cast_unsigned() ^ 1 << 31) << 32 | u64::from(depth), birth }
    }

    pub(crate) fn layer(self) -> i32 {
        ((self.place >> 32) as u32 ^ 1 << 31).cast_signed()
    }
}

/// Sorts indices, so that the much larger sprites move only once, on their way to the GPU.
#[derive(Default)]
pub(crate) struct DrawOrder {
    indices: Vec<u32>,
    spare: Vec<u32>,
}

impl DrawOrder {
    /// `None` if the keys were in order already.
    pub(crate) fn indices(&self) -> Option<&[u32]> {
        (!self.indices.is_empty()).then_some(&self.indices)
    }

    /// How many of the sorted keys are of `layer` or a lower one. Costs O(log n).
    pub(crate) fn up_to(&self, keys: &[SortKey], layer: i32) -> usize {
        match self.indices() {
            Some(order) => order.partition_point(|&index| keys[index as usize].layer() <= layer),
            None => keys.partition_point(|key| key.layer() <= layer),
        }
    }

    /// A radix sort, in O(n): one pass for every 11 bits in which a part of the keys varies.
    pub(crate) fn sort(&mut self, keys: &[SortKey]) {
        self.indices.clear();
        if keys.is_sorted() {
            return;
        }
        self.indices.extend(0..keys.len() as u32);
        self.spare.resize(keys.len(), 0);
        self.sort_by(keys, |key| key.birth);
        self.sort_by(keys, |key| key.place & u64::from(u32::MAX));
        self.sort_by(keys, |key| key.place >> 32);
    }

    /// Stable.
    fn sort_by(&mut self, keys: &[SortKey], part: impl Fn(&SortKey) -> u64) {
        let (low, high) =
            keys.iter().map(&part).fold((u64::MAX, 0), |(low, high), part| (low.min(part), high.max(part)));
        if low == high || self.indices.iter().map(|&index| part(&keys[index as usize])).is_sorted() {
            return;
        }
        for shift in (0..=(high - low).ilog2()).step_by(DIGIT_BITS as usize) {
            let digit = |key: &SortKey| ((part(key) - low) >> shift) as usize % BUCKETS;
            let mut next = [0_u32; BUCKETS];
            for key in keys {
                next[digit(key)] += 1;
            }
            let mut start = 0;
            for slot in &mut next {
                start += std::mem::replace(slot, start);
            }
            for &index in &self.indices {
                let slot = &mut next[digit(&keys[index as usize])];
                self.spare[*slot as usize] = index;
                *slot += 1;
            }
            std::mem::swap(&mut self.indices, &mut self.spare);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_comparison_sort() {
        let (mut random, mut order) = (fastrand::Rng::with_seed(1), DrawOrder::default());
        for _ in 0..300 {
            let (layers, births, y_share) = (random.u32(..32), random.u32(..64), random.f32() * 2.0 - 0.5);
            let sprites = Vec::from_iter((0..random.usize(..200)).map(|_| {
                let y =
                    (random.f32() < y_share).then(|| f32::from(random.i8(..)) * [-0.0, 0.37, 1e30][random.usize(..3)]);
                (random.i32(..) >> layers, y, random.u64(..) >> births)
            }));
            let mut expected = Vec::from_iter(0..sprites.len() as u32);
            let model = |index: u32| {
                let (layer, y, birth) = sprites[index as usize];
                (layer, y.map(|y| -y), birth)
            };
            expected.sort_by(|&a, &b| model(a).partial_cmp(&model(b)).unwrap());

            order.sort(&Vec::from_iter(sprites.iter().map(|&(layer, y, birth)| SortKey::new(layer, y, birth))));
            assert_eq!(order.indices().is_none(), expected.is_sorted());
            assert_eq!(order.indices().unwrap_or(&expected), expected);
        }
    }
}
