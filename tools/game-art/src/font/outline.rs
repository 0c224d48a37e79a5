//! Traces round pixels. A square for each would be simpler, but at other sizes than its own a font shows seams there.

use std::collections::BTreeSet;

use super::glyphs::Point;

/// The corners of each closed contour, with the ink on the right as TrueType has it.
pub(super) fn trace(ink: &BTreeSet<Point>) -> Vec<Vec<Point>> {
    // Where each side between ink and paper starts, and which way it runs.
    let mut sides = BTreeSet::new();
    for &(x, y) in ink {
        let clockwise = [((x, y), (0, 1)), ((x, y + 1), (1, 0)), ((x + 1, y + 1), (0, -1)), ((x + 1, y), (-1, 0))];
        sides.extend(clockwise.into_iter().filter(|(_, (dx, dy))| !ink.contains(&(x - dy, y + dx))));
    }
    let mut contours = Vec::new();
    // The least point that is left is always a corner.
    while let Some((start, mut way)) = sides.pop_first() {
        let mut corners = vec![start];
        let mut at = (start.0 + way.0, start.1 + way.1);
        while at != start {
            // Turning right first keeps pixels apart that touch only at a corner.
            let turns = [(way.1, -way.0), way, (-way.1, way.0)];
            let next = turns.into_iter().find(|&turn| sides.remove(&(at, turn))).expect("sides form closed loops");
            if next != way {
                corners.push(at);
            }
            way = next;
            at = (at.0 + way.0, at.1 + way.1);
        }
        contours.push(corners);
    }
    contours
}
