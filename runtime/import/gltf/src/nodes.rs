//! The forest of nodes, and skins.

use caffeine_graphics::model::{Mesh, Model, Node, Skin};
use caffeine_scene::{Transform3D, unit};
use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json::accessor::Type;
use gltf::json::mesh::Semantic;
use gltf::json::{self, Index};

use crate::meshes::attribute;
use crate::reader::{Reader, each, pick};

/// The file's nodes, with parents before their children.
pub(crate) struct Order {
    /// Their numbers in the file.
    sorted: Vec<usize>,
    /// By those: the place in `sorted`, and the parent's number.
    places: Vec<u32>,
    parents: Vec<Option<usize>>,
}

impl Order {
    pub(crate) fn place(&self, node: Index<json::Node>) -> Result<u32, String> {
        pick(&self.places, "node", Index::new(node.value() as u32)).copied()
    }
}

impl Reader<'_, '_> {
    pub(crate) fn order_nodes(&self) -> Result<Order, String> {
        let nodes = &self.root.nodes;
        let mut parents = vec![None; nodes.len()];
        each("node", nodes, |index, node| {
            node.children.iter().flatten().try_for_each(|&child| {
                pick(nodes, "node", child)?;
                match parents[child.value()].replace(index) {
                    Some(other) if other == index => Err(format!("it has the child {child} twice")),
                    Some(other) => Err(format!("its child {child} is a child of node {other} too")),
                    None => Ok(()),
                }
            })
        })?;
        let mut waiting = Vec::from_iter((0..nodes.len()).rev().filter(|&node| parents[node].is_none()));
        let (mut sorted, mut places) = (Vec::new(), vec![u32::MAX; nodes.len()]);
        while let Some(node) = waiting.pop() {
            places[node] = sorted.len() as u32;
            sorted.push(node);
            waiting.extend(nodes[node].children.iter().flatten().rev().map(Index::value));
        }
        // What no root leads to hangs from a cycle, which that many steps upwards are sure to reach.
        let lost = places.iter().position(|&place| place == u32::MAX);
        match std::iter::successors(lost, |&node| parents[node]).nth(nodes.len()) {
            Some(node) => Err(format!("node {node} is its own ancestor")),
            None => Ok(Order { sorted, places, parents }),
        }
    }

    pub(crate) fn nodes(&mut self, order: &Order, meshes: &[Mesh]) -> Result<Vec<Node>, String> {
        let mut is_listed = vec![self.root.scenes.is_empty(); order.sorted.len()];
        if !self.root.scenes.is_empty() {
            let index = self.root.scene.unwrap_or(Index::new(0));
            for &node in &pick(&self.root.scenes, "scene", index)?.nodes {
                is_listed[order.place(node).map_err(|cause| format!("scene {index}: {cause}"))? as usize] = true;
            }
        }
        let has_joints =
            |mesh: &json::Mesh| mesh.primitives.iter().any(|it| attribute(it, Semantic::Joints(0)).is_some());
        let can_bend = Vec::from_iter(self.root.meshes.iter().map(has_joints));
        let mut nodes: Vec<Node> = Vec::new();
        for (&source, is_listed) in order.sorted.iter().zip(is_listed) {
            let parent = order.parents[source].map(|parent| order.places[parent]);
            let is_shown = is_listed || parent.is_some_and(|parent| nodes[parent as usize].is_shown);
            let node = self.node(source, meshes, &can_bend).map_err(|cause| format!("node {source}: {cause}"))?;
            nodes.push(Node { parent, is_shown, ..node });
        }
        Ok(nodes)
    }

    fn node(&mut self, source: usize, meshes: &[Mesh], can_bend: &[bool]) -> Result<Node, String> {
        let node = &self.root.nodes[source];
        let mut weights = Vec::new();
        if let Some(mesh) = node.mesh {
            let given = node.weights.as_ref().or(pick(&self.root.meshes, "mesh", mesh)?.weights.as_ref());
            let targets = meshes[mesh.value()].targets.len();
            self.spend(targets as u64, 4 * size_of::<f32>())?;
            weights.extend(given.into_iter().flatten().chain(std::iter::repeat(&0.0)).take(targets));
        }
        node.skin.map(|skin| pick(&self.root.skins, "skin", skin)).transpose()?;
        let skin = node.skin.filter(|_| node.mesh.is_some_and(|mesh| can_bend[mesh.value()]));
        let transform = match node.matrix {
            Some(matrix) => Transform3D::from_affine(Affine3A::from_mat4(Mat4::from_cols_array(&matrix))),
            None => Transform3D {
                rotation: node.rotation.map_or(Quat::IDENTITY, |rotation| unit(Quat::from_array(rotation.0))),
                position: node.translation.map_or(Vec3::ZERO, Vec3::from),
                scale: node.scale.map_or(Vec3::ONE, Vec3::from),
            },
        };
        Ok(Node {
            name: node.name.clone().unwrap_or_default(),
            source: source as u32,
            mesh: node.mesh.map(|mesh| mesh.value() as u32),
            skin: skin.map(|skin| skin.value() as u32),
            transform,
            weights,
            ..Node::default()
        })
    }

    pub(crate) fn skin(&mut self, skin: &json::Skin, order: &Order) -> Result<Skin, String> {
        self.spend(skin.joints.len().min(Model::MAX_ITEMS) as u64, size_of::<Affine3A>())?;
        let joints = each("joint", &skin.joints, |_, &joint| order.place(joint))?;
        let inverse_binds = match skin.inverse_bind_matrices {
            None => vec![Affine3A::IDENTITY; joints.len()],
            Some(matrices) => {
                let numbers = self.list::<f32>(matrices, Type::Mat4)?;
                let matrices = numbers.as_chunks().0.iter().take(joints.len());
                matrices.map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array(matrix))).collect()
            }
        };
        Ok(Skin { joints, inverse_binds })
    }
}
