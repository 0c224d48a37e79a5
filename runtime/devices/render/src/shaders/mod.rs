//! The engine's own shaders, and the loader of a game's.
//!
//! A game's file holds one function. It is compiled after a prelude, which has the bindings and the entry point.

mod contract;
#[cfg(test)]
mod tests;
mod tokens;

use std::sync::{Arc, LazyLock};

use caffeine_assets::Loader;
use caffeine_diagnostics::{Problem, decode_text, nearest};
use caffeine_graphics::{Shader, ShaderKind};

use crate::rhi::Stage;
use crate::rhi::wgsl::{Language, Mistake, Program};

macro_rules! wgsl {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../../../../../assets/shaders/", $name, ".wgsl"))),*) };
}

/// Both stages of a plain sprite.
pub(crate) const SPRITE: &str = wgsl!("quad", "atlas", "sprite");
pub(crate) const SHADED_VERTEX: &str = wgsl!("quad", "shaded_varyings", "shaded_vertex");
/// Both stages of all that a painter draws.
pub(crate) const PAINT: &str = wgsl!("atlas", "paint");
/// Both stages of a model. It lacks the constants `CUTS`, `MAPS` and `IS_LIT`, which a pipeline's variant gives.
pub(crate) const MODEL: &str = wgsl!("model/deform", "model/material", "model/shadow", "model/light", "model/surface");
/// The same for a shadow's map.
pub(crate) const MODEL_SHADOW: &str = wgsl!("model/deform", "model/material", "model/caster");
/// Both stages of putting the picture of a scene's models among its sprites.
pub(crate) const MODEL_PICTURE: &str = wgsl!("screen_vertex", "model/picture");
pub(crate) const SCREEN_VERTEX: &str = wgsl!("screen_vertex");

pub(crate) static COPY: LazyLock<Arc<Shader>> = LazyLock::new(|| built_in("copy.wgsl", wgsl!("copy")));
pub(crate) static BROKEN: LazyLock<Arc<Shader>> = LazyLock::new(|| built_in("broken.wgsl", wgsl!("broken")));

/// naga recurses over expressions and `else if` chains. This holds the deepest that the limits on a file allow; pages
/// that are never touched cost nothing.
const STACK_BYTES: usize = 128 << 20;

/// Loads `.wgsl` assets as [`Shader`]s. It needs no GPU.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShaderLoader;

impl Loader for ShaderLoader {
    type Output = Shader;

    const EXTENSIONS: &'static [&'static str] = &["wgsl"];
    const KIND: &'static str = "shader";
    const MAX_BYTES: u64 = 64 << 10;
    /// Code on the GPU escapes the quotas.
    const OBJECTION_TO_MODS: Option<&'static str> = Some("a mod cannot bring shaders");

    fn load(&self, file: &str, bytes: &[u8]) -> Result<Shader, Problem> {
        if bytes.len() as u64 > Self::MAX_BYTES {
            return Err(Problem::new(file, format!("a shader may have at most {} KiB", Self::MAX_BYTES >> 10)));
        }
        let text = decode_text(file, bytes)?;
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().name("shader".into()).stack_size(STACK_BYTES);
            let compiler = thread.spawn_scoped(scope, || compile(file, &text));
            let compiler = compiler.map_err(|cause| Problem::new(file, format!("cannot be compiled now: {cause}")))?;
            compiler.join().unwrap_or_else(|_| Err(Problem::new(file, "the shader compiler crashed on this file")))
        })
    }

    fn size(shader: &Shader) -> u64 {
        (shader.spirv.bytes.len() + shader.msl.bytes.len()) as u64
    }
}

fn built_in(file: &str, text: &str) -> Arc<Shader> {
    Arc::new(compile(file, text).expect("the engine's own shaders are valid"))
}

fn prelude(kind: ShaderKind) -> &'static str {
    match kind {
        ShaderKind::Sprite => wgsl!("prelude", "atlas", "shaded_varyings", "sprite_prelude"),
        ShaderKind::Screen => wgsl!("prelude", "screen_prelude"),
    }
}

fn compile(file: &str, text: &str) -> Result<Shader, Problem> {
    let kind = contract::check(text).map_err(|mistake| mistake.in_file(file, text, 0))?;
    // The game's text goes last, so that a brace or comment left open is not reported inside the prelude.
    let (source, start) = ([prelude(kind), text].concat(), prelude(kind).len());
    let build = || {
        let program = Program::parse(&source)?;
        contract::check_limits(program.module())?;
        let spirv = program.translate(Stage::Fragment, Language::SpirV)?;
        Ok(Shader { file: file.to_owned(), kind, spirv, msl: program.translate(Stage::Fragment, Language::Msl)? })
    };
    build().map_err(|mistake| with_hint(mistake, &source).in_file(file, text, start))
}

/// Adds the nearest known name to a complaint about an unknown one.
fn with_hint(mut mistake: Mistake, source: &str) -> Mistake {
    let is_about_a_name =
        ["no definition in scope", "invalid field accessor"].map(|start| mistake.message.starts_with(start));
    if is_about_a_name.contains(&true)
        && let Some(wrong) = mistake.places.first().and_then(|&place| tokens::split(source.get(place..)?).next())
    {
        let names = tokens::split(source).map(|token| token.text);
        let names = names.filter(|&name| name != wrong.text && name.len() > 1 && !name.starts_with(contract::RESERVED));
        if let Some(name) = nearest(wrong.text, names) {
            mistake.message += &format!("; did you mean `{name}`?");
        }
    }
    mistake
}
