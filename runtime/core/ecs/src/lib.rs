//! Entities, components, resources, events and the schedule.
