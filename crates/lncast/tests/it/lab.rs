//! An empty folder in which to run the program, offline and with a cache of its own.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use lncast_core::Record;
use tempfile::TempDir;

pub type Row = BTreeMap<String, String>;

pub const PAIRS: &str = "\
lncrna\tdisease
H19\tgastric cancer
H19\tbreast cancer
H19\tglioma
H19\tlung cancer
MALAT1\tbreast cancer
MALAT1\tglioma
MALAT1\tnon-small cell lung cancer
HOTAIR\tgastric cancer
HOTAIR\tcolorectal cancer
ANRIL\tcoronary artery disease
ANRIL\tglioma
MEG3\tglioma
PVT1\tcolorectal cancer
PVT1\tlung cancer
BACE1-AS\tAlzheimer's disease
";

pub struct Lab(TempDir);

pub struct Outcome {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Lab {
    /// It holds `pairs.tsv`.
    pub fn new() -> Self {
        let lab = Self(TempDir::new().unwrap());
        lab.write("pairs.tsv", PAIRS);
        lab
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// The artifact that a run with `--out out` left.
    pub fn result<R: Record>(&self) -> Vec<R> {
        lncast_artifact::read(&self.path(&format!("out/{}.parquet", R::SCHEMA.kind))).unwrap()
    }

    /// Arguments are parted by spaces, except between single quotes.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lncast"));
        for (index, part) in arguments.split('\'').enumerate() {
            match index % 2 {
                0 => command.args(part.split_whitespace()),
                _ => command.arg(part),
            };
        }
        command.arg("--offline").current_dir(self.0.path());
        command.env("LNCAST_CACHE", self.path("cache")).env_remove("LNCAST_MIRROR");
        command
    }

    pub fn attempt(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> Outcome {
        let outcome = self.attempt(arguments);
        assert_eq!(outcome.code, Some(0), "{arguments}\n{}", outcome.err);
        outcome
    }

    #[track_caller]
    pub fn fails(&self, arguments: &str, code: i32, words: &str) {
        let Outcome { code: found, err, .. } = self.attempt(arguments);
        assert!(found == Some(code) && err.contains(words), "{arguments}: {found:?}\n{err}");
    }
}

impl Outcome {
    /// Standard output as TSV.
    pub fn rows(&self) -> Vec<Row> {
        let mut lines = self.out.lines().map(|line| line.split('\t').map(String::from));
        let header: Vec<_> = lines.next().into_iter().flatten().collect();
        lines.map(|cells| header.iter().cloned().zip(cells).collect()).collect()
    }

    pub fn column(&self, name: &str) -> Vec<String> {
        self.rows().iter().map(|row| row[name].clone()).collect()
    }

    /// The stages that were computed, by name.
    pub fn ran(&self) -> Vec<&str> {
        let names =
            self.err.lines().filter_map(|line| line.split_once("INFO ran ")?.1.rsplit_once(" in "));
        let mut names: Vec<_> = names.map(|(name, _)| name).collect();
        names.sort_unstable();
        names
    }
}

/// A path within the shared folder, quoted for [`Lab::command`].
pub fn shared(path: &str) -> String {
    format!("'{}'", shared_path(path).display())
}

pub fn shared_path(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("LNCAST_SHARED").expect("LNCAST_SHARED is not set")).join(path)
}

/// One of the small inputs that once went wrong, quoted for [`Lab::command`].
pub fn fault(name: &str) -> String {
    format!("'{}/tests/faults/{name}'", env!("CARGO_MANIFEST_DIR"))
}
