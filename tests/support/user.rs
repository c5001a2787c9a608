//! A user with an empty home, which is also the folder that they work in.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use portable_pty::CommandBuilder;
use tempfile::TempDir;

use super::terminal::Terminal;

pub const DECKLAB: &str = env!("CARGO_BIN_EXE_decklab");

pub struct User {
    home: TempDir,
    environment: BTreeMap<String, String>,
    size: (u16, u16),
}

impl User {
    /// At a terminal of 120x40 with 256 colours and UTF-8. Nothing but `PATH` is inherited.
    pub fn new() -> Self {
        let user = Self {
            home: TempDir::new().unwrap(),
            environment: BTreeMap::new(),
            size: (120, 40),
        };
        let home = user.path("").display().to_string();
        user.env("HOME", home.trim_end_matches('/'))
            .env("PATH", &std::env::var("PATH").unwrap())
            .env("LANG", "C.UTF-8")
            .env("TERM", "xterm-256color")
            .env("DECKLAB", DECKLAB)
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.environment.insert(name.into(), value.into());
        self
    }

    pub fn size(self, columns: u16, rows: u16) -> Self {
        Self {
            size: (columns, rows),
            ..self
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().canonicalize().unwrap().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Starts decklab with arguments that spaces separate, and waits for its first frame.
    #[track_caller]
    pub fn start(&self, arguments: &str) -> Terminal {
        let mut terminal = self.spawn(DECKLAB, &arguments.split_whitespace().collect::<Vec<_>>());
        terminal.wait_for_dashboard();
        terminal
    }

    /// Runs a script in which `"$DECKLAB"` is the program, and waits for nothing.
    pub fn shell(&self, script: &str) -> Terminal {
        self.spawn("sh", &["-c", script])
    }

    pub fn spawn(&self, program: &str, arguments: &[&str]) -> Terminal {
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(self.path(""));
        command.env_clear();
        self.environment
            .iter()
            .for_each(|(name, value)| command.env(name, value));
        Terminal::open(command, self.size)
    }
}
