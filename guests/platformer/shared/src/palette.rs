//! The colours of the art that code needs too.

use caffeine_sdk::prelude::*;

pub const INK: Color = Color::hex(0x1a1226);
pub const MIST: Color = Color::hex(0x8489ab);
pub const WHITE: Color = Color::hex(0xfffaf0);
pub const BEAN: Color = Color::hex(0x8a4d38);
pub const LATTE: Color = Color::hex(0xdfa56f);
pub const RED: Color = Color::hex(0xd6404e);
pub const GOLD: Color = Color::hex(0xffb843);
