//! Reads glTF models.
