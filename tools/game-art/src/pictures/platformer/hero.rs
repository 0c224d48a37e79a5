//! The coffee bean: a puppet of a body, a face, a leaf, gloves and shoes, in a cell of 24 pixels.

use crate::pictures::canvas::{Canvas, sprite, sprites};
use crate::pictures::shapes::{Point, block};
use crate::pictures::sheet::Clip;

const BODY: &str = "
    ....cccc....
    ..cttrfftc..
    .ctfrrftttc.
    .ctrrtttttc.
    cttrtttttttc
    cctrtttttttc
    cctrrttttttc
    bcccrctttttc
    bcccrcctttcb
    .bcrrcccccb.
    .bbrbbcccbr.
    ..rbbbbbbr..
    ....rrrr....";

/// In the order of [`Face`].
const FACES: &str = "
    ..wk.wk ....... ..wk.wk ..ww.ww ..k...k .......
    ..kk.kk ....... ..kk.kk ..wk.wk ...k.k. .k...k.
    ..kk.kk ..kk.kk ..kk.kk ..ww.ww ..k...k k.k.k.k
    .O..... .O..... .O..... ....... ....... .......
    ...e.e. ...e.e. ....e.. ...ee.. ...eee. .ewwwe.
    ....e.. ....e.. ....... ...eR.. ...eRe. ..eRe..";

/// In the order of [`Leaf`].
const LEAVES: &str = "
    ....... ....... ....... ...LL..
    .LLL... ....... ....... ...LLG.
    .GLLL.. LLLL... ....... ...LGG.
    ..GGLG. .GGLLG. ..LLLG. ....GG.
    .....G. ...G.G. LLGG.G. .....G.";

#[derive(Clone, Copy)]
enum Face {
    Calm,
    Blink,
    Eager,
    Wary,
    Pained,
    Glad,
}

#[derive(Clone, Copy)]
enum Leaf {
    Rest,
    Swept,
    Flat,
    Up,
}

/// Points count pixels ahead of the middle and above the floor. Of each pair, the limb behind the body comes first.
#[derive(Clone, Copy)]
struct Pose {
    /// Where the body's lowest point is.
    seat: Point,
    /// Pixels that the body gains in width and loses in height.
    squash: i32,
    face: Face,
    leaf: Leaf,
    hands: [Point; 2],
    feet: [Point; 2],
}

const STAND: Pose = Pose {
    seat: (0, 4),
    squash: 0,
    face: Face::Calm,
    leaf: Leaf::Rest,
    hands: [(7, 6), (-6, 6)],
    feet: [(3, 0), (-3, 0)],
};

fn draw(pose: Pose) -> Canvas {
    let place = |(x, y): Point| (12 + x, 22 - y);
    let mut body = sprite(BODY).stretched(pose.squash, -pose.squash);
    body.stamp(&sprites::<6>(FACES)[pose.face as usize], body.width - 8, body.height / 2 - 3);
    let (middle, top) = (12 + pose.seat.0, 24 - pose.seat.1 - body.height);
    let (glove, shoe) = (sprite("ww wf").inked(), sprite("RRp. RRRR").inked());

    let mut cell = Canvas::new(24, 24);
    for (foot, hip) in pose.feet.into_iter().zip([2, -2]) {
        cell.stroke(&block(2, 1, 'k'), &[place((pose.seat.0 + hip, pose.seat.1)), place((foot.0, foot.1 + 1))]);
    }
    cell.dab(&glove.recoloured("wf", "ft"), place(pose.hands[0]));
    cell.dab(&shoe.recoloured("Rp", "WR"), place(pose.feet[0]));
    cell.stamp(&sprites::<4>(LEAVES)[pose.leaf as usize].inked(), middle - 7, top - 6);
    cell.stamp(&body.inked(), middle - body.width / 2 - 1, top - 1);
    cell.dab(&shoe, place(pose.feet[1]));
    cell.dab(&glove, place(pose.hands[1]));
    cell
}

