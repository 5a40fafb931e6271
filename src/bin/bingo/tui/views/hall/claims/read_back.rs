//! Checking a ticket that has no ID, by its numbers as they are read back or else by eye.
//! The check takes only the foot of the screen, so that the board stays in sight.

use std::collections::BTreeSet;

use bingo::{NumberSet, Rules, Verdict};
use crossterm::event::KeyCode::{Backspace, Down, Enter, Left, Right, Up};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Borders, Clear, Paragraph, Widget, Wrap};

use super::verdicts;
use crate::bad_input::BadInput;
use crate::formats::entries::{self, Entry};
use crate::hall::events::{Award, GameEvent};
use crate::hall::game::Game;
use crate::hall::verdicts::{Finding, jackpot_warning};
use crate::prizes::list::PrizeIndex;
use crate::text::{capitalised, counted, printable};
use crate::tickets::HallRules;
use crate::tui::keys::{Keymap, Mode};
use crate::tui::theme::Theme;
use crate::tui::views::hall::action::{Action, ReadBackAction};
use crate::tui::widgets::fields::stepped;
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::text::Notice;

/// Room for a whole card, with a letter before each number and a separator after it.
const LONGEST: usize = 4 * 25;

pub struct ReadBack {
    /// What has been typed, with one space after each entry that is finished.
    typed: String,
    rules: Rules,
    pub selected: Option<PrizeIndex>,
}

impl ReadBack {
    pub fn new(game: &Game) -> Self {
        // A second winner on the same ball is likelier than the next prize.
        let open = game.open_prizes();
        let selected = open
            .iter()
            .find(|&&prize| game.is_awarded(prize))
            .or(open.first());
        Self {
            typed: String::new(),
            // Only 75-ball numbers may have their letters.
            rules: if game.rules() == HallRules::SeventyFive {
                Rules::SeventyFive
            } else {
                Rules::Classic
            },
            selected: selected.copied(),
        }
    }

    fn entries(&self) -> Vec<Entry> {
        entries::without_letters(
            entries::lines(&self.typed).unwrap_or_default().concat(),
            self.rules,
        )
    }

    /// The numbers typed so far, less the free centre. One that is too large counts as never called.
    pub fn numbers(&self) -> Vec<u8> {
        let numbers = self
            .entries()
            .into_iter()
            .filter(|entry| !entry.is_free())
            .flat_map(|entry| entry.number());
        numbers
            .map(|number| number.try_into().unwrap_or(u8::MAX))
            .collect()
    }

    /// Why some of what is typed is no number.
    fn typo(&self) -> Option<BadInput> {
        self.entries()
            .iter()
            .filter(|entry| !entry.is_free())
            .find_map(|entry| entry.number().err())
    }

    /// The award that the numbers would get as a tie for `prize`, if that has closed.
    fn tie(&self, prize: PrizeIndex, game: &Game) -> Option<Award> {
        let numbers = self.numbers();
        let are_called =
            self.typo().is_none() && numbers.iter().all(|number| game.calls().contains(number));
        game.closed_at(prize).filter(|_| are_called)?;
        game.check_numbers(prize, numbers.into_iter().collect())
            .ok()
    }

    /// The open prizes, and any closed one that the numbers tied for.
    fn choices(&self, game: &Game) -> Vec<PrizeIndex> {
        let open = game.open_prizes();
        let is_a_choice =
            |prize: &PrizeIndex| open.contains(prize) || self.tie(*prize, game).is_some();
        game.prizes().indices().filter(is_a_choice).collect()
    }

