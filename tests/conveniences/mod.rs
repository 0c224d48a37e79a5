//! What every game would otherwise write for itself.

mod data_files;
mod effects;
mod options;
mod systems;
