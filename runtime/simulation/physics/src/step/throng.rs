//! The contacts between bodies that the solver moves, four pairs at a time.

use super::contacts::Contact;
use super::meeting::meet;
use super::parties::Party;
use super::{Handle, Layers, MARGIN, Step};
use crate::index::Sort;
use crate::lanes::{Vec2x4, bits, each, lanes, max, min, or_zero, sqrt, transposed};
use crate::shape::{Gap, SKIN};
use glam::{Vec2, Vec4};

/// What [`meet`] would say of four pairs, with a bit for each.
struct Glance {
    normal: Vec2x4,
    separation: Vec4,
    meets: u32,
    /// Those that it would have to sweep.
    is_unsure: u32,
}

#[inline(always)]
fn glance(own: [&Party; 4], other: [&Party; 4]) -> Glance {
    let both = each([0, 1, 2, 3], |lane| (own[lane], other[lane]));
    let [x, y, half_x, half_y] = transposed(each(both, |(a, b)| a.frame + b.frame * Vec4::new(-1.0, -1.0, 1.0, 1.0)));
    let radius = Vec4::from_array(each(both, |(a, b)| a.matter.w + b.matter.w));
    let path = Vec2x4::of(each(own, |it| &it.path)) - Vec2x4::of(each(other, |it| &it.path));
    let outside = Vec2x4 { x: x.abs() - half_x, y: y.abs() - half_y };
    let (least, most) = (min(outside.x, outside.y), max(outside.x, outside.y));

    let (is_diagonal, distance) = (least.cmpgt(Vec4::splat(1e-9)), sqrt(outside.dot(outside)));
    let diagonal = Vec2x4 { x: (outside.x / distance).copysign(x), y: (outside.y / distance).copysign(y) };
    let sign = |value: Vec4| Vec4::select(value.cmplt(Vec4::ZERO), Vec4::NEG_ONE, Vec4::ONE);
    let is_upright = outside.y.cmpge(outside.x);
    let straight = Vec2x4 { x: or_zero(!is_upright, sign(x)), y: or_zero(is_upright, sign(y)) };
    let normal = Vec2x4::select(is_diagonal, diagonal, straight);
    let separation = Vec4::select(is_diagonal, distance, most) - radius;

    let (are_boxes, margin, skin) = (radius.cmpeq(Vec4::ZERO), Vec4::splat(MARGIN), Vec4::splat(SKIN));
    let is_facing = separation.cmplt(margin) & !(are_boxes & least.cmpgt(-skin));
    let is_on_face = normal.x.cmpeq(Vec4::ZERO) | normal.y.cmpeq(Vec4::ZERO);
    let is_plain = is_facing & (is_on_face | separation.cmplt(skin));
    let room = Vec4::select(are_boxes, most + min(skin, min(half_x, half_y)), separation);
    let falls_short = (path.abs().x + path.abs().y).cmplt(room * 0.9);
    // With `is_facing`, a path that falls short is shorter than the margin.
    let meets = is_plain | (is_facing & falls_short);
    Glance { normal, separation, meets: meets.bitmask(), is_unsure: (!(is_plain | falls_short)).bitmask() }
}

