use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(define);
});

fn define() {
    let machine = animation::Machine::new().state(animation::State::new("idle"));
    for index in 0..100 {
        machine.define(&format!("{} {index}", time().tick));
    }
}
