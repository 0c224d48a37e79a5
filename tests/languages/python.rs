//! What is particular to the python SDK.
