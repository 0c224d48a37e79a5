//! Devices, actions and axes, as a tick sees them.
