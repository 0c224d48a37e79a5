//! What a scene holds after each of its systems, to find the one at which two runs part.

use super::Scene;
use super::slot::Slot;
use crate::services::Services;
use std::collections::BTreeMap;
use xxhash_rust::xxh3::xxh3_64;

/// A hash for each type and each other part, by name.
pub(crate) type Digest = BTreeMap<String, u64>;

pub(crate) struct Probe {
    /// Absent for a native system.
    pub(crate) guest: Option<String>,
    /// Absent before the first.
    pub(crate) system: Option<String>,
    pub(crate) digest: Digest,
}

impl Scene {
    pub(crate) fn digest(&self, services: &Services) -> Digest {
        let (stores, mut digest) = (&services.stores, self.world.hashes());
        let others = [
            ("store.session", stores.session.encode()),
            ("store.persistent", stores.persistent.encode()),
            ("the music", serde_json::to_vec(&stores.console).expect("it is plain data")),
            ("what it asks of the engine", format!("{:?}", self.requests).into()),
            ("its faults", self.slots.iter().flat_map(|slot| slot.report.faults.to_le_bytes()).collect()),
        ];
        digest.extend(others.map(|(name, bytes)| (name.into(), xxh3_64(&bytes))));
        digest
    }

    /// A hash of each guest's private state that leaves out the order of its bytes, since that of a hash map may differ.
    pub(crate) fn private_digest(&mut self) -> Digest {
        let entry = |slot: &mut Slot| {
            let mut state = slot.guest.peek().unwrap_or_default();
            state.sort_unstable();
            (slot.source.name.clone(), xxh3_64(&state))
        };
        self.slots.iter_mut().map(entry).collect()
    }

    /// After the system with this index in the schedule, or before any.
    pub(super) fn probe(&self, services: &mut Services, after: Option<usize>) {
        if services.probes.is_none() {
            return;
        }
        let system = after.and_then(|index| self.systems.schedule.systems().get(index));
        let slot = system.and_then(|(_, runner)| runner.slot());
        let guest = slot.map(|slot| self.slots[slot].source.name.clone());
        let probe = Probe { guest, system: system.map(|(order, _)| order.name.clone()), digest: self.digest(services) };
        services.probes.get_or_insert_default().push(probe);
    }
}
