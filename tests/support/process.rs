//! A process that a test started, by its id. All but `signal` read Linux's /proc.

use std::fs;
use std::process::{Command, Stdio};

#[derive(Clone, Copy, Debug)]
pub struct Process(pub u32);

impl Process {
    /// Sends a signal such as `TERM`, and says whether the process was there to get it.
    pub fn signal(self, name: &str) -> bool {
        let line = format!("kill -{name} {}", self.0);
        Command::new("sh")
            .args(["-c", &line])
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .success()
    }

    /// The fields of /proc/PID/stat from the state on.
    fn stat(self) -> Option<Vec<String>> {
        let text = fs::read_to_string(format!("/proc/{}/stat", self.0)).ok()?;
        Some(
            text.rsplit_once(')')?
                .1
                .split_whitespace()
                .map(String::from)
                .collect(),
        )
    }

    pub fn is_gone(self) -> bool {
        self.stat().is_none_or(|fields| fields[0] == "Z")
    }

    pub fn is_stopped(self) -> bool {
        self.stat().is_some_and(|fields| fields[0] == "T")
    }

    /// User and system time of all its threads, in hundredths of a second.
    pub fn cpu_ticks(self) -> u64 {
        self.stat().unwrap()[11..=12]
            .iter()
            .map(|ticks| ticks.parse::<u64>().unwrap())
            .sum()
    }

    pub fn resident_kib(self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0)).unwrap();
        let line = status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:"))
            .unwrap();
        line.trim_end_matches("kB").trim().parse().unwrap()
    }
}
