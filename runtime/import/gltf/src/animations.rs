//! Channels and samplers, as tracks.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use caffeine_graphics::model::{Clip, Interpolation, Node, Property, Timeline, Track};
use gltf::json::accessor::Type;
use gltf::json::animation::{self, Animation};

use crate::nodes::Order;
use crate::reader::{Reader, known, pick};

impl Reader<'_, '_> {
    pub(crate) fn clip(&mut self, animation: &Animation, order: &Order, nodes: &[Node]) -> Result<Clip, String> {
        let (mut timelines, mut animated) = (Vec::<Timeline>::new(), HashSet::new());
        // Exporters often write the same times once for each channel.
        let (mut by_accessor, mut by_times) = (HashMap::new(), HashMap::new());
        for (index, channel) in animation.channels.iter().enumerate() {
            let mut add = || {
                let (sampler, node) =
                    (pick(&animation.samplers, "sampler", channel.sampler)?, order.place(channel.target.node)?);
                let (property, shape) = match known("path", channel.target.path)? {
                    animation::Property::Translation => (Property::Position, Type::Vec3),
                    animation::Property::Rotation => (Property::Rotation, Type::Vec4),
                    animation::Property::Scale => (Property::Scale, Type::Vec3),
                    animation::Property::MorphTargetWeights if nodes[node as usize].weights.is_empty() => return Ok(()),
                    animation::Property::MorphTargetWeights => (Property::Weights, Type::Scalar),
                };
                if !animated.insert((node, property as u8)) {
                    return Ok(());
                }
                let interpolation = match known("interpolation", sampler.interpolation)? {
                    animation::Interpolation::Step => Interpolation::Step,
                    animation::Interpolation::Linear => Interpolation::Linear,
                    animation::Interpolation::CubicSpline => Interpolation::Spline,
                };
                if let Entry::Vacant(missing) = by_accessor.entry(sampler.input) {
                    let times: Vec<f32> = self.list(sampler.input, Type::Scalar)?;
                    let place =
                        *by_times.entry(Vec::from_iter(times.iter().map(|time| time.to_bits()))).or_insert_with(|| {
                            timelines.push(Timeline { times, tracks: Vec::new() });
                            timelines.len() - 1
                        });
                    missing.insert(place);
                }
                let values = self.list(sampler.output, shape)?;
                timelines[by_accessor[&sampler.input]].tracks.push(Track { node, property, interpolation, values });
                Ok(())
            };
            add().map_err(|cause: String| format!("channel {index}: {cause}"))?;
        }
        Ok(Clip { name: animation.name.clone().unwrap_or_default(), timelines })
    }
}
