//! End-to-end tests: real guests, built by the real command, in the real engine. They are one binary, to link once.

mod allocations;
mod animation;
mod assets;
mod audio;
mod backtraces;
mod compat;
mod conveniences;
mod dev;
mod draw;
mod embedding;
mod faults;
mod files;
mod help;
mod hierarchy;
mod imports;
mod languages;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod leaks;
mod limits;
mod links;
mod messages;
#[cfg(target_os = "linux")]
mod misbehaving;
mod mod_commands;
mod mod_files;
mod mod_systems;
mod mod_updates;
mod models;
mod mods;
mod overlay;
mod packs;
mod patches;
mod permissions;
mod physics;
mod pictures;
mod platformer;
mod profiler;
mod reference;
mod reloading;
mod replay;
mod saves;
mod scenery;
mod scenes;
mod sdk;
mod sdk_types;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod soak;
mod standalone;
mod support;
mod survivors;
mod swaps;
mod swarm;
mod terminal;
mod text;
mod tile_maps;
mod transitions;
mod tutorial;
mod ui;
mod walkers;
mod wasi;
#[cfg(target_os = "linux")]
mod window;
