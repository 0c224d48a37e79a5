//! What a guest's `declare` returns, as JSON. `docs/guest-contract.md` describes it.

use crate::Schema;
use serde::{Deserialize, Serialize};

/// A guest's types and systems. The guest refers to each by its index here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Declaration {
    /// The version of this format.
    pub version: u32,
    /// The types that it defines or views.
    #[serde(default)]
    pub types: Vec<Schema>,
    /// The systems. Those of equal priority run in this order.
    #[serde(default)]
    pub systems: Vec<SystemDeclaration>,
}

impl Declaration {
    /// The newest version of the format.
    pub const VERSION: u32 = 1;
}

/// A function that runs once a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SystemDeclaration {
    /// The name within the package.
    pub name: String,
    /// Lower runs earlier.
    pub priority: i32,
    /// Systems that must run later.
    pub before: Vec<String>,
    /// Systems that must run earlier.
    pub after: Vec<String>,
    /// A system in whose place it runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<String>,
    /// Whether it is called once for each batch of its first query, across the job pool.
    pub parallel: bool,
    /// Whether it also runs while the scene's time scale is zero.
    pub always: bool,
    /// The queries that it may walk.
    pub queries: Vec<QueryDeclaration>,
    /// The event types that it reads.
    pub events: Vec<u32>,
}

impl Default for SystemDeclaration {
    fn default() -> Self {
        Self {
            name: String::new(),
            priority: 75,
            before: Vec::new(),
            after: Vec::new(),
            replaces: None,
            parallel: false,
            always: false,
            queries: Vec::new(),
            events: Vec::new(),
        }
    }
}

/// Which entities a query matches, and which columns it gets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct QueryDeclaration {
    /// The columns.
    pub terms: Vec<Term>,
    /// Components that an entity must have as well.
    pub with: Vec<u32>,
    /// Components that an entity must lack.
    pub without: Vec<u32>,
}

/// One column of a query.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    /// The component type.
    pub component: u32,
    /// Whether the guest may hand the column back changed.
    #[serde(default)]
    pub write: bool,
    /// Whether entities without the component match too.
    #[serde(default)]
    pub optional: bool,
}
