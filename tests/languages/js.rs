//! What is particular to the js SDK.
