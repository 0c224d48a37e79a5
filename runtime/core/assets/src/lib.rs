//! Asset handles, background loading and file watching.
