//! Bounds the shaping that mods cause outside their calls, where no meter runs.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};

use super::TextStyle;

/// Beginning a layout takes about as long as so many bytes of text.
const BYTES_A_TEXT: usize = 8;

/// A store of bytes that new text is paid from. A text that was shown in the round before, in the same style and at the
/// same width, is free. It never asks what a cache holds, so the same rounds always get the same answers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Allowance {
    /// How far the store is from full.
    debt: u32,
    /// The hashes of what the last round has shown, sorted.
    shown: Vec<u64>,
}

/// One round of an [`Allowance`]. It keeps its buffers for the next.
#[derive(Default)]
pub struct Spending {
    before: Vec<u64>,
    most: usize,
    debt: usize,
    shown: Vec<u64>,
}

impl Allowance {
    /// Whether it is as a new one.
    pub fn is_untouched(&self) -> bool {
        self.debt == 0 && self.shown.is_empty()
    }

    /// What so many texts, of so many bytes in all, take from a store.
    pub const fn price(texts: usize, bytes: usize) -> usize {
        texts * BYTES_A_TEXT + bytes
    }
}

impl Spending {
    /// Begins a round, with a store of `most` that gains `income` first.
    pub fn begin(&mut self, from: &Allowance, income: usize, most: usize) {
        self.before.clone_from(&from.shown);
        (self.most, self.debt) = (most, (from.debt as usize).saturating_sub(income));
        self.shown.clear();
    }

    /// Whether a text may be laid out in this round.
    pub fn admit(&mut self, text: &str, style: &TextStyle, wrap: Option<f32>) -> bool {
        let TextStyle { font, size, bold, italic, align, line_height } = *style;
        let numbers = [size, line_height, wrap.unwrap_or(f32::INFINITY)].map(f32::to_bits);
        let facts = (font.to_bits(), numbers, bold, italic, align as u8, text);
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(facts);
        let price = if self.before.binary_search(&hash).is_ok() { 0 } else { Allowance::price(1, text.len()) };
        let is_paid = price == 0 || self.debt + price <= self.most;
        if is_paid {
            self.debt += price;
            self.shown.push(hash);
        }
        is_paid
    }

    /// Leaves what the next round is to begin from.
    pub fn end(&mut self, into: &mut Allowance) {
        self.shown.sort_unstable();
        self.shown.dedup();
        into.shown.clone_from(&self.shown);
        into.debt = self.debt.try_into().unwrap_or(u32::MAX);
    }
}
