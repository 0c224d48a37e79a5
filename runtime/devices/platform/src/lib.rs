//! The window, the event pump and gamepads.
