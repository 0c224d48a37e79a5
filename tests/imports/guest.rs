//! Writes a guest from the WIT, so that an import is driven as soon as it is there.
//!
//! The guest is thousands of short scripts with constant arguments. Each `run` and `stop` picks one by the game's seed.

use super::arguments::{Arguments, ROWS};
use crate::support::{checkout, quoted};
use caffeine::types::{AnimationMachine, Animator, AudioEmitter, AudioListener, Collider2D, RigidBody2D, TileMap};
use caffeine::types::{BoneAttachment, Camera3D, Lifetime, Model3D, MorphWeights, SkeletalAnimator, Transform3D};
use caffeine::types::{Button, RectTransform, ScrollList, Slider, UIBinding, UIWidget};
use caffeine::types::{Camera2D, Destroy, Disabled, Name, OnTeleport, Parent, Position2D, Sprite, Time};
use caffeine_schema::{Data, Schema};
use serde_json::{Value, json};
use wit_component::{ComponentEncoder, StringEncoding, embed_component_metadata};
use wit_parser::abi::{AbiVariant, WasmSignature, WasmType};
use wit_parser::{Function, Resolve, Type, WorldItem};

/// An import's name is logged after one of these, before its call and after one that gave no error.
pub(super) const TRIED: char = '>';
pub(super) const SUCCEEDED: char = '<';

const SCRIPTS_PER_IMPORT: usize = 30;
/// Where the host puts results, and what it allocates. The arguments lie below.
const RESULT: usize = 2 << 20;
const HEAP: usize = RESULT + 1024;

/// Indices into [`types`].
const THING: u32 = 0;
const POSITION: u32 = 1;
const NEWS: u32 = 2;

pub(super) struct Generated {
    pub(super) component: Vec<u8>,
    /// As `interface.function`.
    pub(super) imports: Vec<String>,
}

struct Import<'a> {
    name: String,
    module: String,
    function: &'a Function,
    signature: WasmSignature,
}

fn types() -> Vec<Schema> {
    let fields = json!([
        { "name": "flag", "type": "bool", "offset": 0 },
        { "name": "case", "type": { "enum": { "cases": [{ "name": "a" }, { "name": "b" }] } }, "offset": 1 },
        { "name": "text", "type": { "text": 5 }, "offset": 2 },
    ]);
    let own = |name, role| {
        serde_json::from_value(json!({ "name": name, "role": role, "layout": { "size": 8, "fields": fields } }))
            .unwrap()
    };
    let view = |schema| Schema { view: true, ..schema };
    let first =
        [own("Thing", "component"), view(Position2D::schema()), own("News", "event"), own("Setting", "resource")];
    let components = [Parent::schema(), Destroy::schema(), Disabled::schema(), Name::schema(), Sprite::schema()];
    let simulated = [
        RigidBody2D::schema(),
        Collider2D::schema(),
        Animator::schema(),
        AnimationMachine::schema(),
        TileMap::schema(),
        AudioEmitter::schema(),
    ];
    let spatial = [Transform3D::schema(), Model3D::schema(), SkeletalAnimator::schema(), BoneAttachment::schema()];
    let simulated = simulated.into_iter().chain(spatial).chain([MorphWeights::schema(), Lifetime::schema()]);
    let others =
        [Camera3D::schema(), Time::schema(), Camera2D::schema(), AudioListener::schema(), OnTeleport::schema()];
    let widgets = [Button::schema(), Slider::schema(), ScrollList::schema()];
    let widgets = widgets.into_iter().chain([UIWidget::schema(), RectTransform::schema(), UIBinding::schema()]);
    first.into_iter().chain(components.into_iter().chain(simulated).chain(widgets).chain(others).map(view)).collect()
}

fn declaration(parallel: bool) -> Value {
    let terms = |write| json!([{ "component": THING, "write": write }, { "component": POSITION, "write": write, "optional": true }]);
    let queries = json!([{ "terms": terms(true) }, { "terms": terms(false) }]);
    let system = json!({ "name": "fuzz", "parallel": parallel, "queries": queries, "events": [NEWS] });
    json!({ "version": 1, "types": types(), "systems": [system] })
}

pub(super) fn generate(parallel: bool) -> Generated {
    let mut resolve = Resolve::new();
    let (package, _) = resolve.push_dir(checkout().join("wit")).unwrap();
    let world = resolve.select_world(&[package], Some("guest")).unwrap();
    let mut imports = Vec::new();
    for (key, item) in &resolve.worlds[world].imports {
        let WorldItem::Interface { id, .. } = item else { panic!("only interfaces are driven, and this is {item:?}") };
        let interface = &resolve.interfaces[*id];
        imports.extend(interface.functions.values().map(|function| Import {
            name: format!("{}.{}", interface.name.as_ref().unwrap(), function.name),
            module: resolve.name_world_key(key),
            function,
            signature: resolve.wasm_signature(AbiVariant::GuestImport, function),
        }));
    }
    let lifecycle = resolve.name_world_key(resolve.worlds[world].exports.keys().next().unwrap());
    let text = module(&imports, &lifecycle, Arguments::new(&resolve, types()), parallel);
    let mut module = wat::parse_str(text).unwrap();
    embed_component_metadata(&mut module, &resolve, world, StringEncoding::UTF8).unwrap();
    let component = ComponentEncoder::default().module(&module).unwrap().encode().unwrap();
    Generated { component, imports: imports.into_iter().map(|import| import.name).collect() }
}

