use super::*;

const SPRITE: &str = "fn sprite(in: Pixel) -> vec4f {\n    return sample(in.uv) * in.tint;\n}\n";

fn load(text: &str) -> Result<Shader, Problem> {
    ShaderLoader.load("a.wgsl", text.as_bytes())
}

#[track_caller]
fn assert_refused(text: &str, place: &str, words: &str) {
    let error = load(text).unwrap_err().to_string();
    assert!(error.starts_with(&format!("a.wgsl:{place}")) && error.contains(words), "{error}");
}

fn returning(expression: &str) -> String {
    format!("fn screen(in: Pixel) -> vec4f {{\n    return {expression};\n}}\n")
}

#[test]
fn both_kinds_build_for_vulkan_and_metal() {
    for (text, kind) in [(SPRITE, ShaderKind::Sprite), (&returning("sample(in.uv)"), ShaderKind::Screen)] {
        let shader = load(text).unwrap();
        assert_eq!((shader.kind, shader.spirv.textures, shader.spirv.uniforms), (kind, 1, 1));
        assert_eq!(shader.spirv.bytes[..4], 0x0723_0203_u32.to_ne_bytes());
        let metal = String::from_utf8(shader.msl.bytes).unwrap();
        let entry = format!(" {}(", shader.msl.entry_point.to_str().unwrap());
        assert!(["[[buffer(0)]]", "[[texture(0)]]", "[[sampler(0)]]", &entry].iter().all(|part| metal.contains(part)));
    }
    for source in [SHADED_VERTEX, SCREEN_VERTEX] {
        assert!(Program::parse(source).unwrap().translate(Stage::Vertex, Language::Msl).is_ok());
    }
}

#[test]
fn it_reads_what_people_write() {
    let text = "// fn screen, @group(0), olá\r\n/* fn screen /* @fragment */ override */\r\n\
                const TAU = 6.28; struct View { a: f32 } var<private> seed: f32; fn location() {}\r\n\
                fn sprite ( pixel : Pixel, ) -> vec4<f32> { let mix = TAU; if pixel.uv.x > 1 { discard; } \
                return vec4f(mix); } // the end";
    let utf16 = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(ShaderLoader.load("a.wgsl", &utf16).unwrap().spirv.bytes, load(text).unwrap().spirv.bytes);
}

#[test]
fn mistakes_are_placed_in_the_authors_text() {
    assert_refused(&returning("smaple(in.uv)"), "2:12:", "did you mean `sample`?");
    assert_refused(&returning("/* é */ vec4f(in.tme)"), "2:29:", "did you mean `time`?");
    assert_refused(&returning("vec4f(1.0) 2"), "2:23:", "expected `;`");
    assert_refused(&returning("in.uv"), "2:12:", "expected `vec4<f32>`, found `vec2<f32>`");
    assert_refused(&returning("sample(in.time)"), "2:19:", "found `f32`");
    assert_refused(&returning("in.tint + in.uv"), "2:12:", "Add can't work with `vec4<f32>` and `vec2<f32>`");
    assert_refused("fn screen(in: Pixel) -> vec4f {\n", "2:1:", "expected");
    assert_refused("\nfn screen(in: Pixel) -> vec4f {}", "2:1:", "can end without a `return`");
}

#[test]
fn the_contract_is_explained() {
    let after = |line: &str| format!("{SPRITE}{line}");
    assert_refused("", " a shader must define", "`fn sprite(in: Pixel) -> vec4f` or `fn screen(");
    assert_refused("fn sprite(uv: vec2f) -> vec4f {}", "1:4:", "must be `fn sprite(in: Pixel) -> vec4f`");
    assert_refused("fn screen(in: Pixel) -> vec3f {}", "1:4:", "must be `fn screen(");
    assert_refused(&after(&returning("in.tint")), "4:4:", "this is a second");
    assert_refused(&after("@group(2) @binding(0) var t: texture_2d<f32>;"), "4:1:", "no bindings");
    assert_refused(&after("var<uniform> u: f32;"), "4:1:", "no bindings");
    assert_refused(&after("override speed = 1.0;"), "4:1:", "`params`");
    assert_refused(&after("@fragment fn main() {}"), "4:1:", "no entry point");
    assert_refused(&after("fn f() { _ = caffeine_pages; }"), "4:14:", "belong to the engine");
    assert_refused(&after("fn sample() {}"), "4:4:", "`sample` is already defined");
    assert_refused(&after("var<private> max: f32;"), "4:14:", "`max` is already defined");
    assert_refused(&after("struct Pixel { a: f32 }"), "4:8:", "`Pixel` is already defined");
}

#[test]
fn the_limits_hold_and_nothing_within_them_overflows_the_stack() {
    assert_refused(&" ".repeat(65_537), " ", "64 KiB");
    assert_refused(&returning(&"in.tint+".repeat(2000)), "2:5:", "4096");
    assert_refused(&format!("{SPRITE}fn f() {{ var a: array<vec4f, 1025>; }}"), "", "16 KiB");
    assert_refused(&returning(&format!("{}in.tint{}", "(".repeat(2000), ")".repeat(2000))), "", "");
    let body = |body: String| {
        format!("fn screen(in: Pixel) -> vec4f {{ let a = in.tint; let b = a.x > 0; {body} return a; }}")
    };
    assert!(load(&body(format!("_ = a{};", "+a".repeat(2040)))).is_ok());
    assert!(load(&body("if b{}else ".repeat(100) + "{}")).is_ok());
    assert_refused(&body("if b{}else ".repeat(5900) + "{}"), "1:", "at most 127 deep");
    for deep in [format!("_ = {}a;", "- ".repeat(4000)), format!("_ = b{};", "&&b".repeat(1300)).repeat(16)] {
        assert!(load(&body(deep)).err().is_none_or(|problem| !problem.message.contains("crashed")));
    }
}

#[test]
fn a_mutated_file_loads_or_is_refused_at_a_place_inside_it() {
    let text = format!("const k = array(1.0, 2.0); /* é */\nfn f(x: f32) -> f32 {{ return k[1] * x; }} // z\n{SPRITE}");
    let (pieces, mut random) =
        (Vec::from_iter(text.split_inclusive(|c: char| !c.is_alphanumeric())), fastrand::Rng::with_seed(1));
    for _ in 0..400 {
        let mut mutated = pieces.clone();
        for _ in 0..random.usize(1..3) {
            mutated[random.usize(..pieces.len())] = pieces.get(random.usize(..pieces.len() + 20)).unwrap_or(&"");
        }
        let mutated = mutated.concat();
        if let Err(Problem { line, message, .. }) = load(&mutated) {
            let is_inside =
                line.map_or(message.contains("must define"), |line| line as usize <= mutated.lines().count() + 1);
            assert!(is_inside && !message.contains("caffeine_"), "{line:?}: {message}\n{mutated}");
        }
    }
}
