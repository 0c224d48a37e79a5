use std::fmt;

/// A physical key: a place on the keyboard, named after what a US layout has there.
///
/// WASD so stays under the left hand on any layout. The number is the USB HID usage code, which is
/// also SDL's scancode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "u16", into = "u16")]
pub struct Key(u16);

impl TryFrom<u16> for Key {
    type Error = &'static str;

    fn try_from(code: u16) -> Result<Self, Self::Error> {
        Self::from_scancode(code.into()).ok_or("no key has that number")
    }
}

impl From<Key> for u16 {
    fn from(key: Key) -> Self {
        key.0
    }
}

macro_rules! keys {
    ($($code:literal $constant:ident $name:literal,)+) => {
        impl Key {
            $(
                #[doc = concat!("The key named `", $name, "`.")]
                pub const $constant: Self = Self($code);
            )+

            /// In the order of their codes.
            pub(crate) const NAMED: &[(Self, &str)] = &[$((Self::$constant, $name)),+];
        }
    };
}

keys! {
    4 A "A", 5 B "B", 6 C "C", 7 D "D", 8 E "E", 9 F "F", 10 G "G", 11 H "H", 12 I "I", 13 J "J",
    14 K "K", 15 L "L", 16 M "M", 17 N "N", 18 O "O", 19 P "P", 20 Q "Q", 21 R "R", 22 S "S",
    23 T "T", 24 U "U", 25 V "V", 26 W "W", 27 X "X", 28 Y "Y", 29 Z "Z",
    30 DIGIT_1 "1", 31 DIGIT_2 "2", 32 DIGIT_3 "3", 33 DIGIT_4 "4", 34 DIGIT_5 "5", 35 DIGIT_6 "6",
    36 DIGIT_7 "7", 37 DIGIT_8 "8", 38 DIGIT_9 "9", 39 DIGIT_0 "0",
    40 ENTER "Enter", 41 ESCAPE "Escape", 42 BACKSPACE "Backspace", 43 TAB "Tab", 44 SPACE "Space",
    45 MINUS "Minus", 46 EQUALS "Equals", 47 LEFT_BRACKET "LeftBracket",
    48 RIGHT_BRACKET "RightBracket", 49 BACKSLASH "Backslash", 50 NON_US_HASH "NonUsHash",
    51 SEMICOLON "Semicolon", 52 APOSTROPHE "Apostrophe", 53 GRAVE "Grave", 54 COMMA "Comma",
    55 PERIOD "Period", 56 SLASH "Slash", 57 CAPS_LOCK "CapsLock",
    58 F1 "F1", 59 F2 "F2", 60 F3 "F3", 61 F4 "F4", 62 F5 "F5", 63 F6 "F6", 64 F7 "F7", 65 F8 "F8",
    66 F9 "F9", 67 F10 "F10", 68 F11 "F11", 69 F12 "F12",
    70 PRINT_SCREEN "PrintScreen", 71 SCROLL_LOCK "ScrollLock", 72 PAUSE "Pause",
    73 INSERT "Insert", 74 HOME "Home", 75 PAGE_UP "PageUp", 76 DELETE "Delete", 77 END "End",
    78 PAGE_DOWN "PageDown", 79 RIGHT "Right", 80 LEFT "Left", 81 DOWN "Down", 82 UP "Up",
    83 NUM_LOCK "NumLock", 84 KEYPAD_DIVIDE "KeypadDivide", 85 KEYPAD_MULTIPLY "KeypadMultiply",
    86 KEYPAD_MINUS "KeypadMinus", 87 KEYPAD_PLUS "KeypadPlus", 88 KEYPAD_ENTER "KeypadEnter",
    89 KEYPAD_1 "Keypad1", 90 KEYPAD_2 "Keypad2", 91 KEYPAD_3 "Keypad3", 92 KEYPAD_4 "Keypad4",
    93 KEYPAD_5 "Keypad5", 94 KEYPAD_6 "Keypad6", 95 KEYPAD_7 "Keypad7", 96 KEYPAD_8 "Keypad8",
    97 KEYPAD_9 "Keypad9", 98 KEYPAD_0 "Keypad0", 99 KEYPAD_PERIOD "KeypadPeriod",
    100 NON_US_BACKSLASH "NonUsBackslash", 101 MENU "Menu", 103 KEYPAD_EQUALS "KeypadEquals",
    104 F13 "F13", 105 F14 "F14", 106 F15 "F15", 107 F16 "F16", 108 F17 "F17", 109 F18 "F18",
    110 F19 "F19", 111 F20 "F20", 112 F21 "F21", 113 F22 "F22", 114 F23 "F23", 115 F24 "F24",
    224 LEFT_CTRL "LeftCtrl", 225 LEFT_SHIFT "LeftShift", 226 LEFT_ALT "LeftAlt",
    227 LEFT_SUPER "LeftSuper", 228 RIGHT_CTRL "RightCtrl", 229 RIGHT_SHIFT "RightShift",
    230 RIGHT_ALT "RightAlt", 231 RIGHT_SUPER "RightSuper",
}

impl Key {
    /// One more than the highest scancode.
    pub(crate) const COUNT: usize = 512;

    /// The key with this scancode, or `None` for 0 (unknown) and beyond 511.
    pub fn from_scancode(scancode: u32) -> Option<Self> {
        (1..Self::COUNT as u32).contains(&scancode).then_some(Self(scancode as u16))
    }

    /// The USB HID usage code.
    pub const fn scancode(self) -> u32 {
        self.0 as u32
    }
}

/// The name used in bindings. A key without one, such as a media key, is `Scancode` and its number.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.binary_search_by_key(self, |&(key, _)| key) {
            Ok(index) => f.write_str(Self::NAMED[index].1),
            Err(_) => write!(f, "Scancode{}", self.0),
        }
    }
}
