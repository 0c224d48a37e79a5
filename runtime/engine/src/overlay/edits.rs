//! The inspector's edits, which enter a game from outside.

use super::fields::Subject;
use crate::game::Game;
use crate::replay::Edit;
use caffeine_ecs::TypeId;
use caffeine_schema::Role;

impl Game {
    /// These values of the scene with this index have been written. That changes what comes after, so it ends the past.
    pub(super) fn note_edits(&mut self, index: usize, edited: &[(Subject, TypeId)]) {
        if edited.is_empty() {
            return;
        }
        self.take_over();
        let scene = &mut self.stack.scenes[index];
        for &(subject, of) in edited {
            self.services.journal.note_edit(Edit {
                scene: index,
                entity: if let Subject::Entity(entity) = subject { Some(entity) } else { None },
                type_name: scene.world.types()[of].shape.name().into(),
                value: subject.bytes(&scene.world, of).into(),
            });
        }
        scene.settle(&self.services);
    }

    /// One that no longer fits is passed over.
    pub(crate) fn repeat_edit(&mut self, Edit { scene, entity, type_name, value }: &Edit) {
        let Some(scene) = self.stack.scenes.get_mut(*scene) else { return };
        let (subject, role) =
            entity.map_or((Subject::Resources, Role::Resource), |it| (Subject::Entity(it), Role::Component));
        let Ok(of) = scene.world.types().resolve(type_name, role) else { return };
        if !value.is_empty() && subject.bytes(&scene.world, of).len() == value.len() {
            _ = subject.edit(&mut scene.world, of, |bytes, _| {
                bytes.copy_from_slice(value);
                Ok(())
            });
            scene.settle(&self.services);
        }
    }
}
