//! The stages that fit models and ask them.

mod among;
mod explain;
mod inputs;
mod learn;
mod predict;

use lncast_flow::{ParameterError, Registry};
use lncast_models::Choice;

pub use inputs::{knowledge, stored_model};

pub fn register(registry: &mut Registry) {
    const CODE: &str = env!("LNCAST_FINGERPRINT");
    registry.add::<learn::Learn>(CODE);
    registry.add::<predict::Predict>(CODE);
    registry.add::<among::Among>(CODE);
    registry.add::<explain::Explain>(CODE);
}

pub(crate) fn check(choice: &mut Choice) -> Result<(), ParameterError> {
    choice.check().map_err(|error| ParameterError::new(error.key, error.message))
}
