//! Lines up two sequences.

/// The pairs, in the order of both sequences, whose scores add up to the most. A score of 0 forbids a pair.
///
/// An item is only tried with those within `reach` of its proportional place in the other sequence, which keeps the
/// cost linear.
pub(super) fn align(old: &[u32], new: &[u32], reach: usize, score: impl Fn(u32, u32) -> u32) -> Vec<(u32, u32)> {
    if old.len() >= new.len() {
        return align_longer(old, new, reach, &score);
    }
    align_longer(new, old, reach, &|new, old| score(old, new)).into_iter().map(|(new, old)| (old, new)).collect()
}

#[derive(Clone, Copy)]
enum Move {
    Pair,
    SkipLong,
    SkipShort,
}

fn align_longer(long: &[u32], short: &[u32], reach: usize, score: &dyn Fn(u32, u32) -> u32) -> Vec<(u32, u32)> {
    if short.is_empty() {
        return Vec::new();
    }
    let width = (2 * reach + 1).min(short.len());
    let first = |row: usize| (row * short.len() / long.len()).saturating_sub(reach).min(short.len() - width);
    // The best total with the rows so far, for each length of the start of `short`.
    let mut best = vec![0_u64; short.len() + 1];
    let mut moves = Vec::with_capacity(long.len() * width);
    for (row, &item) in long.iter().enumerate() {
        let start = first(row);
        let mut diagonal = best[start];
        for column in start..start + width {
            let (gain, above, beside) = (u64::from(score(item, short[column])), best[column + 1], best[column]);
            let (total, step) = match if gain > 0 { diagonal + gain } else { 0 } {
                paired if paired > above.max(beside) => (paired, Move::Pair),
                _ if above >= beside => (above, Move::SkipLong),
                _ => (beside, Move::SkipShort),
            };
            (diagonal, best[column + 1]) = (above, total);
            moves.push(step);
        }
    }
    let (mut rows, mut columns, mut pairs) = (long.len(), short.len(), Vec::new());
    while rows > 0 && columns > 0 {
        let step = match (columns - 1).checked_sub(first(rows - 1)) {
            None => Move::SkipLong,
            Some(within) if within >= width => Move::SkipShort,
            Some(within) => moves[(rows - 1) * width + within],
        };
        match step {
            Move::Pair => {
                (rows, columns) = (rows - 1, columns - 1);
                pairs.push((long[rows], short[columns]));
            }
            Move::SkipLong => rows -= 1,
            Move::SkipShort => columns -= 1,
        }
    }
    pairs.reverse();
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(old: &[u32], new: &[u32], score: &dyn Fn(u32, u32) -> u32) -> u32 {
        let ([a, old_rest @ ..], [b, new_rest @ ..]) = (old, new) else { return 0 };
        (score(*a, *b) + best(old_rest, new_rest, score))
            .max(best(old_rest, new, score))
            .max(best(old, new_rest, score))
    }

    #[test]
    fn pairs_keep_their_order_and_within_reach_are_the_best() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let [old, new] = [(); 2].map(|()| Vec::from_iter(0..rng.u32(..7)));
            let scores: Vec<_> = (0..49).map(|_| rng.u32(..4)).collect();
            let score = |old: u32, new: u32| scores[(old * 7 + new) as usize];
            for reach in [0, 1, 7] {
                let pairs = align(&old, &new, reach, score);
                assert!(pairs.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1));
                assert!(pairs.iter().all(|&(old, new)| score(old, new) > 0));
                let total: u32 = pairs.iter().map(|&(old, new)| score(old, new)).sum();
                assert!(reach < 7 || total == best(&old, &new, &score));
            }
        }
    }
}
