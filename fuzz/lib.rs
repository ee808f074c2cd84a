//! The fuzz targets assert what the property tests do.

#[path = "../tests/it/invariants.rs"]
pub mod invariants;
