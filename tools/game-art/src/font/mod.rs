//! The pixel font of both games, from the drawings in `glyphs.txt`. It is crisp at size 8 and its multiples.

mod glyphs;
mod outline;
mod tables;
#[cfg(test)]
mod tests;
mod truetype;

pub(crate) fn files() -> Vec<crate::File> {
    let font = truetype::file(tables::all(&glyphs::all()));
    ["platformer", "survivors"].map(|game| (format!("{game}/art/pixel.ttf"), font.clone())).into()
}
