use std::sync::Arc;

use glam::{Vec2, vec2};

use super::*;

const STYLE: TextStyle = TextStyle::sized(20.0);

fn set(text: &str, wrap: Option<f32>) -> Arc<TextLayout> {
    Font::built_in().layout(text, &STYLE, wrap)
}

fn width(text: &str) -> f32 {
    set(text, None).size().x
}

/// Noto Sans with one table put out of reach.
fn without(tag: &[u8; 4]) -> Vec<u8> {
    let mut file = notosans::REGULAR_TTF.to_vec();
    let at = file.windows(4).position(|found| found == tag).unwrap();
    file[at] = b'x';
    file
}

#[test]
fn the_default_font_covers_three_alphabets_in_every_cut() {
    for (bold, italic) in [(false, false), (true, false), (false, true), (true, true)] {
        let layout = Font::built_in().layout("ÀçőŁẞệ Ωάϊ ЖёЇ €", &TextStyle { bold, italic, ..STYLE }, None);
        assert!(layout.glyphs().len() == 16 && layout.glyphs().iter().all(|glyph| glyph.id != 0));
    }
    assert_eq!(set("漢", None).glyphs()[0].id, 0, "no font of the machine steps in");
}

#[test]
fn text_is_kerned_and_composed() {
    assert!(width("To") < width("T") + width("o") - 0.5);
    assert_eq!(set("e\u{301}", None).glyphs(), set("é", None).glyphs());
    assert_eq!(set("", None).size(), vec2(0.0, 25.0));
    assert!(width("a ") > width("a"), "a field's caret goes past a last space");
}

#[test]
fn every_character_of_latin_1_takes_room() {
    for character in ('!'..='~').chain('®'..='ÿ').chain(['ʼ']) {
        assert!(width(&format!("n{character}n")) > width("nn") + 2.0, "{character}");
    }
}

#[test]
fn a_mods_font_has_no_rules() {
    let plain = Font::decode(notosans::REGULAR_TTF, true).unwrap();
    assert_eq!(plain.layout("To", &STYLE, None).size().x, width("T") + width("o"));
    assert_eq!((plain.family().as_str(), plain.covers('Ж'), plain.covers('漢')), ("Noto Sans", true, false));
}

#[test]
fn lines_break_and_line_up() {
    assert_eq!(set("a\r\nb\n\nc\u{2029}", None).line_count(), 5);
    let two = width("one two");
    assert_eq!(set("one two three", Some(two)).size(), vec2(two, 50.0));
    assert_eq!(set("one two three", Some(two - 1.0)).line_count(), 3);
    assert_eq!(set("mmmm", Some(0.0)).line_count(), 4);
    for (align, share) in [(TextAlign::Left, 0.0), (TextAlign::Center, 0.5), (TextAlign::Right, 1.0)] {
        let layout = Font::built_in().layout("i\nwide", &TextStyle { align, ..STYLE }, Some(999.0));
        assert!((layout.glyphs()[0].position.x - (width("wide") - width("i")) * share).abs() < 0.01);
    }
}

#[test]
fn carets_follow_graphemes_lines_and_directions() {
    let layout = set("fie\u{301}\nb", None);
    assert_eq!([0, 1, 2, 3, 5, 6, 99].map(|byte| layout.next(byte)), [1, 2, 5, 5, 6, 7, 7]);
    assert_eq!([0, 1, 5, 99].map(|byte| layout.previous(byte)), [0, 0, 2, 6]);
    assert!(layout.caret(1).x > 0.0 && layout.caret(1).x < layout.caret(2).x, "it stands inside a ligature");
    assert_eq!((layout.caret(6).min(), layout.index_at(vec2(999.0, 1.0))), (vec2(0.0, 25.0), 5));
    let selected = Vec::from_iter(layout.selection(1..7));
    assert_eq!(Vec::from_iter(selected.iter().map(|rect| rect.min())), [layout.caret(1).min(), vec2(0.0, 25.0)]);

    let hebrew = set("אבג", None);
    assert!((hebrew.caret(0).x - hebrew.size().x).abs() < 0.01 && hebrew.caret(6).x.abs() < 0.01);
}

#[test]
fn any_text_in_any_style_has_sound_carets() {
    let mut random = fastrand::Rng::with_seed(1);
    let letters = Vec::from_iter("aVfi  \t\n\r\x1c\0\u{301}\u{200d}\u{202e}\u{2067}אبж漢👩-".chars());
    let odd = [f32::NAN, -1.0, 0.0, 1e-30, 1e30, f32::INFINITY];
    for _ in 0..1500 {
        let text = String::from_iter((0..random.usize(..14)).map(|_| random.choice(&letters).unwrap()));
        let mut number = |usual: f32| if random.u8(..5) == 0 { random.choice(odd).unwrap() } else { usual };
        let style = TextStyle { size: number(20.0), line_height: number(1.0), align: TextAlign::Center, ..STYLE };
        let wrap = Some(number(40.0));
        assert!(Font::built_in().set(&text, &style.made_valid(), Some(40.0)).is_some(), "{text:?} was given up");
        let layout = Font::built_in().layout(&text, &style, wrap);
        assert!(layout.size().is_finite() && layout.line_count() > 0, "{text:?}");
        for byte in 0..text.len() + 2 {
            let caret = layout.caret(byte);
            assert!(caret.min().is_finite() && caret.max().y <= layout.size().y * 1.001, "{text:?} at {byte}");
            let found = [layout.index_at(caret.center()), layout.index_at(Vec2::NAN), layout.next(byte)];
            assert!(found.iter().all(|&index| text.is_char_boundary(index)), "{text:?} at {byte}");
            assert!(layout.selection(byte..usize::MAX).all(|rect| rect.max().is_finite()));
        }
    }
}

