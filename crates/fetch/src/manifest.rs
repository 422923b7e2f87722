use std::collections::BTreeMap;

use serde::Deserialize;

/// The known sources, by name.
pub type Manifest = BTreeMap<String, Source>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Source {
    pub about: String,
    /// The name that its publisher gives the file.
    pub file: String,
    /// Whether the file is built into the program.
    #[serde(default)]
    pub embedded: bool,
    /// Tried in turn.
    #[serde(default)]
    pub addresses: Vec<String>,
    /// For a source that is gathered from a service: what to ask the service at its address for.
    pub query: Option<String>,
    /// Missing for a source that changes upstream. Its checksum is then recorded on first use.
    pub sha256: Option<String>,
    pub terms: String,
    pub citation: String,
    /// A warning that travels with everything made from it.
    pub notice: Option<String>,
    /// What results lack without it, as a sentence without its full stop.
    pub lack: Option<String>,
    /// The source that takes its place when it cannot be had. That one has a `notice`.
    pub stand_in: Option<String>,
}
