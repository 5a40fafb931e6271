//! The two-player game line by line, with no escape codes.

use std::io::{self, Write};

use bingo::Duel;

use super::ask;
use crate::duel::setup::DuelSetup;
use crate::duel::wording::{call, cards, holders, odds_line, result_line};
use crate::text::joined;
use crate::tui::{self, terminal::RawKeys};

pub fn play(
    DuelSetup {
        names,
        rules,
        cards: given,
        mut dealer,
    }: DuelSetup,
    odds: bool,
) -> anyhow::Result<()> {
    let mut duel = Duel::new(ask::cards(given, &names, rules, &mut dealer)?)?;
    let bag = dealer.bag(rules);

    // Raw from here to the end, so that a key pressed early is not echoed or held back.
    let keys = tui::is_attended().then(RawKeys::enter).transpose()?;
    let line_end = if keys.is_some() { "\r\n" } else { "\n" };
    let say = |text: String| {
        io::stdout().write_all(format!("{text}\n").replace('\n', line_end).as_bytes())
    };
    say(cards(&duel, &names))?;
    while let Some(ball) = bag.next_after(duel.called()) {
        if odds {
            say(odds_line(&duel.odds(), &names))?;
        }
        if let Some(keys) = &keys {
            say("Press any key to draw, or q to quit.".to_owned())?;
            if !keys.wait()? {
                break;
            }
        }
        duel.play(ball)?;
        say(format!(
            "Draw {}: {}, {}",
            duel.balls().len(),
            call(rules, ball),
            holders(&duel, ball, &names)
        ))?;
        say(cards(&duel, &names))?;
        if duel.is_won() {
            break;
        }
        for (name, card) in names.iter().zip(duel.cards()) {
            let needs = card.needs(duel.called());
            if !needs.is_empty() {
                say(format!("{name} needs {}", joined(needs.iter(), " or ")))?;
            }
        }
    }
    Ok(say(result_line(&duel, &names))?)
}
