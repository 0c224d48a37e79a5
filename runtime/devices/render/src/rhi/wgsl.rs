//! WGSL to the drivers' languages, with resources where SDL binds them.

use std::error::Error;
use std::ffi::CString;

use caffeine_diagnostics::Problem;
use caffeine_graphics::ShaderCode;
use naga::back::{msl, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Module, ResourceBinding, Scalar, ShaderStage, Span, TypeInner, VectorSize};

use super::pass::{MAX_SLOTS, MAX_STORAGE_BUFFERS, MAX_UNIFORMS};

/// A programmable stage of a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Runs for each vertex.
    Vertex,
    /// The same for a pipeline that draws points, whose size the drivers want to be told.
    Points,
    /// Runs for each pixel.
    Fragment,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Language {
    SpirV,
    Msl,
}

/// Something wrong in WGSL text.
#[derive(Debug)]
pub(crate) struct Mistake {
    pub(crate) message: String,
    /// Byte offsets, the most telling first.
    pub(crate) places: Vec<usize>,
}

impl Mistake {
    pub(crate) fn new(message: impl Into<String>, spans: impl IntoIterator<Item = Span>) -> Self {
        Self {
            message: message.into(),
            places: spans.into_iter().filter_map(|span| Some(span.to_range()?.start)).collect(),
        }
    }

    pub(crate) fn at(offset: usize, message: impl Into<String>) -> Self {
        Self { message: message.into(), places: vec![offset] }
    }

    /// Places it in the `text` of a file, which began at byte `start` of what was compiled.
    pub(crate) fn in_file(self, file: &str, text: &str, start: usize) -> Problem {
        let problem = Problem::new(file, self.message);
        match self.places.iter().find_map(|place| place.checked_sub(start)) {
            Some(offset) => problem.at(text, offset),
            None => problem,
        }
    }
}

/// A valid module.
pub(crate) struct Program {
    module: Module,
    info: ModuleInfo,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Uniform,
    Storage,
    Texture,
    Sampler,
}

struct Resource {
    binding: ResourceBinding,
    kind: Kind,
    slot: u32,
}

/// One entry point of a valid module, and the resources that it uses.
struct Entry<'a> {
    module: &'a Module,
    info: &'a ModuleInfo,
    stage: ShaderStage,
    draws_points: bool,
    name: &'a str,
    resources: Vec<Resource>,
}

pub(super) fn translate(file: &str, source: &str, stage: Stage, language: Language) -> Result<ShaderCode, Problem> {
    let built = Program::parse(source).and_then(|program| program.translate(stage, language));
    built.map_err(|mistake| mistake.in_file(file, source, 0))
}

impl Program {
    pub(crate) fn parse(source: &str) -> Result<Self, Mistake> {
        let module = naga::front::wgsl::parse_str(source).map_err(|error| {
            let message = error.notes().fold(error.message().to_owned(), |message, note| {
                // Some notes go on with the sentence of the one before.
                let goes_on = note.starts_with('(') || message.ends_with(':');
                format!("{message}{} {note}", if goes_on { "" } else { ";" })
            });
            Mistake::new(message, error.labels().map(|(span, _)| span))
        })?;
        let info =
            Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|error| {
                // The spans run from the function inwards.
                let mut mistake =
                    Mistake::new(in_wgsl_terms(&with_causes(error.as_inner())), error.spans().map(|&(span, _)| span));
                mistake.places.reverse();
                mistake
            })?;
        Ok(Self { module, info })
    }

    pub(crate) fn module(&self) -> &Module {
        &self.module
    }

    pub(crate) fn translate(&self, stage: Stage, language: Language) -> Result<ShaderCode, Mistake> {
        let Self { module, info } = self;
        let draws_points = stage == Stage::Points;
        let stage = match stage {
            Stage::Vertex | Stage::Points => ShaderStage::Vertex,
            Stage::Fragment => ShaderStage::Fragment,
        };
        let index = module.entry_points.iter().position(|entry| entry.stage == stage);
        let index = index.ok_or_else(|| Mistake::new(format!("there is no {stage:?} entry point"), []))?;
        let mut entry =
            Entry { module, info, stage, draws_points, name: &module.entry_points[index].name, resources: Vec::new() };
        for (handle, variable) in module.global_variables.iter() {
            let Some(binding) = variable.binding else { continue };
            if info.get_entry_point(index)[handle].is_empty() {
                continue;
            }
            let kind = match (variable.space, &module.types[variable.ty].inner) {
                (AddressSpace::Uniform, _) => Some(Kind::Uniform),
                (AddressSpace::Storage { .. }, _) => Some(Kind::Storage),
                (_, TypeInner::Image { .. }) => Some(Kind::Texture),
                (_, TypeInner::Sampler { .. }) => Some(Kind::Sampler),
                _ => None,
            };
            let resource = kind.and_then(|kind| place(stage, kind, binding)).ok_or_else(|| {
                let message = "uniforms belong in group 1 (vertex) or 3 (fragment), and a fragment shader's textures \
                               at the even bindings of group 2, each followed by its sampler";
                Mistake::new(message, [module.global_variables.get_span(handle)])
            })?;
            entry.resources.push(resource);
        }

        let written = match language {
            Language::SpirV => entry.spirv(),
            Language::Msl => entry.msl(),
        };
        let (bytes, entry_point) = written.map_err(|error| Mistake::new(with_causes(&*error), []))?;
        Ok(ShaderCode {
            bytes,
            entry_point,
            textures: entry.slots(Kind::Texture),
            uniforms: entry.slots(Kind::Uniform),
            buffers: entry.slots(Kind::Storage),
        })
    }
}

