use crate::syntax::Problem;

#[derive(Debug, clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        match self {}
    }
}
