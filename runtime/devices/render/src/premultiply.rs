/// With straight alpha, filtering would mix in the colour of transparent texels, which is usually black.
///
/// `to` is only written, as upload memory may be very slow to read.
pub(crate) fn premultiply(from: &[[u8; 4]], to: &mut [[u8; 4]]) {
    const RUN: usize = 256;
    for (from, to) in from.chunks(RUN).zip(to.chunks_mut(RUN)) {
        if from.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255 {
            to.copy_from_slice(from);
        } else {
            from.iter().zip(to).for_each(|(&from, to)| *to = scale(u32::from_le_bytes(from)).to_le_bytes());
        }
    }
}

/// Two channels at a time, each in 16 bits of a word.
#[inline]
fn scale(pixel: u32) -> u32 {
    const LANES: u32 = 0x00FF_00FF;
    let times_alpha = |lanes: u32| {
        let product = lanes.wrapping_mul(pixel >> 24).wrapping_add(0x0080_0080);
        product.wrapping_add(product >> 8 & LANES) >> 8 & LANES
    };
    times_alpha(pixel & LANES) | times_alpha(pixel >> 8 & 0xFF | 0x00FF_0000) << 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_rounds_to_the_nearest() {
        let from = Vec::from_iter(
            (0..=u16::MAX).map(u16::to_le_bytes).map(|[value, alpha]| [value, !value, value ^ 85, alpha]),
        );
        let mut to = vec![[0; 4]; from.len()];
        premultiply(&from, &mut to);
        for ([r, g, b, a], found) in from.into_iter().zip(to) {
            let scaled = |channel: u8| (f32::from(channel) * f32::from(a) / 255.0).round() as u8;
            assert_eq!(found, [scaled(r), scaled(g), scaled(b), a]);
        }
    }
}
