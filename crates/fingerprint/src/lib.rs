//! Hashes a crate and its dependencies at build time, for the stage cache.
//!
//! A crate takes part by naming itself in its manifest's `links` key and calling [`emit`] from
//! `build.rs`. Cargo then hands each fingerprint to the build scripts of the crates above it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Sets `LNCAST_FINGERPRINT` for the crate being built. It covers everything in `src/`, the
/// fingerprints of the workspace crates below it, and the compiler, and the locked versions and
/// features of its libraries.
pub fn emit() -> io::Result<()> {
    let variable = |name| env::var(name).map_err(io::Error::other);
    let root = PathBuf::from(variable("CARGO_MANIFEST_DIR")?);
    let mut hasher = blake3::Hasher::new();

    println!("cargo::rerun-if-changed=src");
    hash_folder(&root.join("src"), &mut hasher)?;

    let compiler = Command::new(variable("RUSTC")?).arg("-vV").output()?;
    hasher.update(&compiler.stdout);
    let settings: BTreeMap<_, _> = env::vars()
        .filter(|(name, _)| {
            name.starts_with("CARGO_FEATURE_") || name == "CARGO_CFG_TARGET_FEATURE"
        })
        .collect();
    hasher.update(format!("{settings:?}").as_bytes());

    let below: BTreeMap<_, _> = env::vars()
        .filter(|(name, _)| name.starts_with("DEP_LNCAST_") && name.ends_with("_FINGERPRINT"))
        .collect();
    for fingerprint in below.values() {
        hasher.update(fingerprint.as_bytes());
    }

    let mut locks = root.ancestors().map(|folder| folder.join("Cargo.lock"));
    if let Some(lock) = locks.find(|path| path.exists()) {
        println!("cargo::rerun-if-changed={}", lock.display());
        let package = variable("CARGO_PKG_NAME")?;
        let libraries = locked_libraries(&fs::read_to_string(&lock)?, &package)?;
        for manifest in [root.join("Cargo.toml"), lock.with_file_name("Cargo.toml")] {
            println!("cargo::rerun-if-changed={}", manifest.display());
            hasher.update(declarations(&fs::read_to_string(manifest)?, &libraries)?.as_bytes());
        }
        for library in libraries {
            hasher.update(library.as_bytes());
        }
    }

    let fingerprint = hasher.finalize().to_hex();
    println!("cargo::metadata=FINGERPRINT={fingerprint}");
    println!("cargo::rustc-env=LNCAST_FINGERPRINT={fingerprint}");
    Ok(())
}

/// How a manifest asks for these libraries, which includes their features.
fn declarations(manifest: &str, libraries: &BTreeSet<String>) -> io::Result<String> {
    let manifest: toml::Table = manifest.parse().map_err(io::Error::other)?;
    let of_workspace =
        manifest.get("workspace").and_then(|workspace| workspace.get("dependencies"));
    let tables = of_workspace
        .into_iter()
        .chain(manifest.get("dependencies"))
        .filter_map(toml::Value::as_table);
    let is_used =
        |name: &str| libraries.iter().any(|library| library.split(' ').next() == Some(name));
    Ok(format!("{:?}", Vec::from_iter(tables.flatten().filter(|(name, _)| is_used(name)))))
}

fn hash_folder(folder: &Path, hasher: &mut blake3::Hasher) -> io::Result<()> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    for path in entries.collect::<io::Result<BTreeSet<_>>>()? {
        hasher.update(path.file_name().unwrap_or_default().as_encoded_bytes());
        if path.is_dir() {
            hash_folder(&path, hasher)?;
        } else {
            hasher.update(blake3::hash(&fs::read(&path)?).as_bytes());
        }
    }
    Ok(())
}

/// `name version` of every package that `package` reaches in a lock file.
fn locked_libraries(lock: &str, package: &str) -> io::Result<BTreeSet<String>> {
    let lock: toml::Table = lock.parse().map_err(io::Error::other)?;
    let list = |value: Option<&toml::Value>| value?.as_array().cloned();
    let packages = list(lock.get("package")).unwrap_or_default();
    let mut reached = BTreeSet::new();
    let mut pending = vec![package.to_owned()];
    // A lock file adds the version to a dependency's name only where the name is ambiguous.
    while let Some(wanted) = pending.pop() {
        for entry in &packages {
            let name = entry["name"].as_str().unwrap_or_default();
            if !wanted.starts_with(name) {
                continue;
            }
            let versioned = format!("{name} {}", entry["version"].as_str().unwrap_or_default());
            if (wanted == name || wanted == versioned) && reached.insert(versioned) {
                let needs = list(entry.get("dependencies")).unwrap_or_default();
                pending.extend(needs.iter().filter_map(|need| Some(need.as_str()?.to_owned())));
            }
        }
    }
    Ok(reached)
}
