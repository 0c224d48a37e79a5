//! A game engine whose gameplay is WebAssembly components.
