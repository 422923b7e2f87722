//! The data and pipelines that the lncast binary carries.
//!
//! `data` and `pipelines` here are links to the top-level folders. `cargo package` follows them,
//! so the packaged crate holds the files themselves.

use include_dir::{Dir, include_dir};

static DATA: Dir = include_dir!("$LNCAST_DATA");
static PIPELINES: Dir = include_dir!("$LNCAST_PIPELINES");

pub const MANIFEST: &str = include_str!(concat!(env!("LNCAST_DATA"), "/sources.toml"));

pub fn data(file: &str) -> Option<&'static [u8]> {
    DATA.get_file(file).map(|file| file.contents())
}

/// The name and text of each pipeline.
pub fn pipelines() -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = PIPELINES.files();
    files.filter_map(|file| {
        Some((file.path().to_str()?.strip_suffix(".toml")?, file.contents_utf8()?))
    })
}
