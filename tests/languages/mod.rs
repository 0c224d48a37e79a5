//! Gameplay in C, Python and JavaScript, beside Rust.

mod c;
mod js;
mod python;
