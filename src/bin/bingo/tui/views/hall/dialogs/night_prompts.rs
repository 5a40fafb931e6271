//! The fields of the prompts that only a night has.

use std::ops::Range;

use ratatui::text::Text;

use super::prompts::{prizes_field, read_prizes};
use crate::bad_input::BadInput;
use crate::formats::numbers;
use crate::hall::game::Game;
use crate::hall::night::{Night, NightEvent, Stage};
use crate::prizes::list::PrizeList;
use crate::prizes::listed::Jackpot;
use crate::tui::dialog::{Fields, list_fields};
use crate::tui::theme::Theme;
use crate::tui::views::hall::action::Action;
use crate::tui::widgets::fields::{Choice, Field, TextField};
use crate::tui::widgets::pictures;

/// Which game to turn to, and whether to play it again.
pub struct GameFields {
    number: TextField,
    is_afresh: Choice<bool>,
    /// What has become of each game.
    statuses: Vec<&'static str>,
}

impl Fields<Action> for GameFields {
    list_fields!(number, is_afresh);

    fn preview(&self, _: u16, theme: &Theme) -> Text<'static> {
        let index = index(self.number.value(), self.statuses.len());
        index
            .map(|index| {
                Text::styled(
                    format!("Game {}: {}", index + 1, self.statuses[index]),
                    theme.faint,
                )
            })
            .unwrap_or_default()
    }

    fn read(&mut self) -> Result<Action, BadInput> {
        let index = self.number.read(|text| index(text, self.statuses.len()))?;
        Ok(Action::ChangeNight(if self.is_afresh.chosen() {
            NightEvent::Replay(index)
        } else {
            NightEvent::GoTo(index)
        }))
    }
}

impl GameFields {
    pub fn new(night: &Night) -> Self {
        // Suggest the previous game if this one has not begun, since the host may have moved on too soon.
        let has_just_left = !night.game().has_begun() && night.stage() != Stage::Results;
        Self {
            number: TextField::number(
                "Game",
                (night.current() + 1 - usize::from(has_just_left)).max(1),
            ),
            is_afresh: Choice::new(
                "Play it",
                &[(false, "As it stands"), (true, "Afresh")],
                false,
            ),
            statuses: (0..night.programme().games().len())
                .map(|index| night.status(index).name())
                .collect(),
        }
    }
}

fn index(number: &str, games: usize) -> Result<usize, BadInput> {
    Ok(numbers::whole(number, 1..=games as u32)? as usize - 1)
}

/// A game's prizes, and what they are worth.
pub struct PrizesFields {
    prizes: TextField,
    worth: TextField,
    consolation: TextField,
    before: PrizeList,
    /// Which of the three fields show: the prizes until the first ball, and a consolation for a jackpot.
    shown: Range<usize>,
}

impl Fields<Action> for PrizesFields {
    fn list(&self) -> Vec<&dyn Field> {
        let all: [&dyn Field; 3] = [&self.prizes, &self.worth, &self.consolation];
        all[self.shown.clone()].to_vec()
    }

    fn list_mut(&mut self) -> Vec<&mut dyn Field> {
        let all: [&mut dyn Field; 3] = [&mut self.prizes, &mut self.worth, &mut self.consolation];
        all.into_iter()
            .take(self.shown.end)
            .skip(self.shown.start)
            .collect()
    }

    fn preview(&self, width: u16, theme: &Theme) -> Text<'static> {
        read_prizes(self.prizes.value(), &self.before)
            .map(|prizes| pictures::gallery(prizes.listed(), width, theme))
            .unwrap_or_default()
    }

    fn read(&mut self) -> Result<Action, BadInput> {
        let prizes = self.prizes.read(|text| read_prizes(text, &self.before))?;
        let with_worth = |text: &str| {
            // If the field is unchanged it is not split again, since a worth may itself hold a semicolon.
            let worth = if text == written(&self.before) {
                self.before.worths()
            } else {
                text.split(';').map(str::to_owned).collect()
            };
            prizes.worth(&worth)
        };
        let prizes = self.worth.read(with_worth)?;
        // A jackpot belongs to its prize, and goes when another takes that one's place.
        let was_last = self.before.last();
        let kept = was_last
            .jackpot
            .as_ref()
            .filter(|_| prizes.last().prize == was_last.prize);
        let prizes = self.consolation.read(|text| {
            prizes.with_jackpot(kept.map(|kept| Jackpot {
                within: kept.within,
                consolation: text.to_owned(),
            }))
        })?;
        Ok(Action::ChangeNight(NightEvent::Prizes(prizes)))
    }
}

impl PrizesFields {
    pub fn new(game: &Game) -> Self {
        let prizes = game.prizes();
        let jackpot = prizes.last().jackpot.as_ref();
        Self {
            prizes: prizes_field(prizes),
            worth: TextField::text("Worth", written(prizes)),
            consolation: TextField::text(
                "Consolation",
                jackpot.map_or("", |jackpot| &jackpot.consolation),
            ),
            before: prizes.clone(),
            shown: usize::from(game.has_begun())..2 + usize::from(jackpot.is_some()),
        }
    }
}

/// What the prizes are worth, as the field shows it: `£10; £20; £50`.
fn written(prizes: &PrizeList) -> String {
    let worth = prizes.worths();
    if worth.iter().all(String::is_empty) {
        String::new()
    } else {
        worth.join("; ").trim().to_owned()
    }
}