fn run() -> Clip {
    // One foot's round: it lands ahead, slides back, kicks up and swings forward.
    const FOOT: [Point; 8] = [(5, 0), (2, 0), (-2, 0), (-6, 2), (-5, 3), (-2, 2), (3, 2), (6, 2)];
    const HAND: [Point; 8] = [(-7, 8), (-6, 6), (-4, 6), (-2, 7), (-1, 7), (-3, 5), (-5, 7), (-7, 9)];
    const BOB: [(i32, i32, Leaf); 4] =
        [(4, 0, Leaf::Swept), (3, 1, Leaf::Rest), (4, 0, Leaf::Swept), (5, 0, Leaf::Flat)];
    let frame = |at: usize| {
        let (height, squash, leaf) = BOB[at % 4];
        let hands = [(1 - HAND[at].0, HAND[at].1), HAND[at]];
        draw(Pose { seat: (1, height), squash, leaf, hands, feet: [FOOT[(at + 4) % 8], FOOT[at]], ..STAND })
    };
    Clip::new("run", 18, (0..8).map(frame)).event("step", &[0, 4])
}

pub(super) fn clips() -> Vec<Clip> {
    let sigh = Pose { squash: 1, leaf: Leaf::Swept, hands: [(7, 5), (-6, 5)], ..STAND };
    let blink = Pose { face: Face::Blink, ..STAND };
    let idle = [
        (STAND, 0.45),
        (sigh, 0.4),
        (STAND, 0.45),
        (sigh, 0.4),
        (STAND, 0.2),
        (blink, 0.12),
        (STAND, 0.15),
        (sigh, 0.4),
    ];

    let leap = Pose {
        squash: -2,
        face: Face::Eager,
        leaf: Leaf::Flat,
        hands: [(7, 14), (-6, 6)],
        feet: [(3, 2), (-3, 0)],
        ..STAND
    };
    let soar = Pose { squash: -1, leaf: Leaf::Swept, feet: [(4, 3), (-4, 1)], ..leap };
    let fall = Pose { face: Face::Wary, leaf: Leaf::Up, hands: [(8, 13), (-7, 12)], feet: [(4, 0), (-4, 1)], ..STAND };
    let flail = Pose { hands: [(8, 11), (-7, 14)], feet: [(4, 1), (-4, 0)], ..fall };
    let land = Pose {
        seat: (0, 2),
        squash: 3,
        face: Face::Blink,
        leaf: Leaf::Flat,
        hands: [(9, 4), (-8, 4)],
        feet: [(4, 0), (-4, 0)],
    };
    let hurt = Pose { seat: (-1, 4), face: Face::Pained, feet: [(6, 3), (1, 1)], ..fall };
    let wince = Pose { squash: 1, leaf: Leaf::Rest, hands: flail.hands, ..hurt };
    let crouch = Pose { seat: (0, 3), squash: 2, face: Face::Glad, ..sigh };
    let hop = Pose {
        seat: (0, 6),
        face: Face::Glad,
        leaf: Leaf::Flat,
        hands: [(8, 16), (-7, 16)],
        feet: [(4, 2), (-4, 2)],
        ..STAND
    };
    let peak = Pose { seat: (0, 7), hands: [(7, 19), (-7, 19)], feet: [(5, 4), (-5, 4)], ..hop };

    vec![
        Clip::timed("idle", idle.map(|(pose, seconds)| (draw(pose), seconds))),
        run(),
        Clip::new("jump", 8, [leap, soar].map(draw)).once(),
        Clip::new("fall", 10, [fall, flail].map(draw)),
        Clip::new("land", 16, [land, Pose { face: Face::Calm, ..crouch }].map(draw)).once(),
        Clip::new("hurt", 12, [hurt, wince].map(draw)),
        Clip::new("cheer", 9, [crouch, hop, peak, hop, Pose { face: Face::Glad, ..STAND }].map(draw)),
    ]
}