fn place(stage: ShaderStage, kind: Kind, binding: ResourceBinding) -> Option<Resource> {
    let number = binding.binding;
    let (slot, limit) = match (stage, kind, binding.group, number % 2) {
        (ShaderStage::Vertex, Kind::Uniform, 1, _) | (ShaderStage::Fragment, Kind::Uniform, 3, _) => {
            (number, MAX_UNIFORMS)
        }
        (ShaderStage::Fragment, Kind::Texture, 2, 0) | (ShaderStage::Fragment, Kind::Sampler, 2, 1) => {
            (number / 2, MAX_SLOTS)
        }
        (ShaderStage::Vertex, Kind::Storage, 0, _) => (number, MAX_STORAGE_BUFFERS),
        _ => return None,
    };
    (slot < limit).then_some(Resource { binding, kind, slot })
}

impl Entry<'_> {
    fn slots(&self, kind: Kind) -> u32 {
        self.resources
            .iter()
            .filter(|resource| resource.kind == kind)
            .map(|resource| resource.slot + 1)
            .max()
            .unwrap_or(0)
    }

    fn spirv(&self) -> Result<(Vec<u8>, CString), Box<dyn Error>> {
        // Without ADJUST_COORDINATE_SPACE: SDL already turns Vulkan's y axis up.
        let mut options =
            spv::Options { flags: spv::WriterFlags::empty(), fake_missing_bindings: false, ..Default::default() };
        options.flags.set(spv::WriterFlags::FORCE_POINT_SIZE, self.draws_points);
        // A texture and its sampler share a binding, because SDL binds combined image samplers.
        for resource in &self.resources {
            let target = spv::BindingInfo {
                descriptor_set: resource.binding.group,
                binding: resource.slot,
                binding_array_size: None,
                external_texture: false,
            };
            options.binding_map.insert(resource.binding, target);
        }
        let pipeline = spv::PipelineOptions { shader_stage: self.stage, entry_point: self.name.to_owned() };
        let words = spv::write_vec(self.module, self.info, &options, Some(&pipeline))?;
        Ok((bytemuck::cast_slice(&words).to_vec(), CString::new(self.name)?))
    }

    fn msl(&self) -> Result<(Vec<u8>, CString), Box<dyn Error>> {
        let first_storage = self.slots(Kind::Uniform) as u8;
        // naga wants a place for the lengths of arrays. No shader asks for one, so nothing is bound there.
        let sizes_buffer = Some(first_storage + self.slots(Kind::Storage) as u8);
        let mut bindings = msl::EntryPointResources { sizes_buffer, ..Default::default() };
        for resource in &self.resources {
            let (mut target, slot) = (msl::BindTarget::default(), resource.slot as u8);
            match resource.kind {
                Kind::Uniform => target.buffer = Some(slot),
                Kind::Storage => target.buffer = Some(first_storage + slot),
                Kind::Texture => target.texture = Some(slot),
                Kind::Sampler => target.sampler = Some(msl::BindSamplerTarget::Resource(slot)),
            }
            bindings.resources.insert(resource.binding, target);
        }
        let options = msl::Options {
            lang_version: (2, 0),
            per_entry_point_map: [(self.name.to_owned(), bindings)].into(),
            fake_missing_bindings: false,
            ..Default::default()
        };
        let pipeline = msl::PipelineOptions {
            entry_point: Some((self.stage, self.name.to_owned())),
            allow_and_force_point_size: self.draws_points,
            ..Default::default()
        };
        let (text, written) = msl::write_string(self.module, self.info, &options, &pipeline)?;
        // naga renames an entry point whose name Metal reserves.
        let name = written.entry_point_names.into_iter().next().ok_or("no entry point was written")??;
        Ok((text.into_bytes(), CString::new(name)?))
    }
}

