//! What the barista throws, picks up and chooses from.

use crate::pictures::canvas::{Canvas, sprite, sprites};
use crate::pictures::shapes::{around, ball, block};
use crate::pictures::sheet::Clip;
use crate::pictures::{puffs, symbols};

/// Eight frames of a spin, from a thing that points right and the same thing an eighth of a turn on.
fn spin(pair: [Canvas; 2]) -> Vec<Canvas> {
    let pair = pair.map(|thing| thing.inked().centred(16));
    std::iter::successors(Some(pair), |pair| Some(pair.each_ref().map(Canvas::turned))).take(4).flatten().collect()
}

fn saucer(degrees: i32) -> Canvas {
    let mut saucer = ball(14, 14, "S").rimmed(1, 1, 'B');
    saucer.dab(&ball(12, 12, "w"), (7, 7));
    saucer.dab(&ball(6, 6, "h").rimmed(-1, -1, 'l'), (7, 7));
    let mut gleam = Canvas::new(14, 14);
    for half in [0, 180] {
        let (x, y) = around(degrees + half, 6);
        gleam.dab(&block(4, 4, 'w'), (7 + x, 7 + y));
    }
    saucer.map(|x, y, colour| if gleam.covers(x, y) && "SB".contains(colour) { 'Y' } else { colour }).inked()
}

/// The spoon points right and does not spin, so that a game can turn it the way it flies.
pub(super) fn shots() -> Vec<Clip> {
    let bean = sprites(
        "
        ........ ........
        ..tttt.. .tttt...
        .tffttc. .trftc..
        trrrttcc .ttrrtc.
        cttrrrrb .cttrcc.
        .ccccbb. ..cccrb.
        ..bbbb.. ...cbbb.
        ........ ........",
    );
    let spoon = sprite(
        "
        .........wwww.
        ww......wmmllw
        lwwwwwwwwmlllw
        mm......lllwwl
        .........llll.",
    );
    vec![
        Clip::new("bean", 18, spin(bean)),
        Clip::new("spoon", 14, [3, 8, 10, 12].map(|along| symbols::glint(&spoon, along).inked().centred(16))),
        Clip::new("saucer", 16, (0..4).map(|at| saucer(45 * at))),
        Clip::new("steam", 10, (0..6).map(|at| puffs::cloud(20 * at))),
    ]
}

pub(super) fn pickups() -> Vec<Clip> {
    let gem = sprite("..I.. .IhS. IhISB ISSBB .SBB. ..B..");
    let big = sprite("..LLLG.. .LyyLGG. LyyLLGGF LLLGGFFF .GLGGFF. ..GGFF.. ...GF...").recoloured("yLGF", "wyYO");
    let magnet = sprite("ww...ww ll...ll OR...OR OR...OR ORR.RRW .RRRRW. ..WWW..");
    let twinkle = |name, thing: &Canvas| {
        let frame = |(glint, top, seconds)| (symbols::glint(thing, glint).inked().placed(12, top), seconds);
        Clip::timed(name, [(-9, 2, 0.5), (3, 1, 0.08), (5, 1, 0.08), (7, 1, 0.08), (-9, 1, 0.25)].map(frame))
    };
    vec![
        twinkle("gem", &gem),
        twinkle("gem_big", &big),
        twinkle("heart", &symbols::small_heart()),
        twinkle("magnet", &magnet),
    ]
}

pub(super) fn icons() -> [(&'static str, Canvas); 10] {
    let [bean, spoon, steam] = sprites(
        "
        .......tttc... .........lll.. ...h....h.....
        .....ttfftcrb. ........lwwll. ..h....h...h..
        ....tfftccrtb. .......lwwlllm ..hI...hI.h...
        ...tfttccrtcbb .......lwllllm ...hI...h.I...
        ..tttcccrrcbbb .......llllmmm ...I...I......
        ..ttccccrtcbbr .......lllmmm. ..............
        .ttcccrrrcbbbr ......lmmmmm.. .wwwwwwwww....
        .tccrrrttcbbr. .....lm....... .wrbbbbbrlwll.
        .tccrtccbbbbr. ....lm........ .wwwwwwwll..l.
        .ccrrccbbbbr.. ...lm......... .wRRRRRRWW..m.
        .ccrtcbbbbr... .llm.......... .wwwwwwlllmm..
        .brcbbbbrr.... lwlm.......... ..wwwwllm.....
        ..bbbrrr...... llm........... llllllllmmm...",
    );
    let [boots, magnet, power] = sprites(
        "
        ......ffft.... ..y..y..y..y.. ......R.......
        w.....RRRW.... .............. .....RR.......
        wwl...ORRW.... .wwwl....wwwl. .....ROR...R..
        .wwwl.ORww.... .lllm....lllm. ..R.ROOR..RR..
        llwwwlORRW.... .ORRW....ORRW. ..RRROOORROR..
        .llwwlORww.... .ORRW....ORRW. .RROROYOOOORR.
        ...lmORRRRR... .ORRW....ORRW. .ROOOYYYOOOOR.
        ....ORRRRROOR. .ORRW....ORRW. RROOYYyYYYOORR
        ....RRRRRRRRRW .ORRRW..ORRRW. ROOYYyyyyYYOOR
        ....WWRRRRRRWW .RRRRROORRRRW. ROOYyywwyyYOOR
        ....wwwwwwwwwl ..RRRRRRRRRW.. .ROYywwwwyYOR.
        ....lll..lllm. ...WRRRRRWW... ..ROYywwyYOR..
        .............. .....WWWW..... ....OYYYYO....",
    );
    let icon = |thing: Canvas| thing.inked().centred(16);
    [
        ("bean", icon(bean)),
        ("spoon", icon(spoon)),
        ("saucer", saucer(135)),
        ("steam", icon(steam)),
        ("boots", icon(boots)),
        ("heart", icon(symbols::heart())),
        ("magnet", icon(magnet)),
        ("clock", icon(symbols::clock(14))),
        ("skull", icon(symbols::skull())),
        ("power", icon(power)),
    ]
}
