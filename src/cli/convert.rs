//! The `convert` command.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::options::{DeckOptions, print, warn};
use crate::deck::Links;
use crate::formats::{self, Export};
use crate::report::convert::converted;
use crate::store::{Loaded, Origin, files};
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
        let ending = self
            .output
            .as_deref()
            .and_then(Path::extension)
            .unwrap_or_default();
        let by_ending = Export::ALL
            .into_iter()
            .find(|format| ending.eq_ignore_ascii_case(format.extension()));
        let to = self.to.or(by_ending).unwrap_or(Export::Toml);
        let written = match (to, &loaded.import) {
            (Export::Toml, None) => formats::rewrite(&loaded.source, &loaded.overlay, &loaded.deck),
            (format, _) => format.write(&loaded.deck),
        };
        let written = written.map_err(|problem| problem.at(&loaded.source.deck.label))?;
        let output = self
            .output
            .as_deref()
            .filter(|&path| path != Path::new("-"));
        if let Some(path) = output {
            self.spare_inputs(&loaded, path)?;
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

    /// Refuses to write over any file that the deck was read from.
    fn spare_inputs(&self, loaded: &Loaded, output: &Path) -> Result<(), Problem> {
        let links = Links::of(&loaded.source.deck)?;
        let beside = |name: &Option<String>| {
            let path = name.as_deref().filter(|name| Links::is_path(name));
            path.map(|path| loaded.origin.resolve(path))
        };
        let deck = match &loaded.origin {
            Origin::File(path) => Some(path.clone()),
            _ => None,
        };
        let given = self.options.for_loading();
        let inputs = [
            (deck, "the file being converted"),
            (
                links
                    .card_set
                    .as_ref()
                    .map(|path| loaded.origin.resolve(path)),
                "the deck's card set",
            ),
            (beside(&links.game), "the deck's file of rules"),
            (beside(&loaded.deck.opponent), "the deck's opponent"),
            (
                given
                    .game
                    .filter(|game| Links::is_path(game))
                    .map(PathBuf::from),
                "the file of rules",
            ),
            (given.pool, "the card pool"),
        ];
        let real = |path: &Path| files::real_path(path).ok();
        for (input, what) in inputs {
            if input
                .and_then(|input| real(&input))
                .is_some_and(|input| Some(input) == real(output))
            {
                let cause = format!("this is {what}; choose another");
                return Err(Problem::new(cause).at(output.display()));
            }
        }
        Ok(())
    }
}
