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
        Self { place: u64::from(layer.cast_unsigned() ^ 1 << 31) << 32 | u64::from(y.map_or(0, depth)), birth }
    }

    /// Gives it another `y`, if it has one.
    #[inline]
    pub(crate) fn move_to(&mut self, y: f32) {
        if self.place as u32 != 0 {
            self.place = self.place >> 32 << 32 | u64::from(depth(y));
        }
    }

    pub(crate) fn layer(self) -> i32 {
        ((self.place >> 32) as u32 ^ 1 << 31).cast_signed()
    }
}

/// Never 0, which stands for no `y`.
#[inline]
fn depth(y: f32) -> u32 {
    // Adding zero turns -0 into 0.
    let bits = (y + 0.0).to_bits();
    if bits >> 31 == 0 { !bits & (u32::MAX >> 1) } else { bits }.max(1)
}

/// Sorts indices, so that the much larger sprites move only once, on their way to the GPU.
#[derive(Default)]
pub(crate) struct Sorter {
    spare: Vec<u32>,
}

impl Sorter {
    /// By their keys. A radix sort, in O(n): one pass for every 11 bits in which a part of the keys varies.
    pub(crate) fn sort(&mut self, indices: &mut Vec<u32>, keys: &[SortKey]) {
        if indices.is_sorted_by_key(|&index| keys[index as usize]) {
            return;
        }
        self.spare.resize(indices.len(), 0);
        self.sort_by(indices, |index| keys[index as usize].birth);
        self.sort_by(indices, |index| keys[index as usize].place & u64::from(u32::MAX));
        self.sort_by(indices, |index| keys[index as usize].place >> 32);
    }

    /// Stable.
    fn sort_by(&mut self, indices: &mut Vec<u32>, part: impl Fn(u32) -> u64) {
        let parts = indices.iter().map(|&index| part(index));
        if parts.clone().is_sorted() {
            return;
        }
        let (low, high) = parts.fold((u64::MAX, 0), |(low, high), part| (low.min(part), high.max(part)));
        for shift in (0..=(high - low).ilog2()).step_by(DIGIT_BITS as usize) {
            let digit = |index: u32| ((part(index) - low) >> shift) as usize % BUCKETS;
            let mut next = [0_u32; BUCKETS];
            for &index in &*indices {
                next[digit(index)] += 1;
            }
            let mut start = 0;
            for slot in &mut next {
                start += std::mem::replace(slot, start);
            }
            for &index in &*indices {
                let slot = &mut next[digit(index)];
                self.spare[*slot as usize] = index;
                *slot += 1;
            }
            std::mem::swap(indices, &mut self.spare);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_comparison_sort() {
        let (mut random, mut sorter) = (fastrand::Rng::with_seed(1), Sorter::default());
        for _ in 0..300 {
            let (layers, births, y_share) = (random.u32(..32), random.u32(..64), random.f32() * 2.0 - 0.5);
            let sprites = Vec::from_iter((0..random.usize(..200)).map(|_| {
                let y =
                    (random.f32() < y_share).then(|| f32::from(random.i8(..)) * [-0.0, 0.37, 1e30][random.usize(..3)]);
                (random.i32(..) >> layers, y, random.u64(..) >> births)
            }));
            let mut found = Vec::from_iter((0..sprites.len() as u32).filter(|_| random.u8(..8) > 0));
            let mut expected = found.clone();
            let model = |index: u32| {
                let (layer, y, birth) = sprites[index as usize];
                (layer, y.map(|y| -y), birth)
            };
            expected.sort_by(|&a, &b| model(a).partial_cmp(&model(b)).unwrap());

            sorter.sort(
                &mut found,
                &Vec::from_iter(sprites.iter().map(|&(layer, y, birth)| SortKey::new(layer, y, birth))),
            );
            assert_eq!(found, expected);
        }
    }
}
