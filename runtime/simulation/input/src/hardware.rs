/// Tells connected gamepads apart. Any number will do, such as SDL's joystick id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct PadId(pub u32);

macro_rules! controls {
    ($(#[$doc:meta])* $name:ident { $($(#[$case_doc:meta])* $case:ident,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$case_doc])* $case,)+
        }

        impl $name {
            /// Every case, in order.
            pub const ALL: &[Self] = &[$(Self::$case),+];

            /// The case at `index`, counting from 0.
            pub fn from_index(index: usize) -> Option<Self> {
                Self::ALL.get(index).copied()
            }

            /// The name of the case. In a binding it follows `Mouse` or `Pad`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$case => stringify!($case),)+
                }
            }
        }
    };
}

controls! {
    /// A mouse button, in SDL's order, which counts from 1.
    MouseButton {
        /// The primary button.
        Left,
        /// The wheel, pressed.
        Middle,
        /// The secondary button.
        Right,
        /// The first side button.
        Back,
        /// The second side button.
        Forward,
    }
}

controls! {
    /// A gamepad button, named by its place and in the order of `SDL_GamepadButton`.
    PadButton {
        /// The bottom face button: Xbox A, PlayStation cross.
        South,
        /// The right face button: Xbox B, PlayStation circle.
        East,
        /// The left face button: Xbox X, PlayStation square.
        West,
        /// The top face button: Xbox Y, PlayStation triangle.
        North,
        /// Back, select or view.
        Back,
        /// The maker's logo.
        Guide,
        /// Start, options or menu.
        Start,
        /// The left stick, pressed.
        LeftStick,
        /// The right stick, pressed.
        RightStick,
        /// The left bumper.
        LeftShoulder,
        /// The right bumper.
        RightShoulder,
        /// Up on the directional pad.
        Up,
        /// Down on the directional pad.
        Down,
        /// Left on the directional pad.
        Left,
        /// Right on the directional pad.
        Right,
        /// Share, capture or microphone.
        Misc,
        /// The upper paddle under the right hand.
        RightPaddle1,
        /// The upper paddle under the left hand.
        LeftPaddle1,
        /// The lower paddle under the right hand.
        RightPaddle2,
        /// The lower paddle under the left hand.
        LeftPaddle2,
        /// The touchpad, pressed.
        Touchpad,
    }
}

controls! {
    /// A gamepad's analogue control, in the order of `SDL_GamepadAxis`.
    PadAxis {
        /// The left stick: -1 is left, 1 is right.
        LeftX,
        /// The left stick: -1 is up, 1 is down.
        LeftY,
        /// The right stick: -1 is left, 1 is right.
        RightX,
        /// The right stick: -1 is up, 1 is down.
        RightY,
        /// The left trigger: 0 at rest, 1 fully pulled.
        LeftTrigger,
        /// The right trigger: 0 at rest, 1 fully pulled.
        RightTrigger,
    }
}
