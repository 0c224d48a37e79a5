use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(|| {
        let blend = |name, below| animation::Blend::line(name, "x").blend(0.0, below);
        let machine = animation::Machine::new()
            .number("x", 0.0)
            .blend(blend("hen", "egg"))
            .blend(blend("egg", "hen"));
        machine
            .state(animation::State::new("a").blend("hen"))
            .define("cycle");
    });
});
