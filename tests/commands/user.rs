//! Someone with an empty home folder, who types commands there.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_decklab");

/// A file or folder of the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct User {
    home: TempDir,
    /// The standard input of every command.
    pub input: String,
    /// Where pools are fetched from. At first no address at all, so that no test reaches a real service.
    pub mirror: String,
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub output: String,
    pub errors: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let ran = command.output().unwrap();
        let [output, errors] =
            [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            status: ran.status.code(),
            output,
            errors,
        }
    }
}

impl User {
    pub fn new() -> Self {
        Self {
            home: TempDir::new().unwrap(),
            input: String::new(),
            mirror: "nowhere:".into(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn start(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("HOME", self.home.path())
            .env("DECKLAB_POOL_MIRROR", &self.mirror);
        command
            .current_dir(self.home.path())
            .write_stdin(self.input.as_str());
        command
    }

    /// decklab with a line of arguments, split at its spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.start(PROGRAM);
        command.args(line.split(' '));
        command
    }

    /// A shell that finds decklab on its path.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = self.start("/bin/sh");
        let folder = Path::new(PROGRAM).parent().unwrap().display();
        command
            .env("PATH", format!("{folder}:/usr/bin:/bin"))
            .args(["-c", script]);
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// What a command prints, which must succeed.
    #[track_caller]
    pub fn output(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(0), "{line}: {}", ran.errors);
        ran.output
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{line} --json"))).unwrap()
    }

    /// What a command says of its bad input.
    #[track_caller]
    pub fn error(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(1), "{line}: {}", ran.errors);
        ran.errors
    }

    /// Each line must end with its status, and say its words on standard error.
    #[track_caller]
    pub fn is_refused(&self, cases: &[(&str, i32, &str)]) {
        for &(line, status, words) in cases {
            let ran = self.run(line);
            assert!(
                ran.status == Some(status) && ran.errors.contains(words),
                "{line}: {ran:?}"
            );
        }
    }

    /// What a command prints, which must fit a narrow screen.
    #[track_caller]
    pub fn narrow_output(&self, line: &str) -> String {
        let output = self.output(line);
        assert_eq!(
            output.lines().find(|line| line.chars().count() > 78),
            None,
            "{line}"
        );
        output
    }
}