fn with_causes(error: &dyn Error) -> String {
    match error.source() {
        Some(cause) => format!("{error}: {}", with_causes(cause)),
        None => error.to_string(),
    }
}

/// The validator names types as naga stores them, and expressions by numbers that mean nothing to an author.
fn in_wgsl_terms(message: &str) -> String {
    if message.contains("The `return` expression None does not match") {
        return "this function can end without a `return`".into();
    }
    let mut text = message.to_owned();
    for (scalar, name) in [(Scalar::F32, "f32"), (Scalar::I32, "i32"), (Scalar::U32, "u32"), (Scalar::BOOL, "bool")] {
        let vector = |size: VectorSize| (TypeInner::Vector { size, scalar }, format!("vec{}<{name}>", size as u8));
        let vectors = [VectorSize::Bi, VectorSize::Tri, VectorSize::Quad].map(vector);
        for (inner, name) in vectors.into_iter().chain([(TypeInner::Scalar(scalar), name.to_owned())]) {
            text = text.replace(&format!("(of type {inner:?})"), &format!("`{name}`"));
        }
    }
    let is_handle = |word: &str| {
        word.strip_prefix('[')
            .and_then(|word| word.strip_suffix(']'))
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    Vec::from_iter(text.split(' ').filter(|word| !is_handle(word))).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shaders::SPRITE;

    fn sprite(stage: Stage, language: Language) -> ShaderCode {
        translate("sprite.wgsl", SPRITE, stage, language).unwrap()
    }

    #[test]
    fn the_sprite_shader_builds_to_spirv() {
        for (stage, resources) in [(Stage::Vertex, (0, 1)), (Stage::Fragment, (1, 0))] {
            let built = sprite(stage, Language::SpirV);
            assert_eq!(built.bytes[..4], 0x0723_0203_u32.to_ne_bytes());
            assert_eq!((built.textures, built.uniforms), resources);
        }
    }

    #[test]
    fn the_sprite_shader_builds_to_msl_with_the_slots_of_sdl() {
        let expected = [
            (Stage::Vertex, &["[[buffer(0)]]", "[[stage_in]]", "[[attribute(7)]]"]),
            (Stage::Fragment, &["[[texture(0)]]", "[[sampler(0)]]", "[[color(0)]]"]),
        ];
        for (stage, parts) in expected {
            let built = sprite(stage, Language::Msl);
            let text = String::from_utf8(built.bytes).unwrap();
            assert!(text.contains(&format!(" {}(", built.entry_point.to_str().unwrap())), "{text}");
            assert!(parts.iter().all(|part| text.contains(part)), "{text}");
        }
    }

    #[test]
    fn the_model_shaders_build_to_msl_with_storage_after_the_uniforms() {
        use crate::shaders::{MODEL, MODEL_PICTURE, MODEL_SHADOW};
        let text = |source: &str, stage| {
            let source = format!("const CUTS = true; const MAPS = 31u; const IS_LIT = true;{source}");
            let built = translate("model.wgsl", &source, stage, Language::Msl);
            String::from_utf8(built.unwrap().bytes).unwrap()
        };
        for source in [MODEL, MODEL_SHADOW] {
            let vertex = text(source, Stage::Vertex);
            assert!(
                ["rows [[buffer(2)]]", "deltas [[buffer(3)]]"].iter().all(|part| vertex.contains(part)),
                "{vertex}"
            );
            assert!(!vertex.contains("_buffer_sizes.") && !vertex.contains("point_size"), "{vertex}");
        }
        assert!(text(MODEL, Stage::Points).contains("point_size"));
        for source in [MODEL, MODEL_SHADOW, MODEL_PICTURE] {
            assert!(text(source, Stage::Fragment).contains("[[texture(0)]]"));
        }
    }

    #[test]
    fn mistakes_name_their_place() {
        let error = |source| translate("a.wgsl", source, Stage::Vertex, Language::SpirV).unwrap_err().to_string();
        assert!(error("\nfn f( {}").starts_with("a.wgsl:2:7: "));
        assert_eq!(error("fn f() {}"), "a.wgsl: there is no Vertex entry point");
        let misplaced = error(
            "@group(0) @binding(0) var<uniform> u: vec4f;\n@vertex fn v() -> @builtin(position) vec4f { return u; }",
        );
        assert!(misplaced.starts_with("a.wgsl:1:") && misplaced.contains("group 1"), "{misplaced}");
    }
}
