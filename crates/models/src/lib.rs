//! Every model, behind one trait and one registry. This crate knows nothing of files or hidden pairs.

mod choice;
mod controls;
mod discover;
mod fold_change;
mod forecast;
mod grouped;
mod iclrbbn;
mod iirwr;
mod katzlda;
mod lrlslda;
mod method;
mod model;
mod nblda;
mod nrwrh;
pub mod own;
mod pmfilda;
mod priors;
mod regression;
mod rwrlncd;
mod score_table;
mod simclda;

pub use choice::Choice;
pub use method::{Fidelity, Method, Parameter, ParameterError, Range, Role};
pub use model::{Contribution, Fitted, Learned, Model, Training};
pub use priors::{PriorFile, prior_files};

pub static OWN: Method = own::METHOD;

/// Stands for `discover` where there are measurements, and for `forecast` elsewhere.
pub const DEFAULT_METHOD: &str = "default";

static METHODS: &[Method] = &[
    discover::METHOD,
    forecast::METHOD,
    iclrbbn::METHOD,
    katzlda::METHOD,
    lrlslda::METHOD,
    rwrlncd::METHOD,
    nrwrh::METHOD,
    simclda::METHOD,
    nblda::METHOD,
    iirwr::METHOD,
    pmfilda::METHOD,
    controls::POPULARITY,
    controls::LITERATURE,
    controls::ORPHANS_FIRST,
    fold_change::METHOD,
];

/// Every method, in the order in which they are listed.
pub fn methods() -> &'static [Method] {
    METHODS
}

pub fn find(name: &str) -> Option<&'static Method> {
    METHODS.iter().chain([&OWN]).find(|method| method.name == name)
}
