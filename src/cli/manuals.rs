//! What is generated from the arguments: completions and the man page.

use std::io::Write;

use clap::Command;

use super::options;
use crate::syntax::Problem;

pub fn print_completions(mut program: Command, shell: clap_complete::Shell) -> Result<(), Problem> {
    print_generated(|out| {
        clap_complete::generate(shell, &mut program, "decklab", out);
        Ok(())
    })
}

pub fn print_man_page(program: Command) -> Result<(), Problem> {
    print_generated(|out| man_page(program, out))
}

fn print_generated(
    generate: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>,
) -> Result<(), Problem> {
    let mut bytes = Vec::new();
    generate(&mut bytes).map_err(|error| Problem::new(error.to_string()))?;
    options::print(&String::from_utf8_lossy(&bytes))
}

/// One page, with a section for each command where clap_mangen would write a page for each.
fn man_page(program: Command, out: &mut Vec<u8>) -> std::io::Result<()> {
    let after_help = program.get_after_help().cloned().unwrap_or_default();
    let mut program = program.disable_help_subcommand(true);
    // A command's arguments are not made until they are needed.
    program.build();
    let page = clap_mangen::Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    writeln!(
        out,
        ".SH DESCRIPTION\n{after_help}\nThe exit status is 0 when done, 1 for bad input and 2 for bad usage."
    )?;
    page.render_options_section(out)?;
    for command in program.get_subcommands() {
        let (mut section, name) = (Vec::new(), command.get_name());
        let page = clap_mangen::Man::new(command.clone().bin_name(format!("decklab {name}")));
        page.render_description_section(&mut section)?;
        page.render_synopsis_section(&mut section)?;
        page.render_options_section(&mut section)?;
        if command.has_subcommands() {
            page.render_subcommands_section(&mut section)?;
        }
        write!(
            out,
            ".SH \"DECKLAB {}\"\n{}",
            name.to_uppercase(),
            String::from_utf8_lossy(&section).replace(".SH ", ".SS ")
        )?;
    }
    page.render_version_section(out)
}
