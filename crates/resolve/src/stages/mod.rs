//! The stages that resolve names and merge evidence.

mod diseases;
mod doubts;
mod genes;
mod ledger;
mod merge;
mod nearby;
mod papers;
mod resolve;
mod samples;
mod side;
mod summary;

use lncast_flow::Registry;

pub use merge::Merge;
pub use resolve::{NameMode, Resolve};

pub fn register(registry: &mut Registry) {
    registry.add::<Resolve>(env!("LNCAST_FINGERPRINT"));
    registry.add::<Merge>(env!("LNCAST_FINGERPRINT"));
}
