//! Tiled files for tests.

use super::Project;
use caffeine::Image;
use caffeine::glam::UVec2;

/// The colours of the first four tiles.
pub(crate) const TILE_COLOURS: [[u8; 4]; 4] =
    [[255, 0, 0, 255], [0, 255, 0, 255], [0, 255, 255, 255], [255, 255, 0, 255]];

/// Of 8×8 pixels: 1 is rock, 2 a one-way plank, 3 spikes in its lower half, and 4 blinks between itself and 2.
const TILESET: &str = r#"<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="4" columns="2">
 <image source="../art/tiles.png" width="16" height="16"/>
 <tile id="0" type="rock"><properties>
  <property name="solid" type="bool" value="true"/><property name="hardness" type="int" value="3"/></properties></tile>
 <tile id="1" type="plank"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
 <tile id="2" type="spikes"><properties><property name="trigger" type="bool" value="true"/>
  <property name="collision_layer" type="int" value="2"/><property name="collision_mask" type="int" value="5"/></properties>
  <objectgroup><object x="0" y="4" width="8" height="4"/></objectgroup></tile>
 <tile id="3" type="lamp"><animation><frame tileid="3" duration="100"/><frame tileid="1" duration="100"/></animation></tile>
</tileset>"#;

/// A tile layer from rows of digits with spaces between the rows.
pub(crate) fn tile_layer(attributes: &str, rows: &str) -> String {
    let (width, height) = (rows.split(' ').next().unwrap().len(), rows.split(' ').count());
    let cells = Vec::from_iter(rows.matches(|it: char| it != ' ')).join(",");
    format!(r#"<layer {attributes} width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>"#)
}

/// A map of 6×3 cells with these layers, for the folder `maps`.
pub(crate) fn tiled_map(layers: &str) -> String {
    let tileset = r#"<tileset firstgid="1" source="tiles.tsx"/>"#;
    format!("<map width=\"6\" height=\"3\" tilewidth=\"8\" tileheight=\"8\">{tileset}\n{layers}</map>")
}

impl Project {
    /// Adds `maps/a.tmx` with these layers, and its tileset.
    pub(crate) fn map(&self, layers: &str) -> &Self {
        let sheet = Image::from_fn(UVec2::splat(16), |x, y| TILE_COLOURS[(y / 8 * 2 + x / 8) as usize]).unwrap();
        self.write("art/tiles.png", sheet.to_png())
            .write("maps/tiles.tsx", TILESET)
            .write("maps/a.tmx", tiled_map(layers))
    }
}
