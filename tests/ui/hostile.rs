//! Any bytes in any widget's components.

use super::Desk;
use caffeine::Entity;
use fastrand::Rng;

const KINDS: [&str; 12] = [
    "Canvas",
    "Panel",
    "Row",
    "Column",
    "ScrollList",
    "Label",
    "UIImage",
    "ProgressBar",
    "Button",
    "Checkbox",
    "Slider",
    "TextField",
];
const EXTRAS: [&str; 6] = ["RectTransform", "UIStyle", "UIWidget", "Row", "Column", "UIBinding"];
const FLOATS: [f32; 12] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e-40, -1.0, 0.0, 0.5, 1.0, 40.0, 300.0];
const FIELDS: [&str; 7] = [
    "Slider.value",
    "Slider.max",
    "UIBinding.field",
    "UIWidget.visible",
    "Label.text",
    "UITheme.spacing",
    "ScrollList.offset",
];
const COMMANDS: [&str; 16] = [
    "tap Tab",
    "tap Down",
    "tap Left",
    "press Right",
    "release Right",
    "tap PageDown",
    "tap Enter",
    "tap Escape",
    "type é1",
    "tap Backspace",
    "press MouseLeft",
    "release MouseLeft",
    "tap MouseLeft",
    "wheel -3",
    "unfocus",
    "shortcut SelectAll",
];

/// Mostly the default, with some words made odd numbers or odd bytes.
fn spoil(default: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = default.to_vec();
    let start = bytes.len().saturating_sub(160);
    for word in bytes[start..].as_chunks_mut::<4>().0 {
        match random.u8(..12) {
            0 | 1 => *word = random.choice(FLOATS).unwrap().to_le_bytes(),
            2 => *word = [(); 4].map(|()| random.u8(..3)),
            _ => {}
        }
    }
    bytes
}

#[test]
fn nothing_panics_and_every_state_can_be_saved() {
    let (mut desk, mut focused) = (Desk::new(&[]), 0);
    for seed in 0..150 {
        let (mut random, world) = (Rng::with_seed(seed), desk.lab.world_mut());
        world.clear();
        let theme = world.types().find("UITheme").unwrap();
        let plain = world.types()[theme].shape.default_value().to_vec();
        world.set_resource_bytes(theme, &if seed % 3 == 0 { spoil(&plain, &mut random) } else { plain });
        let mut widgets = vec![Entity::NONE];
        for _ in 0..30 {
            let entity = world.spawn(caffeine::types::Parent { parent: *random.choice(&widgets).unwrap() });
            for name in [random.choice(KINDS).unwrap(), random.choice(EXTRAS).unwrap(), random.choice(EXTRAS).unwrap()]
            {
                let id = world.types().find(name).unwrap();
                world.insert_bytes(entity, id, &spoil(world.types()[id].shape.default_value(), &mut random));
            }
            if let Some(binding) = world.get_mut::<caffeine::types::UIBinding>(entity) {
                binding.field = random.choice(FIELDS).unwrap().into();
            }
            widgets.push(entity);
        }
        for _ in 0..60 {
            let widget = *random.choice(&widgets).unwrap();
            match (random.u8(..20), desk.ui().rect(widget)) {
                (0, _) => _ = desk.lab.world_mut().despawn(widget),
                (1..4, _) => {
                    desk.lab.world_mut().host_mut::<caffeine::ui::Ui>().wish(caffeine::ui::Wish::Focus(widget))
                }
                (_, Some(rect)) => {
                    assert!(rect.min().is_finite() && rect.max().is_finite(), "seed {seed}: {rect:?}");
                    let position = rect.min() + rect.size() * random.f32();
                    desk.lab.push_input(caffeine::input::InputEvent::MouseMotion { position, delta: position });
                }
                _ => {}
            }
            desk.act(random.choice(COMMANDS).unwrap());
        }
        // This paints them.
        desk.lab.report();
        let saved = desk.lab.save_to_memory();
        focused += usize::from(desk.ui().focused().is_some());
        desk.lab.load_from_memory(&saved).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    }
    assert!(focused > 30, "{focused}");
}
