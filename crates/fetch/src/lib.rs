//! Finds a data source in the cache, in a mirror or on the web. This crate knows nothing of stages.

mod download;
mod manifest;
mod store;

pub use download::{agent, progress_bar};
pub use manifest::{Manifest, Source};
pub use store::{Harvest, Store, sha256_of};
