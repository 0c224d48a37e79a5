//! Deals the contacts into waves of four that share no body which yields, by colouring their graph.

use crate::step::contacts::Contact;
use crate::step::parties::Party;

/// A game with no more contacts between free bodies has them solved in their order, which passes a blow on soonest.
const FEW: usize = 32;
/// The classes, in the order of solving: the colours of the contacts between free bodies; those that found no colour;
/// each body's first contact with what cannot yield, its second, and so on; and the rest of those.
const UNCOLOURED: usize = u32::BITS as usize;
const FIXED: usize = UNCOLOURED + 1;
const REST: usize = FIXED + 8;

/// A lane without a contact.
pub(super) const EMPTY: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Schedule {
    /// The contact in each lane of each wave, and the lane of each contact.
    pub(super) contacts: Vec<u32>,
    pub(super) lanes: Vec<u32>,
    /// For each party: a bit for each colour that it has, and how many contacts with what cannot yield.
    taken: Vec<(u32, u32)>,
    /// The keys of the contacts that were last coloured, and how many of them were between free bodies.
    keys: Vec<u64>,
    free: usize,
}

impl Schedule {
    /// The contacts between free bodies come first. What the mods do has no bearing on the order of the game's.
    pub(super) fn deal(&mut self, contacts: &[Contact], parties: &[Party], is_games: impl Fn(u32) -> bool) {
        let Self { contacts: dealt, lanes, taken, keys, .. } = self;
        let (free, fixed) = contacts.split_at(contacts.partition_point(|it| parties[it.other as usize].is_active()));
        let games = || free.iter().filter(|contact| is_games(contact.body));
        let (are_few, new_keys) = (games().nth(FEW).is_none(), contacts.iter().map(Contact::key));
        if !are_few && self.free == free.len() && new_keys.clone().eq(keys.iter().copied()) {
            return;
        }
        taken.clear();
        taken.resize(parties.len(), (0, 0));
        keys.clear();
        self.free = free.len();
        if are_few {
            games().for_each(|contact| taken[contact.body as usize].0 = u32::MAX);
        } else {
            keys.extend(new_keys);
        }

        let mut counts = [0_u32; REST + 1];
        lanes.clear();
        lanes.extend(free.iter().map(|contact| {
            let (a, b) = (contact.body as usize, contact.other as usize);
            let used = taken[a].0 | taken[b].0;
            let bit = !used & used.wrapping_add(1);
            taken[a].0 |= bit;
            taken[b].0 |= bit;
            counts[bit.trailing_zeros() as usize] += 1;
            bit.trailing_zeros()
        }));
        lanes.extend(fixed.iter().map(|contact| {
            let count = &mut taken[contact.body as usize].1;
            let class = (FIXED + *count as usize).min(REST);
            *count += 1;
            counts[class] += 1;
            class as u32
        }));

        // Those without a colour get a wave each.
        let stride = |class: usize| if class == UNCOLOURED || class == REST { 4 } else { 1 };
        let mut total = 0;
        let mut next: [(u32, u32); REST + 1] = std::array::from_fn(|class| {
            let first = total;
            total += (counts[class] * stride(class)).next_multiple_of(4);
            (first, stride(class))
        });
        dealt.clear();
        dealt.resize(total as usize, EMPTY);
        for (lane, contact) in lanes.iter_mut().zip(0..) {
            let (first, stride) = &mut next[*lane as usize];
            (*lane, dealt[*first as usize]) = (*first, contact);
            *first += *stride;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Vec4;

    #[test]
    fn no_wave_moves_a_body_twice_and_what_cannot_yield_comes_last_in_its_order() {
        let (mut rng, mut schedule) = (fastrand::Rng::with_seed(4), Schedule::default());
        for _ in 0..300 {
            let count = rng.u32(2..80);
            let parties = Vec::from_iter(
                (0..=count).map(|at| Party { matter: Vec4::X * f32::from(at < count), ..Party::default() }),
            );
            let (free, fixed) = (rng.usize(..40).pow(2), rng.usize(..200));
            let contacts = Vec::from_iter((0..free + fixed).map(|at| {
                let body = rng.u32(..count);
                let other = if at < free { (body + rng.u32(1..count)) % count } else { count };
                Contact { body, other, ..Contact::default() }
            }));
            // First a list that is the same, or all but.
            let mut before = contacts.clone();
            before.iter_mut().take(rng.usize(..2).min(free)).for_each(|it| it.body = (it.other + 1) % count);
            schedule.deal(&before, &parties, |_| true);
            schedule.deal(&contacts, &parties, |_| true);
            assert!((0..).zip(&schedule.lanes).all(|(at, &lane)| schedule.contacts[lane as usize] == at));
            assert_eq!(schedule.contacts.iter().filter(|&&at| at != EMPTY).count(), contacts.len());
            assert!(free > FEW || schedule.lanes[..free].is_sorted());
            // The last wave and the last contact of each body.
            let mut last = vec![None; count as usize];
            for (lane, &at) in schedule.contacts.iter().enumerate().filter(|(_, at)| **at != EMPTY) {
                let Contact { body, other, .. } = contacts[at as usize];
                for body in [body, other].into_iter().filter(|&it| it < count) {
                    let before = last[body as usize].replace((lane / 4, at));
                    assert!(
                        before.is_none_or(|(wave, earlier)| wave < lane / 4 && (earlier < at || earlier < free as u32))
                    );
                }
            }
        }
    }
}