#[test]
fn a_click_on_a_caret_finds_it() {
    let text = "Wrapped wörds, and averyveryverylongone\n\nend ";
    let layout = set(text, Some(90.0));
    for (byte, _) in text.char_indices() {
        assert_eq!(layout.index_at(layout.caret(byte).center()), byte);
    }
}

#[test]
fn the_cache_keeps_what_is_used_and_drops_the_rest() {
    let (kept, dropped) = (set("kept", None), Arc::downgrade(&set("dropped", None)));
    for number in 0..100 {
        set(&format!("{number}{}", "\n".repeat(2000)), None);
        assert!(Arc::ptr_eq(&kept, &set("kept", None)));
    }
    assert_eq!(dropped.strong_count(), 0);
}

#[test]
fn glyphs_that_a_font_lacks_come_from_the_default() {
    let mut file = notosans::REGULAR_TTF.to_vec();
    let record = file.windows(4).position(|tag| tag == b"cmap").unwrap();
    let table = u32::from_be_bytes(file[record + 8..][..4].try_into().unwrap()) as usize;
    file[table + 2..][..2].fill(0);
    let font = Font::decode(&file, false).unwrap();
    let glyph = font.layout("Ж", &STYLE, None).glyphs()[0];
    assert_eq!((glyph.face, glyph.id), (1, set("Ж", None).glyphs()[0].id));
    assert_eq!(font.layout(&"a".repeat(MAX_TEXT + 9), &STYLE, None).glyphs().len(), MAX_TEXT);
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    let cause = |bytes: &[u8]| Font::decode(bytes, false).err().unwrap();
    assert!(cause(b"").contains("not a font") && cause(b"wOF2....").contains("WOFF"));
    assert!(cause(&notosans::REGULAR_TTF[..40]).contains("list of tables"));
    assert!(cause(&notosans::REGULAR_TTF[..9000]).contains("cut short in its `"));
    assert!(cause(&without(b"hmtx")).contains("no `hmtx`") && cause(&without(b"glyf")).contains("no outlines"));
}

#[test]
fn damaged_fonts_are_refused_or_drawn() {
    let (mut random, mut rasteriser, mut drawn) = (fastrand::Rng::with_seed(2), Rasteriser::default(), 0);
    let tables = usize::from(notosans::REGULAR_TTF[5]);
    for round in 0..300 {
        let mut file = notosans::REGULAR_TTF.to_vec();
        // Random bytes of a whole file would nearly all be in glyphs that the text lacks.
        let record = 12 + 16 * random.usize(..tables);
        let [start, length] =
            [8, 12].map(|at| u32::from_be_bytes(file[record + at..][..4].try_into().unwrap()) as usize);
        for _ in 0..1 << random.u8(..9) {
            file[start + random.usize(..length.min(6000))] = random.u8(..);
        }
        let Ok(font) = Font::decode(&file, round % 2 == 0) else { continue };
        let layout = font.layout("Aé\tfi 0&", &TextStyle { bold: random.bool(), ..STYLE }, Some(50.0));
        assert!(layout.size().is_finite());
        for glyph in layout.glyphs() {
            let face = layout.faces()[usize::from(glyph.face)].clone().unwrap();
            let coverage = rasteriser.draw(&face, glyph.id, GlyphLook { size: 20.0, shift: 0.25, outline: 1.0 });
            drawn += coverage.inspect(|coverage| assert!(coverage.size.max_element() < 170)).map_or(0, |_| 1);
        }
    }
    assert!(drawn > 1000, "{drawn}");
}

#[test]
fn an_allowance_admits_what_stays_for_nothing_and_what_is_new_at_its_rate() {
    let (mut allowance, mut spending) = (Allowance::default(), Spending::default());
    let mut round = |texts: &[&str], style: TextStyle| {
        spending.begin(&allowance, Allowance::price(1, 1), Allowance::price(3, 3));
        let shown = String::from_iter(texts.iter().copied().filter(|text| spending.admit(text, &style, None)));
        spending.end(&mut allowance);
        shown
    };
    let letters = ["a", "b", "c", "d", "e"];
    assert_eq!([(); 4].map(|()| round(&letters, STYLE)), ["abc", "abcd", "abcde", "abcde"]);
    assert_eq!(round(&letters, TextStyle::sized(21.0)), "ab");
    assert_eq!(round(&letters, TextStyle::sized(22.0)), "a");
}
