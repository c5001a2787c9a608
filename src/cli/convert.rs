//! The `convert` command.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::options::{DeckOptions, print, warn};
use super::writing;
use crate::formats::Export;
use crate::report::convert::converted;
use crate::store::files;
use crate::syntax::Problem;

#[derive(Debug, Args)]
pub struct Convert {
    /// A file, `-` for standard input, or a bundled deck
    deck: PathBuf,
    /// The format to write; left out, the one that the ending of --output stands for, or else toml
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Export>,
    /// Write to this file in place of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object, with the result under `text`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: DeckOptions,
}

impl ValueEnum for Export {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.about()))
    }
}

impl Convert {
    pub fn run(self) -> Result<(), Problem> {
        let loaded = self.options.load(&self.deck)?;
        let to = self
            .to
            .unwrap_or(writing::format_of(self.output.as_deref()));
        let written = writing::written(&loaded, to)?;
        let output = self
            .output
            .as_deref()
            .filter(|&path| path != Path::new("-"));
        if let Some(path) = output {
            writing::spare_inputs(&self.deck, &self.options, &loaded, path)?;
            files::write_atomically(path, written.text.as_bytes())?;
        }
        let report = converted(&loaded.deck, to, &written, output);
        report.warnings.iter().for_each(|warning| warn(warning));
        match (self.json, output) {
            (true, _) => print(&report.to_json()),
            (false, None) => print(&written.text),
            (false, Some(_)) => Ok(()),
        }
    }
}
