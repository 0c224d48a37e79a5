use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(|| {
        let noisy = (0..100).fold(animation::State::new("0"), |state, _| {
            state.event(0, "noise")
        });
        let machine = AnimationMachine::new(animation::Machine::new().state(noisy).define("noisy"));
        let animator = Animator {
            speed: f32::INFINITY,
            ..Animator::load("dot.png", "")
        };
        (0..2000).for_each(|_| _ = spawn((animator, machine)));
    });
});
