//! Transforms, the predefined components and scene files.
