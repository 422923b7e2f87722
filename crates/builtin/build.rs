use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = env::var("CARGO_MANIFEST_DIR").map_err(io::Error::other)?;
    for (link, variable) in [("data", "LNCAST_DATA"), ("pipelines", "LNCAST_PIPELINES")] {
        let mut folder = Path::new(&root).join(link);
        // Git on Windows checks a symbolic link out as a text file that holds its target.
        if folder.is_file() {
            folder = Path::new(&root).join(fs::read_to_string(&folder)?.trim());
        }
        println!("cargo::rustc-env={variable}={}", folder.display());
        // `include_dir!` sees a changed file, but not a new one.
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    Ok(())
}
