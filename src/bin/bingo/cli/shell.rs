//! What a package installs beside the program: completions, the manual page and the licences.

use clap_complete::Shell;

use super::outcome::{Outcome, finish};

/// Print the completions for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  bingo completions bash > ~/.local/share/bash-completion/completions/bingo"
)]
pub struct Completions {
    /// The shell to complete in
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut bingo: clap::Command) -> anyhow::Result<Outcome> {
        // The script goes into a buffer first, because `generate` panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut bingo, "bingo", &mut script);
        finish(script)
    }
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bingo man | man -l -")]
pub struct Man;

impl Man {
    /// Prints a single page for all the commands, so that it can be piped to `man` without being installed.
    pub fn run(self, bingo: clap::Command) -> anyhow::Result<Outcome> {
        let mut bingo = bingo.disable_help_subcommand(true);
        bingo.build();
        let mut page = Vec::new();
        let top = clap_mangen::Man::new(bingo.clone());
        top.render_title(&mut page)?;
        top.render_name_section(&mut page)?;
        top.render_synopsis_section(&mut page)?;
        top.render_options_section(&mut page)?;
        top.render_extra_section(&mut page)?;
        for subcommand in bingo.get_subcommands() {
            let man = clap_mangen::Man::new(subcommand.clone());
            let mut sections = Vec::new();
            man.render_description_section(&mut sections)?;
            man.render_synopsis_section(&mut sections)?;
            man.render_options_section(&mut sections)?;
            man.render_extra_section(&mut sections)?;
            page.extend(
                format!(".SH \"BINGO {}\"\n", subcommand.get_name().to_uppercase()).bytes(),
            );
            page.extend(
                String::from_utf8(sections)?
                    .replace("\n.SH ", "\n.SS ")
                    .bytes(),
            );
        }
        finish(String::from_utf8(page)?.replace(" EXTRA\n", " NOTES\n"))
    }
}

/// Print the licences of the program and of the font in it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bingo licences | less")]
pub struct Licences;

impl Licences {
    /// They are in the program itself, since `cargo install` copies nothing else.
    pub fn run(self) -> anyhow::Result<Outcome> {
        finish(
            [
                include_str!("../../../../LICENSE"),
                include_str!("../../../../LICENSE-FONT"),
            ]
            .join("\n"),
        )
    }
}
