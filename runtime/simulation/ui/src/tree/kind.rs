use caffeine_ecs::{TypeId, Types, World};
use caffeine_schema::Entity;

use crate::types::*;

macro_rules! kinds {
    ($($kind:ident),+) => {
        /// The component that makes an entity a widget. Of several, the first here counts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Kind {
            $($kind,)+
        }

        impl Kind {
            pub(crate) fn of(entity: Entity, world: &World) -> Option<Self> {
                $(if world.has::<$kind>(entity) { return Some(Self::$kind); })+
                None
            }

            /// That of an entity with these components.
            pub(crate) fn among(components: &[TypeId], types: &Types) -> Option<Self> {
                [$(Self::$kind),+].into_iter().find(|kind| components.contains(&kind.id(types)))
            }

            pub(crate) fn id(self, types: &Types) -> TypeId {
                match self { $(Self::$kind => types.of::<$kind>(),)+ }.expect("the widgets are registered")
            }

            /// Visits each batch of widgets that are not `Disabled`, once. None is empty.
            pub(super) fn for_each_batch(world: &World, mut visit: impl FnMut(Self, &[Entity])) {
                $(world.read::<Entity>().with::<$kind>().for_each_batch(|batch| {
                    if batch.first().and_then(|&entity| Self::of(entity, world)) == Some(Self::$kind) {
                        visit(Self::$kind, batch);
                    }
                });)+
            }
        }
    };
}

kinds!(Button, Checkbox, Slider, TextField, ProgressBar, Label, UIImage, ScrollList, Panel, Canvas, Row, Column);

impl Kind {
    pub(crate) fn is_control(self) -> bool {
        matches!(self, Self::Button | Self::Checkbox | Self::Slider | Self::TextField)
    }

    /// Whether it has no content but its children.
    pub(crate) fn is_container(self) -> bool {
        matches!(self, Self::ScrollList | Self::Panel | Self::Canvas | Self::Row | Self::Column)
    }
}