fn module(imports: &[Import<'_>], lifecycle: &str, mut arguments: Arguments<'_>, parallel: bool) -> String {
    let declared: String = imports.iter().map(declare).collect();
    let wrappers: String = imports.iter().map(|import| wrap(import, &mut arguments)).collect();
    let count = imports.len() * SCRIPTS_PER_IMPORT;
    let scripts: String = (0..count)
        .map(|index| format!("(func $script{index} {})", script(imports, index % imports.len(), &mut arguments)))
        .collect();
    let names: String = (0..count).map(|index| format!("$script{index} ")).collect();

    let text = declaration(parallel).to_string();
    let pair = [arguments.place(text.as_bytes()), text.len() as u32];
    let (declaration, zeros) = (arguments.place(pair.map(u32::to_le_bytes).as_flattened()), arguments.place(&[0; 16]));
    let both = arguments.place([THING, POSITION].map(u32::to_le_bytes).as_flattened());
    let spawn =
        format!("(drop (call $entities.spawn (i32.const {both}) (i32.const 2) (i32.const {zeros}) (i32.const 16)))");
    let spawns = spawn.repeat(ROWS);
    let publish = format!("(call $events.publish (i32.const {NEWS}) (i32.const 0) (i32.const {zeros}) (i32.const 8))");
    // `stop` is a serial call, in which more succeeds.
    let stop = if parallel { "" } else { "(call $any)" };
    let data = arguments.into_data();
    assert!(data.len() <= RESULT);
    let data = quoted(data);
    format!(
        r#"(module {declared} {wrappers} {scripts}
        (memory (export "memory") 64) (data (i32.const 0) {data}) (table funcref (elem {names}))
        (global $last (mut i64) (i64.const 0))
        (func $any (call_indirect (i32.wrap_i64 (i64.rem_u (call $random.next) (i64.const {count})))))
        (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) (i32.const {HEAP}))
        (func (export "{lifecycle}#declare") (result i32) (i32.const {declaration}))
        (func (export "{lifecycle}#start") (param i32) (if (i32.eqz (local.get 0)) (then {spawns})) {publish})
        (func (export "{lifecycle}#run") (param i32) {publish} (call $any))
        (func (export "{lifecycle}#save") (result i32) (i32.const {zeros}))
        (func (export "{lifecycle}#restore") (param i32 i32) (result i32) (i32.const {zeros}))
        (func (export "{lifecycle}#stop") {stop}))"#
    )
}

fn spelled(types: &[WasmType]) -> String {
    let name = |kind: &WasmType| match kind {
        WasmType::I32 | WasmType::Pointer | WasmType::Length => "i32 ",
        WasmType::I64 | WasmType::PointerOrI64 => "i64 ",
        WasmType::F32 => "f32 ",
        WasmType::F64 => "f64 ",
    };
    types.iter().map(name).collect()
}

fn declare(Import { name, module, function, signature }: &Import<'_>) -> String {
    let (params, results) = (spelled(&signature.params), spelled(&signature.results));
    format!(r#"(import "{module}" "{}" (func ${name} (param {params}) (result {results})))"#, function.name)
}

/// A function that logs the call, and keeps in `$last` an entity or an asset that it gives.
fn wrap(Import { name, function, signature, .. }: &Import<'_>, arguments: &mut Arguments<'_>) -> String {
    assert!(!signature.indirect_params, "`{name}` has too many parameters to be driven");
    let [tried, succeeded] = [TRIED, SUCCEEDED].map(|mark| {
        let at = arguments.place(format!("{mark}{name}").as_bytes());
        format!("(call $log.write (i32.const 1) (i32.const {at}) (i32.const {}))", name.len() + 1)
    });
    let params = &signature.params[..signature.params.len() - usize::from(signature.retptr)];
    let mut passed: String = (0..params.len()).map(|index| format!("(local.get {index})")).collect();
    if signature.retptr {
        passed += &format!("(i32.const {RESULT})");
    }
    let keep = match (&signature.results[..], arguments.success(function.result)) {
        ([WasmType::I64], _) => format!("(global.set $last) {succeeded}"),
        ([_], _) => format!("(drop) {succeeded}"),
        (_, None) => succeeded,
        (_, Some(value)) => {
            let keep = format!("(global.set $last (i64.load (i32.const {})))", RESULT + 8);
            let keep = if value == Some(Type::U64) { &keep } else { "" };
            format!("(if (i32.eqz (i32.load8_u (i32.const {RESULT}))) (then {keep} {succeeded}))")
        }
    };
    format!("(func $try.{name} (param {}) {tried} (call ${name} {passed}) {keep})", spelled(params))
}

/// A few calls, that start with the import `first` and lean to its neighbours.
fn script(imports: &[Import<'_>], first: usize, arguments: &mut Arguments<'_>) -> String {
    let (mut code, mut index) = (String::new(), first);
    for _ in 0..arguments.random.usize(1..5) {
        let Import { name, function, .. } = &imports[index];
        let passed = arguments.of(function);
        // A column must be taken out before it can be handed back.
        if name == "batches.write" && arguments.is_proper() {
            code += &format!("(call $try.batches.read {})", passed[..3].concat());
        }
        code += &format!("(call $try.{name} {})", passed.concat());
        let step = if arguments.random.bool() {
            imports.len() - 4 + arguments.random.usize(..9)
        } else {
            arguments.random.usize(..imports.len())
        };
        index = (index + step) % imports.len();
    }
    code
}
