//! Sets of components that are spawned together.

use crate::Component;

/// A component, or a tuple of bundles.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a component or a tuple of components")]
pub trait Bundle: Copy {
    #[doc(hidden)]
    fn visit(&self, visitor: &mut impl Visitor);
}

/// Is shown each component of a bundle.
#[doc(hidden)]
pub trait Visitor {
    fn component<T: Component>(&mut self, value: &T);
}

impl<T: Component> Bundle for T {
    #[inline]
    fn visit(&self, visitor: &mut impl Visitor) {
        visitor.component(self);
    }
}

/// Calls a macro for tuples of every length up to 12.
#[doc(hidden)]
#[macro_export]
macro_rules! for_tuples {
    ($implement:ident) => {
        $crate::for_tuples!($implement: A B C D E F G H I J K L);
    };
    ($implement:ident:) => {
        $implement!();
    };
    ($implement:ident: $first:ident $($rest:ident)*) => {
        $implement!($first $($rest)*);
        $crate::for_tuples!($implement: $($rest)*);
    };
}

macro_rules! bundle {
    ($($part:ident)*) => {
        #[allow(non_snake_case, unused_variables)]
        impl<$($part: Bundle),*> Bundle for ($($part,)*) {
            #[inline]
            fn visit(&self, visitor: &mut impl Visitor) {
                let ($($part,)*) = self;
                $($part.visit(visitor);)*
            }
        }
    };
}
for_tuples!(bundle);
