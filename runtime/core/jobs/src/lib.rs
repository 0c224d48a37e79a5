//! The work-stealing job pool.
