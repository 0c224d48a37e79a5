//! What is particular to the c SDK.
