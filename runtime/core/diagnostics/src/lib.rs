//! Logging, and errors that name their place.
