//! The barista, in a cell of 24 pixels. The horde's colours are all cool, so the eye finds her in a crowd.

use crate::pictures::canvas::{Canvas, sprite, sprites};
use crate::pictures::sheet::Clip;

/// Awake, blinking and hurt.
const HEADS: &str = "
    ..ROOOR.... ..ROOOR.... ..ROOOR....
    .ROORRwwR.. .ROORRwwR.. .ROORRwwR..
    .RRRRRwfR.. .RRRRRwfR.. .RRRRRwfR..
    WWRRRROOOOO WWRRRROOOOO WWRRRROOOOO
    bbbctttttt. bbbctttttt. bbbktttttk.
    bbtffkffkf. bbtfffffff. bbtfkfffkf.
    rbtffkffkf. rbtfkkfkkf. rbtkfffffk.
    .rrtpffffp. .rrtpffffp. .rrtffWWff.
    ...ttfff... ...ttfff... ...ttfWRf..";

/// Hanging, swinging and flying.
const PONYTAILS: &str = "
    ..cb .ccb c...
    .cbb cbbb bccb
    .bbr bbr. .bbb
    .br. .... ..r.
    .r.. .... ....";

/// With the near arm down, back and forward.
const TORSOS: &str = "
    ..wwRwwR. ..wwRwwR. ..wwRwwR.
    .wwlROOR. wwwlROOR. ..wwwOOR.
    .llRROORl fflRROORl ..llwffRl
    .ffWYYYY. ftWWYYYY. ..WWYftY.
    ..WRRRRR. ..WRRRRR. ..WRRRRR.";

/// Standing, then the four frames of a stride.
const LEGS: &str = "
    ...BB.NN.. ..BBB.NN.. ...BBNN... ..NNN.BB.. ...NNBB...
    ...BB.NN.. wwB....Nll ...wwNN... llN....Bww ...llBB...
    ...wwwlll. w......ll. .....lll.. l......ww. .....www..";

const CUP: &str = "
    wwww
    .tc.
    fcb.
    .wl.";

#[derive(Clone, Copy, Default)]
struct Pose {
    head: usize,
    ponytail: usize,
    torso: usize,
    legs: usize,
    /// Pixels that all above the legs sinks.
    sink: i32,
    /// Pixels that the head leads by.
    lean: i32,
    /// Pixels above the floor.
    hop: i32,
}

fn draw(pose: Pose) -> Canvas {
    let Pose { sink, lean, .. } = pose;
    let figure = Canvas::new(20, 17)
        .with(&sprites::<5>(LEGS)[pose.legs], 4, 14)
        .with(&sprites::<3>(TORSOS)[pose.torso], 5, 9 + sink)
        .with(&sprites::<3>(PONYTAILS)[pose.ponytail], 1 + lean, 3 + sink)
        .with(&sprites::<3>(HEADS)[pose.head], 5 + lean, sink)
        .with(&sprite(CUP), 14, 9 + sink);
    figure.inked().placed(24, 5 - pose.hop)
}

pub(super) fn clips() -> Vec<Clip> {
    let stand = Pose::default();
    let sigh = Pose { sink: 1, ..stand };
    let idle = [(stand, 0.5), (sigh, 0.4), (stand, 0.3), (Pose { head: 1, ..stand }, 0.12), (stand, 0.15), (sigh, 0.4)];
    let stride = |legs, torso| Pose { legs, torso, ponytail: 1, lean: 1, hop: 1, ..stand };
    let pass = |legs| Pose { legs, ponytail: 2, lean: 1, ..stand };
    let hurt = Pose { head: 2, ponytail: 2, torso: 1, legs: 1, lean: -1, hop: 1, sink: 0 };
    vec![
        Clip::timed("idle", idle.map(|(pose, seconds)| (draw(pose), seconds))),
        Clip::new("run", 10, [stride(1, 2), pass(2), stride(3, 1), pass(4)].map(draw)),
        Clip::new("hurt", 12, [hurt, Pose { head: 2, ponytail: 1, ..sigh }].map(draw)),
    ]
}
