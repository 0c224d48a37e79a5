use caffeine_platform::Platform;
use caffeine_schema::Color;
use glam::{Mat4, UVec2, Vec3, Vec4, uvec2};

use super::*;
use crate::RenderError;

const SHADER: &str = "
    struct Draw { transform: mat4x4f, tint: vec4f }
    struct Varyings { @builtin(position) clip: vec4f, @location(0) tint: vec4f }
    @group(1) @binding(0) var<uniform> draw: Draw;
    @group(2) @binding(0) var image: texture_2d<f32>;
    @group(2) @binding(1) var reader: sampler;
    @vertex fn vertex(@location(0) at: vec2f) -> Varyings {
        return Varyings(draw.transform * vec4f(at, 0.0, 1.0), draw.tint);
    }
    @fragment fn fragment(in: Varyings) -> @location(0) vec4f {
        return in.tint * textureSample(image, reader, vec2f(0.5));
    }";

fn device() -> Device {
    Device::offscreen(&Platform::offscreen().unwrap(), RenderConfig::default()).unwrap()
}

fn render_target(device: &Device, size: UVec2) -> Texture {
    device.create_texture(TextureDesc { size, kind: TextureKind::RenderTarget }).unwrap()
}

fn buffer(device: &Device, usage: BufferUsage, bytes: &[u8]) -> Buffer {
    let mut buffer = device.create_buffer(bytes.len(), usage).unwrap();
    device.commands().unwrap().write_buffer(&mut buffer, bytes.len(), |memory| memory.copy_from_slice(bytes)).unwrap();
    buffer
}

#[test]
fn draws_go_by_sort_key_and_a_render_target_can_be_sampled() {
    let device = device();
    {
        let pipeline = &device
            .create_pipeline(&PipelineDesc {
                vertex: &device.create_shader("test", SHADER, Stage::Vertex).unwrap(),
                fragment: &device.create_shader("test", SHADER, Stage::Fragment).unwrap(),
                layouts: &[VertexLayout { stride: 8, per_instance: false, attributes: &[(0, VertexFormat::Float2)] }],
                topology: Topology::Triangles,
                blend: false,
                format: Format::RGBA8,
            })
            .unwrap();
        // One triangle, which covers all to the right of x = 0.
        let vertices =
            &buffer(&device, BufferUsage::Vertex, bytemuck::cast_slice(&[0.0_f32, -9.0, 0.0, 9.0, 9.0, 0.0]));
        let indices = &buffer(&device, BufferUsage::Index, bytemuck::cast_slice(&[0_u32, 0, 0, 2, 1, 0]));
        let (yellow, output) = (render_target(&device, UVec2::ONE), render_target(&device, uvec2(4, 1)));
        let sampler = device.create_sampler(Filter::Nearest).unwrap();
        let from = |x: f32, tint, sort_key| DrawCommand {
            pipeline,
            vertices,
            indices,
            index_count: 3,
            first_index: 3,
            transform: Mat4::from_translation(Vec3::X * x),
            tint,
            texture: Some((&yellow, &sampler)),
            sort_key,
        };

        let commands = device.commands().unwrap();
        commands.render_pass(yellow.target(), Some(Color::YELLOW)).unwrap();
        let mut pass = commands.render_pass(output.target(), Some(Color::BLUE)).unwrap();
        pass.execute(&mut [from(0.0, Vec4::X, 1), from(-0.5, Vec4::ONE, -1)]);
        pass.set_scissor(uvec2(3, 0), UVec2::ONE);
        pass.set_uniform(Stage::Vertex, 0, &[Vec4::X, Vec4::Y, Vec4::Z, Vec4::W, Vec4::Y]);
        pass.draw(3, 0);
        assert_eq!(pass.draw_calls(), 3);
        drop(pass);
        let pixels = commands.download(&output, output.layer(0)).unwrap();
        assert_eq!(pixels, [[0, 0, 255, 255], [255, 255, 0, 255], [255, 0, 0, 0], [0, 255, 0, 0]].concat());
        assert_eq!(
            device.live_resources(),
            LiveResources { textures: 2, buffers: 4, samplers: 1, shaders: 0, pipelines: 1, fences: 0 }
        );
    }
    assert_eq!(device.live_resources(), LiveResources::default());
}

#[test]
fn a_region_round_trips_and_its_fence_signals() {
    let device = device();
    let texture = device.create_texture(TextureDesc { size: uvec2(8, 8), kind: TextureKind::Array(2) }).unwrap();
    let (region, bytes) = (Region { layer: 1, corner: uvec2(5, 2), size: uvec2(3, 2) }, Vec::from_iter(0..24));
    let commands = device.commands().unwrap();
    commands.write_texture(&texture, region, |memory| memory.copy_from_slice(&bytes)).unwrap();
    let fence = commands.submit().unwrap();
    fence.wait().unwrap();
    assert!(fence.is_done());
    assert_eq!(device.commands().unwrap().download(&texture, region).unwrap(), bytes);
}

#[test]
fn impossible_sizes_are_errors() {
    let device = device();
    for size in [uvec2(0, 1), uvec2(1, 16_385)] {
        let texture = device.create_texture(TextureDesc { size, kind: TextureKind::Plain });
        assert!(matches!(texture, Err(RenderError::TextureSize { .. })));
    }
    assert!(matches!(device.create_buffer(0, BufferUsage::Index), Err(RenderError::BufferSize(0))));
}

#[test]
#[should_panic(expected = "no pipeline is bound")]
fn an_incomplete_draw_never_reaches_the_driver() {
    let device = device();
    let (texture, commands) = (render_target(&device, UVec2::ONE), device.commands().unwrap());
    commands.render_pass(texture.target(), None).unwrap().draw(3, 0);
}
