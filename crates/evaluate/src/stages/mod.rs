//! The stages that evaluate models.

mod case_studies;
mod design;
mod evaluate;
mod folds;
mod metrics;
mod outside;
mod own;
mod reproduce;
mod screen;

use lncast_flow::Registry;

pub fn register(registry: &mut Registry) {
    let code = env!("LNCAST_FINGERPRINT");
    registry.add::<evaluate::Evaluate>(code);
    registry.add::<metrics::Metrics>(code);
    registry.add::<screen::Screen>(code);
    registry.add::<folds::Folds>(code);
    registry.add::<outside::Outside>(code);
    registry.add::<own::OwnModel>(code);
    registry.add::<own::OwnEvaluate>(code);
    registry.add::<reproduce::Reproduce>(code);
    registry.add::<case_studies::CaseStudies>(code);
}
