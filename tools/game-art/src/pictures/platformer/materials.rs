//! What each theme's ground is made of: turf on soil, moss on rock, and steel on brick.

use super::ground::Ground;
use crate::pictures::canvas::{sprite, sprites};

pub(super) fn meadow() -> Ground {
    Ground {
        fill: sprite(
            "
            rrrrrrrrrrrrrrrr
            rrrrrrrrrrrrrrrr
            rrrbbrrrrrrrrrrr
            rrreerrrrrrrrrrr
            rrrrrrrrrrrrerrr
            rrrrrrrrrrrrrrrr
            rrrrrrrrrrrrrrrr
            rrrrrrrrrrrrrrrr
            rrrrrrrrrrrrrrrr
            rrrrrrrrrrrrrrrr
            rrrrrrrrrrbrrrrr
            rrrrrrrrrrrrrrrr
            rrrrrrrrrrrrrrrr
            rrrrrerrrrrrrrrr
            rrrrrrrrrrrrrrrr
            rrrrrrrrrrrrrrrr",
        ),
        cap: sprite(
            "
            GGGGGGGGGGGGGGGG
            LLLyyLLLLLLLyLLL
            LLLLLLLLLLLLLLLL
            LGLLGGGLLGLLLGGL
            GGGLGGGGGGGLGGGG
            GGGGGFGGGGGGGFGG
            FGGFFeFGGGFGFeFF
            eFFeereFGFeFeree
            reerrbrrFererbrr
            brrbbbbbrrbrbbbb
            bbbbccbbbbbbbbcb
            bbbbbbbbbbbbbbbb
            .bbb..bbbbb..bb.
            ........bb......",
        ),
        crust: sprite(
            "
            bbbbbbbbbbbbbbbb
            bcccccbbccccbbcb
            bbccbbbbbccbbbbb
            .bbbbb..bbbbb.b.
            ..bb.....bb.....",
        ),
        corner: &[3, 1, 1],
        outline: 'x',
        finds: sprites(
            "
            ..cccb... ......... ...ttt...
            .cttccbb. tt.....tt ..tbbbt..
            cctccbbbb .tttttttc .tbttcbt.
            bccbbbbbe tcceeeecc .tbtbbbc.
            ebbbbbbe. ee.....ee .ctbccce.
            .eeeeee.. ......... ..eccee..",
        ),
    }
}

pub(super) fn cave() -> Ground {
    Ground {
        fill: sprite(
            "
            dddddnnddddddddd
            ddddddnddssddddd
            dssdddnddddddddd
            ddddddnndddddddd
            dddddnnnnddddddn
            nddnnndddnnnddnn
            nnnddddddddnnnnd
            dnddssdddddddndd
            dndsdddddddddndd
            dddddddddddddddd
            dndddddddddddnds
            dnnddddddddddndd
            nnnndddddddnnndd
            dddnnnddnnnddnnn
            dddddnnndddddddd
            dddddddddddddddd",
        ),
        cap: sprite(
            "
            ssssssssssssssss
            MMhMMMMMMMhhMMMM
            gMMggMMggMMMgMMg
            TggTTggTTgggTggT
            nTTnnTgTnTTTnTTn
            snnssnTnsnnnsnns
            smmsssnssmmmssss
            sssssdssssssssds
            .sss..nsssssn..s
            .......nnnnn....",
        ),
        crust: sprite(
            "
            ssssssssssssssss
            smmmmsdsmmmssdms
            ssmsssnssssssnss
            nssssn.nssssn.ns
            .nnnn...nnnn...n",
        ),
        corner: &[3, 2, 1],
        outline: 'k',
        finds: sprites(
            "
            ...nn.... ....nn... ..nnnn...
            ..nvVn... .n.nISn.. .nsmmsn..
            .nvvVUnn. nSnnSBn.. nsmssssn.
            .nvVUnvVn nBNnSBnn. nssssYsn.
            ..nVUnVUn .nnnBNnSn .nsYssn..
            ...nn.nn. ....nn.n. ..nnnn...",
        ),
    }
}

pub(super) fn roastery() -> Ground {
    Ground {
        fill: sprite(
            "
            rbbbrrrerrrrrrre
            rrrrrrrerrrrrrre
            rrrrrrrerrrrrrre
            eeeeeeeeeeeeeeee
            rrrerrrrrrrerrrr
            rrrerrrrrrrerrrr
            rrrerrrrrrrerrrr
            eeeeeeeeeeeeeeee
            rrrrrrrerbbbbrre
            rrrrrrrerrrrrrre
            rrrrrrrerrrrrrre
            eeeeeeeeeeeeeeee
            rrrerrrrrrrerrrr
            rrrerrrrrrrerrrr
            rrrerrrrrrrerrrr
            eeeeeeeeeeeeeeee",
        ),
        cap: sprite(
            "
            mmmmmmmmmmmmmmmm
            lwwwllllllllwllm
            mmmmmmmmmmmmmmms
            mmwmmmmmmmmmwmms
            mmdmmmmmmmmmdmms
            sssssssssssssssd
            kkkkkkkkkkkkkkkk
            xxxxxxxxxxxxxxxx",
        ),
        crust: sprite(
            "
            ssssssssssssssss
            mmmmmmmmmmmmmmms
            ssslsssssslssssd
            xxxxxxxxxxxxxxxx",
        ),
        corner: &[1],
        outline: 'k',
        finds: sprites(
            "
            kkkkkkkkk ..kkkkk.. eeeeeeee.
            ksssssssk .kcttcbk. ecccccbe.
            kxOYYOOxk kctkkkbrk ebbbbbbe.
            ksssssssk kcckxkbrk ebbbbbbe.
            kxRROORxk .kbbbbrk. eeeeeeee.
            kkkkkkkkk ..kkkkk.. .........",
        ),
    }
}