impl Step {
    /// In the order of the neighbours. A seeker of the game's, and one of a mod's, gets no more than `most` says.
    pub(super) fn meet_one_another(&mut self, layers: &Layers, most: [usize; 2]) {
        let (parties, neighbours) = (&self.parties[..], &self.neighbours);
        let pairs = if self.census.has_passive() { &self.free_pairs } else { &neighbours.pairs };
        let (mut contacts, mut count) = (std::mem::take(&mut self.contacts), 0);
        // Each lane is written, and then counted or not, since the processor could not guess which meet.
        contacts.resize(pairs.len() + 4, Contact::default());
        let (reaches, (whole, rest)) = (&neighbours.reaches[..parties.len()], pairs.as_chunks());
        let last = (!rest.is_empty()).then(|| each([0, 1, 2, 3], |lane| rest[lane % rest.len()]));
        for (fours, present) in [(whole, 15), (last.as_slice(), (1 << rest.len()) - 1)] {
            for &four in fours {
                let [own, other] = [each(four, |pair| pair[0] as usize), each(four, |pair| pair[1] as usize)];
                let (a, b) = (each(own, |at| &parties[at]), each(other, |at| &parties[at]));
                let wanted = present & bits(|lane| reaches[own[lane]].overlaps(reaches[other[lane]]));
                let Glance { normal, separation, meets, is_unsure } = glance(a, b);
                if is_unsure & wanted != 0 || self.census.has_one_way {
                    for lane in lanes(wanted & (meets | is_unsure)) {
                        let normal = Vec2::new(normal.x[lane], normal.y[lane]);
                        let sure = (is_unsure >> lane & 1 == 0).then_some(Gap { normal, separation: separation[lane] });
                        if let Some(contact) = self.meet_slowly(four[lane], sure, layers) {
                            (contacts[count], count) = (contact, count + 1);
                        }
                    }
                    continue;
                }
                let (normal, room, mut taken) = (normal.packed(), &mut contacts[count..count + 4], 0);
                for (lane, [body, other]) in four.into_iter().enumerate() {
                    let contact = &mut room[taken & 3];
                    (contact.body, contact.other, contact.gap.separation) = (body, other, separation[lane]);
                    (contact.is_ahead, contact.is_way_out, contact.is_silent) = (false, false, false);
                    normal.store(lane, &mut contact.gap.normal);
                    taken += ((meets & wanted) >> lane & 1) as usize;
                }
                count += taken;
            }
        }
        contacts.truncate(count);
        if neighbours.most_sought > most[0].min(most[1]) {
            let (mut seeker, mut count) = (u32::MAX, 0);
            contacts.retain(|contact| {
                (seeker, count) = (contact.body, if contact.body == seeker { count + 1 } else { 1 });
                count <= most[usize::from(self.bodies[seeker as usize].collider.group != 0)]
            });
        }
        self.earlier.resume_free(&mut contacts, self.roll.entities());
        self.contacts = contacts;
    }

    /// A gap that a glance is sure of stands. A sweep past a vast circle may round otherwise, and which pairs share a
    /// glance turns on the age of their list.
    fn meet_slowly(&self, [body, other]: [u32; 2], sure: Option<Gap>, layers: &Layers) -> Option<Contact> {
        let (a, b) = (&self.parties[body as usize], &self.parties[other as usize]);
        let (gap, at) = match sure {
            Some(gap) => (gap, a.shape().center),
            None => meet(a.shape(), a.path - b.path, b.shape())?,
        };
        let is_stopped = !self.census.has_one_way || self.is_stopped(body, Handle(Sort::Body, other), gap, layers);
        is_stopped.then(|| Contact::new(body, other, gap, at != a.shape().center))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glance_that_is_sure_agrees_to_the_bit() {
        let (mut rng, mut counts) = (fastrand::Rng::with_seed(3), [0; 3]);
        for _ in 0..50_000 {
            let parties = [(); 8].map(|()| {
                let (is_box, is_aligned, size) = (rng.bool(), rng.bool(), rng.choice([0.01, 2.0, 2.0, 3.0]).unwrap());
                let mut any = || Vec2::new(rng.f32(), rng.f32()) - 0.5;
                let center =
                    if is_aligned { (any() * 8.0).round() + (any() * 2.0).round() * 0.03 } else { any() * 8.0 };
                let (half, radius) = if is_box { (Vec2::splat(size), 0.0) } else { (Vec2::ZERO, size) };
                let path = any() * any().x.powi(4) * 99.0;
                Party { frame: (center, half).into(), matter: Vec4::W * radius, path, ..Party::default() }
            });
            let found = glance(each([0, 1, 2, 3], |at| &parties[at]), each([4, 5, 6, 7], |at| &parties[at]));
            counts[2] += found.is_unsure.count_ones();
            for lane in lanes(!found.is_unsure & 15) {
                let (a, b, meets) = (parties[lane], parties[lane + 4], found.meets >> lane & 1);
                let gap = Gap {
                    normal: Vec2::new(found.normal.x[lane], found.normal.y[lane]),
                    separation: found.separation[lane],
                };
                assert_eq!(
                    (meets == 1).then_some((gap, a.shape().center)),
                    meet(a.shape(), a.path - b.path, b.shape())
                );
                counts[meets as usize] += 1;
            }
        }
        assert!(counts.iter().all(|&count| count > 10_000), "{counts:?}");
    }
}
