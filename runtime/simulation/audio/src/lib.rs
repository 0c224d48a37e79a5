//! Sounds, voices and the mixer. This crate is internal to Caffeine.
