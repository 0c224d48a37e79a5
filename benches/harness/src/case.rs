//! A row of results, and whether it meets its targets.

use crate::Times;
use serde_json::{Value, json};

/// One row of results. Lower is better.
pub struct Case {
    pub(crate) name: String,
    unit: &'static str,
    /// Or why it was not measured.
    ours: Result<Times, String>,
    peers: Vec<(&'static str, Times)>,
    targets: Vec<Target>,
}

/// The most that our median may be.
#[derive(Clone, Copy)]
pub enum Target {
    /// As a multiple of the best peer's.
    Ratio(f64),
    /// As a multiple of that peer's.
    RatioTo(&'static str, f64),
    /// In the case's unit.
    AtMost(f64),
}

impl Case {
    /// With no peer and no target.
    pub fn new(name: impl Into<String>, unit: &'static str, ours: Times) -> Self {
        Self { name: name.into(), unit, ours: Ok(ours), peers: Vec::new(), targets: Vec::new() }
    }

    /// For what this machine cannot measure. It meets no target, and is `null` in the file.
    pub fn not_measured(name: impl Into<String>, unit: &'static str, why: impl Into<String>) -> Self {
        Self { name: name.into(), unit, ours: Err(why.into()), peers: Vec::new(), targets: Vec::new() }
    }

    /// Puts a heading before its name.
    pub fn under(self, heading: &str) -> Self {
        Self { name: format!("{heading}: {}", self.name), ..self }
    }

    /// Adds a peer.
    pub fn against(mut self, peer: &'static str, theirs: Times) -> Self {
        self.peers.push((peer, theirs));
        self
    }

    /// Adds a target.
    pub fn aiming_at(mut self, target: Target) -> Self {
        self.targets.push(target);
        self
    }

    pub(crate) fn line(&self, width: usize) -> String {
        let Self { name, unit, ours, peers, targets } = self;
        let mut line = match ours {
            Ok(ours) => format!("{name:<width$}{:>11.3} {unit:<9}", ours.median),
            Err(why) => format!("{name:<width$}  not measured: {why}"),
        };
        for (ours, (peer, theirs)) in ours.iter().flat_map(|ours| peers.iter().map(move |peer| (ours, peer))) {
            let (ratio, fastest) = (ours.median / theirs.median, ours.fastest / theirs.fastest);
            line += &format!("   {peer} {:>7.3}", theirs.median);
            line.extend(ratio.is_finite().then(|| format!(", ratio {ratio:.2} (fastest {fastest:.2})")));
        }
        line.extend(targets.iter().map(|&target| self.verdict(target)));
        line
    }

    fn verdict(&self, target: Target) -> String {
        // NaN, which meets nothing, if there is no such peer.
        let best = |name: Option<&str>| {
            let peers = self.peers.iter().filter(|(peer, _)| name.is_none_or(|name| name == *peer));
            peers.map(|(_, theirs)| theirs.median).fold(f64::NAN, f64::min)
        };
        let (limit, words) = match target {
            Target::Ratio(most) => (most * best(None), format!("{most} times")),
            Target::RatioTo(peer, most) => (most * best(Some(peer)), format!("{most} of {peer}")),
            Target::AtMost(most) => (most, format!("{} {}", (most * 1000.0).round() / 1000.0, self.unit)),
        };
        let outcome = self.ours.as_ref().map_or("", |ours| if ours.median <= limit { ": met" } else { ": MISSED" });
        format!("   target {words}{outcome}")
    }

    pub(crate) fn row(&self) -> Value {
        let peers: Value = self.peers.iter().map(|&(peer, theirs)| (peer, theirs.median)).collect();
        let ours = self.ours.as_ref().ok().map(|ours| ours.median);
        json!({ "case": self.name, "unit": self.unit, "ours": ours, "peers": peers })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn case() -> Case {
        Case::new("walk", "ms", Times::one(3.0)).against("slow", Times::one(12.0)).against("quick", Times::one(2.0))
    }

    #[test]
    fn a_ratio_is_to_the_best_peer_unless_one_is_named() {
        let verdict = |target| case().verdict(target);
        assert_eq!(verdict(Target::Ratio(1.0)), "   target 1 times: MISSED");
        assert_eq!(verdict(Target::Ratio(1.5)), "   target 1.5 times: met");
        assert_eq!(verdict(Target::RatioTo("slow", 0.3)), "   target 0.3 of slow: met");
        assert_eq!(verdict(Target::RatioTo("absent", 9.0)), "   target 9 of absent: MISSED");
        assert_eq!(verdict(Target::AtMost(2.5)), "   target 2.5 ms: MISSED");
    }

    #[test]
    fn a_row_has_every_peer() {
        let peers = json!({ "slow": 12.0, "quick": 2.0 });
        assert_eq!(case().row(), json!({ "case": "walk", "unit": "ms", "ours": 3.0, "peers": peers }));
    }

    #[test]
    fn what_is_not_measured_has_no_figure_and_no_verdict() {
        let case = Case::not_measured("draw", "ms", "there is no GPU").aiming_at(Target::AtMost(2.0));
        assert_eq!(case.line(4), "draw  not measured: there is no GPU   target 2 ms");
        assert_eq!(case.row()["ours"], Value::Null);
    }
}
