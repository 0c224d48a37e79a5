//! Options, pause menus, and mods that are off.

use crate::support::{Lab, Outcome, Project};
use caffeine::ModStatus;
use caffeine::input::InputScript;

#[test]
fn options_are_there_when_the_next_run_starts_and_no_old_save_undoes_a_reset() {
    let project = Project::new("handy", "");
    let mut first = project.open();
    assert_eq!(first.ask("options"), "Space,PadSouth 1 false");
    first.ask("rebind Jump K");
    first.ask("keep 0.25");
    first.ask("rebind Jump PadNorth");
    first.save("old").unwrap();
    first.0.close();

    let mut second = project.open();
    assert_eq!(second.ask("options"), "K,PadSouth 0.25 true");
    second.ask("reset");
    second.ask("keep 0.5");
    second.0.close();
    assert_eq!(project.resume("old").ask("jump"), "Space,PadSouth");

    let manifest = std::fs::read_to_string(project.path("caffeine.toml")).unwrap();
    project.write("caffeine.toml", manifest + "[input.actions]\nJump = 'J'");
    assert_eq!(project.open().ask("options"), "J 0.5 true");
}

#[test]
fn an_axis_follows_the_buttons_of_its_actions() {
    let actions = "[input.actions]\nBack = ['A', 'PadLeftTrigger']\n[input]\ndead_zone = 0\n[input.axes]";
    let project = Project::new("handy", &format!("{actions}\nWalk = ['-@back', '0.5*@Jump']"));
    let script = "0 press A\n3 press J\n4 release J\n4 axis PadLeftTrigger 0.25\n5 press Space";
    let script = InputScript::parse("script", script.as_bytes()).unwrap();
    let mut lab = Lab(project.builder().input_script(script).open().unwrap());
    let walk = "axis Walk";
    assert_eq!(
        [walk, "rebind Back J", walk, walk, walk, walk].map(|cue| lab.ask(cue)),
        ["-1", "", "0", "-1", "-0.25", "0.25"]
    );

    for (input, cause) in [
        ("[input.axes]\nWalk = '@Jmup'", &["caffeine.toml:12:", "`Jmup`", "`Jump`"][..]),
        ("[input.actions]\nHop = '@Jump'", &["caffeine.toml:12:", "only an axis can be bound to an action"]),
    ] {
        Outcome::of(&mut Project::new("handy", input).command("run --ticks 1")).failed_with(cause);
    }
}

#[test]
fn save_and_quit_from_a_pause_menu_saves_the_game_under_it() {
    let project = Project::new("handy", "");
    let mut lab = project.open();
    lab.idle(3);
    lab.change("pause");
    lab.change("quit");
    assert_eq!(lab.stack(), "b.json");
    lab.0.close();

    let mut resumed = project.resume("slot");
    resumed.world_mut().resource_mut::<caffeine::types::Camera2D>().zoom = 2.0;
    assert_eq!(resumed.ask("view"), "[-25, -25] [50, 50]");
    assert_eq!(resumed.ask("silent"), "false");
    resumed.idle(5);
    assert_eq!(resumed.stack(), "a.json");
}

#[test]
fn a_mod_can_be_off_at_first_or_for_one_run() {
    let project = Project::new("handy", "[game.mods]\noff = 'mo*'");
    project.write("a.json", r#"{ "version": 1, "guests": [] }"#);
    for name in ["hats", "moon"] {
        project.write(&format!("mods/{name}/caffeine.toml"), format!("[package]\nname = '{name}'"));
    }
    let are_on = |game: &caffeine::Game| Vec::from_iter(game.mods().iter().map(|it| it.status == ModStatus::On));
    assert_eq!(are_on(&project.builder().develop(project.path("mods/moon")).open().unwrap()), [true, true]);
    let mut lab = project.open();
    assert_eq!(are_on(&lab), [true, false]);
    lab.set_mod_enabled("moon", true).unwrap();
    lab.0.close();

    let log = Outcome::of(&mut project.command("run --ticks 1 --without-mod hats --without-mod moon")).succeeded();
    assert!(log.contains("`hats` is off") && log.contains("`moon` is off"), "{log}");
    assert_eq!(are_on(&project.open()), [true, true]);
    Outcome::of(&mut project.command("run --ticks 1 --without-mod hat")).failed_with(&["no mod `hat`", "`hats`"]);
}

#[test]
fn prompts_follow_the_last_device_also_in_a_menu() {
    let project = Project::new("handy", "");
    project.scene("a.json", r#"{ "components": { "Button": {}, "UIWidget": { "autofocus": true } } }"#);
    let script = "2 axis PadLeftY 1\n4 tap MouseLeft\n5 axis PadLeftY 0.9";
    let mut lab =
        Lab(project.builder().input_script(InputScript::parse("script", script.as_bytes()).unwrap()).open().unwrap());
    assert_eq!([(); 6].map(|()| lab.ask("device") == "Gamepad"), [false, false, true, true, false, false]);
}
