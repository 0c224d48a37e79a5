//! The order of systems.

use crate::{Order, Schedule, ScheduleError};
use fastrand::Rng;

fn sorted(orders: impl IntoIterator<Item = Order>) -> Result<Vec<String>, ScheduleError> {
    let schedule = Schedule::new(orders.into_iter().map(|order| (order, ())).collect())?;
    Ok(schedule.systems().iter().map(|(order, ())| order.name.clone()).collect())
}

#[test]
fn only_the_system_that_asks_is_moved() {
    let with = |x| sorted([Order::new("c", 9), Order::new("b", 5), Order::new("a", -1), x]).unwrap().concat();
    assert_eq!(with(Order::new("x", 5)), "abxc");
    assert_eq!(with(Order::new("x", 99).before("b")), "axbc");
    assert_eq!(with(Order::new("x", -9).after("b")), "abxc");
    assert_eq!(with(Order::new("x", 0).before("c").after("a")), "axbc");
}

#[test]
fn mistakes_are_named() {
    let system = |name| Order::new(name, 0);
    let refusal = |orders: &[Order]| sorted(orders.to_vec()).unwrap_err().to_string();
    assert_eq!(refusal(&[system("a"), system("a")]), "two systems are named `a`");
    assert_eq!(
        refusal(&[system("move"), system("a").after("mvoe")]),
        "system `a` names `mvoe`, and there is no such system; did you mean `move`?"
    );
    assert_eq!(refusal(&[system("a").before("a")]), "`before` and `after` make a cycle: `a`, then `a`");
    assert_eq!(
        refusal(&[system("z").after("a"), system("a").before("b").after("c"), system("b").before("c"), system("c")]),
        "`before` and `after` make a cycle: `a`, then `b`, then `c`, then `a`"
    );
}

#[test]
fn random_constraints_are_met_or_a_real_cycle_is_shown() {
    let (mut rng, mut cycles) = (Rng::with_seed(11), 0);
    for _ in 0..1000 {
        let mut orders: Vec<_> = (0..9).map(|n| Order::new(&n.to_string(), rng.i32(..) % 3)).collect();
        let edges: Vec<_> = (0..rng.usize(..8)).map(|_| (rng.usize(..9), rng.usize(..9))).collect();
        for &(first, then) in &edges {
            if rng.bool() {
                orders[first].before.push(then.to_string())
            } else {
                orders[then].after.push(first.to_string())
            }
        }
        let numbers =
            |names: Vec<String>| Vec::from_iter(names.iter().map(|n| n.trim_matches('`').parse::<usize>().unwrap()));
        match sorted(orders.clone()).map(numbers) {
            Ok(order) => {
                let rank = |system| order.iter().position(|&other| other == system).unwrap();
                assert!(edges.iter().all(|&(first, then)| rank(first) < rank(then)));
                let free = order.iter().filter(|&&n| edges.iter().all(|&(first, then)| first != n && then != n));
                assert!(free.map(|&n| (orders[n].priority, n)).is_sorted());
            }
            Err(ScheduleError::Cycle(names)) => {
                let path = numbers(names);
                assert!(path.len() > 1 && path.first() == path.last());
                assert!(path.windows(2).all(|pair| edges.contains(&(pair[0], pair[1]))));
                cycles += 1;
            }
            Err(other) => panic!("{other}"),
        }
    }
    assert!((100..900).contains(&cycles), "{cycles}");
}
