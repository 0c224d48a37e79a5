//! The order in which systems run.

use caffeine_diagnostics::suggest;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A system's public name and its place in a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Order {
    /// Unique in a schedule.
    pub name: String,
    /// Lower runs earlier. Ties run in the order in which they were added.
    pub priority: i32,
    /// Systems that must run later. The system moves up as far as that needs.
    pub before: Vec<String>,
    /// Systems that must run earlier. The system moves down as far as that needs.
    pub after: Vec<String>,
    /// Whether it also runs while the scene's time scale is zero.
    pub always: bool,
}

impl Order {
    /// A place by priority alone.
    pub fn new(name: &str, priority: i32) -> Self {
        Self { name: name.into(), priority, before: Vec::new(), after: Vec::new(), always: false }
    }

    /// Also runs while the scene's time scale is zero.
    pub fn always(self) -> Self {
        Self { always: true, ..self }
    }

    /// Also runs before another system.
    pub fn before(mut self, other: &str) -> Self {
        self.before.push(other.into());
        self
    }

    /// Also runs after another system.
    pub fn after(mut self, other: &str) -> Self {
        self.after.push(other.into());
        self
    }
}

/// Systems cannot be put in order.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum ScheduleError {
    #[error("two systems are named `{0}`")]
    Duplicate(String),
    #[error("system `{system}` names `{other}`, and there is no such system{hint}")]
    Unknown { system: String, other: String, hint: String },
    #[error("`before` and `after` make a cycle: {}", .0.join(", then "))]
    Cycle(Vec<String>),
}

/// Systems in running order. `S` is whatever the owner runs one by.
pub struct Schedule<S> {
    systems: Vec<(Order, S)>,
}

impl<S> Default for Schedule<S> {
    fn default() -> Self {
        Self { systems: Vec::new() }
    }
}

impl<S> Schedule<S> {
    /// Puts systems in order.
    pub fn new(systems: Vec<(Order, S)>) -> Result<Self, ScheduleError> {
        let ranks = ranks(&systems.iter().map(|(order, _)| order).collect::<Vec<_>>())?;
        let mut ranked: Vec<_> = ranks.into_iter().zip(systems).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        Ok(Self { systems: ranked.into_iter().map(|(_, system)| system).collect() })
    }

    /// The systems, first to last.
    pub fn systems(&self) -> &[(Order, S)] {
        &self.systems
    }
}

/// Each system's position in the running order.
fn ranks(orders: &[&Order]) -> Result<Vec<usize>, ScheduleError> {
    let mut by_name = FxHashMap::default();
    for (index, order) in orders.iter().enumerate() {
        if by_name.insert(order.name.as_str(), index).is_some() {
            return Err(ScheduleError::Duplicate(order.name.clone()));
        }
    }
    let find = |order: &Order, other: &String| {
        by_name.get(other.as_str()).copied().ok_or_else(|| ScheduleError::Unknown {
            system: order.name.clone(),
            other: other.clone(),
            hint: suggest(other, orders.iter().map(|order| &order.name)),
        })
    };
    let mut earlier = vec![Vec::new(); orders.len()];
    let mut pulled = vec![Vec::new(); orders.len()];
    for (index, order) in orders.iter().enumerate() {
        for other in &order.before {
            pulled[find(order, other)?].push(index);
            earlier[find(order, other)?].push(index);
        }
        for other in &order.after {
            earlier[index].push(find(order, other)?);
        }
    }

    // A system that must come before another borrows its turn, rather than hold that one back.
    let mut by_turn: Vec<usize> = (0..orders.len()).collect();
    by_turn.sort_by_key(|&index| orders[index].priority);
    let mut turn = vec![usize::MAX; orders.len()];
    for (position, &index) in by_turn.iter().enumerate() {
        let mut stack = vec![index];
        while let Some(index) = stack.pop() {
            if turn[index] == usize::MAX {
                turn[index] = position;
                stack.extend(&pulled[index]);
            }
        }
    }

    let mut later = vec![Vec::new(); orders.len()];
    (earlier.iter().enumerate()).for_each(|(index, all)| all.iter().for_each(|&first| later[first].push(index)));
    let mut waiting: Vec<usize> = earlier.iter().map(Vec::len).collect();
    let key = |index: usize| Reverse((turn[index], orders[index].priority, index));
    let mut ready: BinaryHeap<_> = (0..orders.len()).filter(|&index| waiting[index] == 0).map(key).collect();
    let (mut ranks, mut placed) = (vec![0; orders.len()], 0);
    while let Some(Reverse((.., index))) = ready.pop() {
        ranks[index] = placed;
        placed += 1;
        for &next in &later[index] {
            waiting[next] -= 1;
            ready.extend((waiting[next] == 0).then(|| key(next)));
        }
    }
    let Some(stuck) = waiting.iter().position(|&count| count > 0) else { return Ok(ranks) };

    // Every stuck system waits for another, so following them must come round.
    let mut path = vec![stuck];
    loop {
        let last = path[path.len() - 1];
        let next = *earlier[last].iter().find(|&&other| waiting[other] > 0).expect("a stuck system waits for another");
        let seen = path.iter().position(|&index| index == next);
        path.push(next);
        if let Some(start) = seen {
            return Err(ScheduleError::Cycle(
                path[start..].iter().rev().map(|&i| format!("`{}`", orders[i].name)).collect(),
            ));
        }
    }
}
