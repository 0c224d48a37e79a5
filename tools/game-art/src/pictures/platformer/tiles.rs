//! The tile set: 16 columns of 16-pixel tiles, and four rows for each of meadow, cave and roastery.
//!
//! | Row | Columns |
//! |---|---|
//! | 0 | Ground, by the mask of its open sides |
//! | 1 | 0-2 ledge, 3 spikes, 4 crate, 5-7 enclosed ground, 8-11 a liquid's surface, 12 its depth, 13 back wall |
//! | 2 | 0-7 things that stand, 8-11 things that hang, 12 sign |
//! | 3 | 0-2 spikes that point down, right and left, 3 a sign that points left |

use super::decorations::{self, Decorations};
use super::fixtures::{self, WOOD};
use super::ground::Ground;
use super::materials;
use crate::pictures::canvas::Canvas;

struct Theme {
    ground: Ground,
    decorations: Decorations,
    /// What stands for [`WOOD`] in ledges.
    ledge: &'static str,
    liquid: &'static str,
    /// The fill's colours, and the darker ones that make a back wall of it.
    wall: (&'static str, &'static str),
}

fn rows(theme: Theme) -> [Vec<Canvas>; 4] {
    let Theme { ground, decorations, ledge, liquid, wall } = theme;
    let (spikes, sign) = (fixtures::spikes(), fixtures::sign());

    let mut second = fixtures::ledges().map(|tile| tile.recoloured(WOOD, ledge)).to_vec();
    second.extend([spikes.clone(), fixtures::crate_box()]);
    second.extend(ground.variants());
    second.extend((0..4).map(|frame| fixtures::surface(liquid, frame)));
    second.extend([fixtures::depth(liquid), ground.fill.recoloured(wall.0, wall.1)]);

    let standing = decorations.standing.iter().map(|thing| thing.standing(16));
    let hanging = decorations.hanging.iter().map(|thing| thing.hanging(16));
    [
        (0..16).map(|open| ground.tile(open)).collect(),
        second,
        standing.chain(hanging).chain([sign.clone()]).collect(),
        vec![spikes.upside_down(), spikes.turned(), spikes.turned().mirrored(), sign.mirrored()],
    ]
}

pub(super) fn tiles() -> Canvas {
    let themes = [
        Theme {
            ground: materials::meadow(),
            decorations: decorations::meadow(),
            ledge: WOOD,
            liquid: "NBSw",
            wall: ("erb", "xer"),
        },
        Theme {
            ground: materials::cave(),
            decorations: decorations::cave(),
            ledge: "ndsmlh",
            liquid: "FGLy",
            wall: ("nds", "knd"),
        },
        Theme {
            ground: materials::roastery(),
            decorations: decorations::roastery(),
            ledge: "erbOYy",
            liquid: "ROYy",
            wall: ("erb", "xee"),
        },
    ];
    Canvas::grid(&themes.map(rows).concat())
}
