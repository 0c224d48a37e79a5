//! Manifests and the files of a package.