    #[rustfmt::skip]
    pub fn keymap(&self, game: &Game) -> Keymap<Action> {
        use ReadBackAction::{Choose, Type};
        let keys = match (self.selected, self.numbers()) {
            // Enter may come after each number, so it awards only once the last one is finished.
            _ if self.typed.ends_with(|c| c != ' ') => Keymap::new().key("Enter", Action::ReadBack(Type(" ".into())), "next number", "finish the number, as does Space"),
            (None, _) => Keymap::new().key("Enter", Action::Close, "", "close this"),
            (_, numbers) if self.typo().is_some() || numbers.iter().any(|number| !game.calls().contains(number)) => Keymap::new(),
            (Some(prize), numbers) => {
                let (event, (hint, help)) = match NumberSet::from_iter(numbers) {
                    numbers if numbers.is_empty() => (GameEvent::Award(prize, None), ("award by eye", "award this prize, unchecked")),
                    numbers => (GameEvent::AwardByNumbers(prize, numbers), verdicts::award_key(self.verdict(game).unwrap_or(Verdict::Valid), prize, game)),
                };
                Keymap::new().key("Enter", Action::PlayWithCare(event), hint, help).guard([Enter])
            }
        };
        let [back, on] = [-1, 1].map(|step| Action::ReadBack(Choose(step)));
        keys.mode(Mode::Numbers)
            .keys("0-9", [], "numbers", "type the ticket's winning numbers, with Space after each")
            .unlisted([(Backspace, Action::ReadBack(ReadBackAction::Backspace))])
            .when(self.choices(game).iter().any(|&prize| Some(prize) != self.selected), |keys| {
                let moves = [(Up, back.clone()), (Left, back.clone()), (Down, on.clone()), (Right, on.clone())];
                keys.keys("↑↓", moves, "prize", "choose a prize").on_wheel(back, on)
            })
            .key("Esc", Action::Close, "close", "close this, and award nothing")
            .otherwise(|key| key.typed().map(|c| Action::ReadBack(Type(c.into()))))
            .on_paste(|text| Action::ReadBack(Type(text)))
    }

    pub fn update(&mut self, action: ReadBackAction, game: &Game) {
        match action {
            ReadBackAction::Type(text) => {
                for c in text.chars().map(|c| {
                    if c.is_whitespace() || ",;".contains(c) {
                        ' '
                    } else {
                        c
                    }
                }) {
                    if self.typed.len() < LONGEST
                        && (c != ' ' || self.typed.ends_with(|c| c != ' '))
                    {
                        self.typed.push(c);
                    }
                }
            }
            ReadBackAction::Backspace => {
                self.typed.truncate(self.typed.trim_end().len());
                self.typed.pop();
            }
            ReadBackAction::Choose(step) => {
                let prizes = self.choices(game);
                let index = prizes
                    .iter()
                    .position(|&prize| Some(prize) == self.selected);
                let next = index.map_or(0, |index| stepped(index, step, prizes.len()));
                self.selected = prizes.get(next).copied();
            }
        }
    }

