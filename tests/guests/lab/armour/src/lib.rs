//! A mod of `arena` that changes a rule: hits do half as much.

use caffeine_sdk::prelude::*;

#[derive(Event, Clone, Copy, Default)]
#[caffeine(view = "lab.OnHit")]
struct OnHit {
    amount: u32,
}

guest!(|app| {
    app.system(soften).after("lab.strike").before("lab.hurt");
});

fn soften(mut hits: Events<OnHit>) {
    hits.intercept(|hit| hit.amount /= 2);
}
