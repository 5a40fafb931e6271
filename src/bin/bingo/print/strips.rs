//! Strips to cut up and hand out.

use std::path::Path;

use bingo::{Batch, Series};
use clap::ValueEnum;

use super::page::{PageLayout, Paper, PerPage};
use super::pdf::Document;
use super::printing::{Printing, check_count};
use super::title::{Title, USUAL_TITLE};
use crate::bad_input::BadInput;
use crate::text::{capitalised, shell_word};
use crate::tickets::{HallRules, Id};

pub fn strips(
    batch: Batch,
    rules: HallRules,
    paper: Paper,
    per_page: PerPage,
    title: &Title,
) -> Result<Printing, BadInput> {
    check_count(batch.count().into())?;
    let layout = PageLayout::new(rules, paper, per_page, 0.0)?;
    let frame = layout.ticket.frame(title, last_id(batch, rules), None);
    let count = (batch.count() as usize * 6).div_ceil(layout.tickets_a_page());
    let mut tickets = rules.strips(batch).flatten();
    let page = move |number| {
        let tickets: Vec<_> = tickets.by_ref().take(layout.tickets_a_page()).collect();
        let mut drawing = layout.tickets(0, 0, &tickets);
        layout.cut_round(tickets.len(), &mut drawing);
        layout.finish(
            drawing,
            &format!("{}, page {number} of {count}", capitalised(batch)),
        )
    };
    let own_title = Some(title).filter(|title| title.text() != USUAL_TITLE);
    Ok(Printing {
        document: Document::new(
            &format!("Bingo tickets, {batch}"),
            layout.size,
            count,
            &[frame],
        )?,
        pages: Box::new((1..=count).map(page)),
        contents: batch.to_string(),
        advice: advice(batch, rules, &look_flags(paper, per_page, own_title)),
    })
}

/// The batch's last ID, which is as wide in print as any of them.
pub fn last_id(batch: Batch, rules: HallRules) -> Id {
    rules
        .id(batch.series(), batch.last(), 6)
        .expect("a batch's strips exist")
}

/// The flags that ask for this look where it is not the usual one, each after a space.
pub fn look_flags(paper: Paper, per_page: PerPage, title: Option<&Title>) -> String {
    fn unless_usual<T: ValueEnum + PartialEq>(flag: &str, value: T, usual: T) -> Option<String> {
        let name = value.to_possible_value().filter(|_| value != usual)?;
        Some(format!(" --{flag} {}", name.get_name()))
    }
    let flags = [
        unless_usual("paper", paper, Paper::A4),
        unless_usual("per-page", per_page, PerPage::Six),
        title.map(|title| format!(" --title={}", shell_word(Path::new(&title.text())))),
    ];
    flags.into_iter().flatten().collect()
}

pub fn how_to_play(batch: Batch, rules: HallRules) -> String {
    let (flag, series, start, count) = (rules.flag(), batch.series(), batch.start(), batch.count());
    format!("Put them in play: bingo hall{flag} --series {series} --start {start} --count {count}")
}

/// How to put the `batch` in play, and how to print more with the flags of its `look`.
pub fn advice(batch: Batch, rules: HallRules, look: &str) -> Vec<String> {
    let (series, flag) = (batch.series(), rules.flag());
    vec![
        how_to_play(batch, rules),
        match batch.last() {
            Series::STRIPS => "That is the end of the series: print more from another.".to_owned(),
            last => format!(
                "Print more, with no repeats:{flag} --series {series} --start {}{look}",
                last + 1
            ),
        },
    ]
}