    /// Draws it over the foot of the `body`.
    pub fn render(
        &self,
        game: &Game,
        notice: &Notice,
        body: Rect,
        buf: &mut Buffer,
        theme: &Theme,
    ) {
        let inner = clear_foot(body, "Check by numbers, or award by eye", buf, theme);
        let mut news = notice.lines(inner.width, theme);
        news.truncate(inner.height.saturating_sub(3).into());
        let [numbers, above, finding, prize] = inner.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(news.len() as u16),
            Constraint::Length(1),
            Constraint::Length(1),
        ]));
        let mut line = marked(&self.numbers(), game, theme);
        let words = self
            .entries()
            .into_iter()
            .filter(|entry| entry.number().is_err() && *entry != Entry::Gap);
        line.extend(
            words.map(|word| {
                Span::styled(format!("{} ", printable(&word.to_string())), theme.strong)
            }),
        );
        line.push_span(Span::styled(" ", theme.marked));
        Paragraph::new(line)
            .wrap(Wrap { trim: false })
            .render(numbers, buf);
        Text::from(news).render(above, buf);
        self.finding(game, theme).render(finding, buf);

        let Some(selected) = self.selected else {
            return Line::from("No prize is open.").render(prize, buf);
        };
        let (listed, verdict) = (&game.prizes()[selected], self.verdict(game));
        // A late claim has no right to the prize, so it is offered no worth.
        let worth = match verdict {
            Some(Verdict::Valid) => listed.worth_at(game.calls().len()),
            _ => "",
        };
        // A consolation is not shared with whoever has the jackpot.
        let is_shared = game
            .awards_of(selected)
            .any(|award| worth.is_empty() || game.worth_of(award) == worth);
        let remark = match verdict.and_then(|verdict| jackpot_warning(verdict, selected, game)) {
            _ if game.closed_at(selected).is_some() => "".into(),
            Some(warning) => Span::styled(warning, theme.warning),
            None if is_shared => "to share, until the next ball".into(),
            None => "".into(),
        };
        Line::from(vec![
            Span::styled("› ", theme.accent),
            Span::styled(
                format!(" {} ", capitalised(listed.with(worth))),
                theme.marked.bold(),
            ),
            "  ".into(),
            remark,
        ])
        .render(prize, buf);
    }

    /// The verdict, once there are enough numbers for the prize and each is a ball of this game.
    pub fn verdict(&self, game: &Game) -> Option<Verdict> {
        let (typed, prize) = (self.numbers(), &game.prizes()[self.selected?].prize);
        let are_balls = typed
            .iter()
            .all(|number| game.rules().balls().contains(number));
        let numbers = (are_balls && self.typo().is_none()).then(|| NumberSet::from_iter(typed))?;
        (numbers.len() >= prize.fewest_numbers()).then(|| game.judge_numbers(numbers))
    }

    /// The verdict, or until there is one, how the numbers stand so far.
    fn finding(&self, game: &Game, theme: &Theme) -> Line<'static> {
        // A column's letter is no typo until its number has had the chance to follow.
        if let Some(typo) = self.typo().filter(|_| self.typed.ends_with(' ')) {
            return Line::styled(
                format!("{}. Backspace takes it out.", capitalised(typo)),
                theme.bad,
            );
        }
        if let Some(prize) = self
            .selected
            .filter(|&prize| game.closed_at(prize).is_some())
        {
            return match self.tie(prize, game) {
                Some(tie) => verdicts::line(&Finding::of_tie(&tie, game), theme),
                None => "Closed: these numbers did not tie.".into(),
            };
        }
        // A tie is never chosen by itself, since the numbers may be the start of a longer claim.
        if self.verdict(game).is_none()
            && let Some(tie) = game
                .prizes()
                .indices()
                .find_map(|prize| self.tie(prize, game))
        {
            let prize = &game.prizes()[tie.prize];
            return format!("These numbers tied for {prize}: ↑ chooses that.").into();
        }
        if let Some(verdict) = self.verdict(game) {
            return verdicts::line(&Finding::of_verdict(verdict, game.calls()), theme);
        }
        let numbers = BTreeSet::from_iter(self.numbers());
        let uncalled = numbers
            .iter()
            .filter(|number| !game.calls().contains(number));
        match (counted(numbers.len(), "number"), uncalled.count()) {
            _ if numbers.is_empty() => "Type the winning numbers as they are read back.".into(),
            (count, 0) => format!("{count} so far, all called.").into(),
            (count, uncalled) => {
                Line::styled(format!("{count} so far, {uncalled} NOT called."), theme.bad)
            }
        }
    }
}

/// Tells the room that a claim is being checked, and shows its `numbers` so far.
pub fn render_for_room(numbers: &[u8], game: &Game, body: Rect, buf: &mut Buffer, theme: &Theme) {
    let inner = clear_foot(body, "Checking a claim", buf, theme);
    let [headline, list] = inner.layout(&Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length(2),
    ]));
    Headline::new("Checking a claim", theme.accent)
        .only_if_large()
        .render(headline, buf);
    Paragraph::new(marked(numbers, game, theme))
        .centered()
        .wrap(Wrap { trim: false })
        .render(list, buf);
}

/// Clears the rows under the board, which are fewer in a small window. Gives those under its `title`.
fn clear_foot(body: Rect, title: &str, buf: &mut Buffer, theme: &Theme) -> Rect {
    let height = if body.height >= 20 { 6 } else { 5 };
    let [_, foot] = body.layout(&Layout::vertical([
        Constraint::Fill(1),
        Constraint::Length(height),
    ]));
    let block = Block::new()
        .borders(Borders::TOP)
        .border_style(theme.accent)
        .title(format!("─ {title} "));
    let inner = block.inner(foot);
    Clear.render(foot, buf);
    block.render(foot, buf);
    inner.inner(Margin::new(1, 0))
}

/// Each number as the last ball, as called, or as not called.
fn marked(numbers: &[u8], game: &Game, theme: &Theme) -> Line<'static> {
    let span = |number: &u8| match game.calls() {
        [.., last] if last == number => Span::styled(format!("»{number}«"), theme.good.reversed()),
        calls if calls.contains(number) => Span::styled(format!("{number}✓"), theme.good),
        _ => Span::styled(format!("{number}✗"), theme.bad.reversed()),
    };
    numbers
        .iter()
        .flat_map(|number| [span(number), Span::raw(" ")])
        .collect()
}
