//! Five lines on screen: choosing a number of one's own card, by cursor, by typing or by a click.
//!
//! A player's cursor rests on the last number that they called, or on the centre. So an Enter
//! that is held or doubled has nothing to call in the other player's turn, whatever its timing.

use std::ops::RangeInclusive;

use bingo::{Pattern, Rules};
use crossterm::event::KeyCode::{Backspace, Char, Down, Enter, Left, Right, Up};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{BorderType, Widget};

use super::Overlay;
use super::cursor::Cursor;
use crate::duel::board::whole_lines;
use crate::duel::moves::Refusal;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::ways::five_lines::{TO_WIN, check_is_callable};
use crate::formats::numbers;
use crate::text::{capitalised, in_words, joined, printable, sentence};
use crate::tui::keys::{Keymap, Mode};
use crate::tui::spots::Spot;
use crate::tui::views::duel::table::TableScreen;
use crate::tui::widgets::text::Centred;

/// The pictures are of a card as its five lines come: a row, a column, a row, a column and a diagonal.
pub const PRIMER: (&str, &[&str]) = (
    "Take turns to call a number of your own card. Both cards mark it.\n\
     Each whole row, column or diagonal lights a letter, and five win.",
    &[
        "B=xxxxx/...../...../...../.....",
        "B I=xxxxx/x..../x..../x..../x....",
        "B I N=xxxxx/x..../x..../x..../xxxxx",
        "B I N G=xxxxx/x...x/x...x/x...x/xxxxx",
        "B I N G O=xxxxx/xx..x/x.x.x/x..xx/xxxxx",
    ],
);
/// A longer entry is wrong anyway, and this much of it shows why.
const LONGEST_ENTRY: usize = 24;

#[derive(Clone)]
pub enum CallAction {
    /// The cursor goes this many rows down and columns right.
    Move([isize; 2]),
    Type(String),
    /// Forget what is being typed.
    Drop,
    Paste(String),
    Backspace,
    Call,
    /// The cursor goes to this row and column, and calls it.
    CallAt([usize; 2]),
}

#[derive(Default)]
pub struct Caller {
    /// While there is any, Enter calls this and not the cursor's number.
    typed: String,
    /// What was wrong with the last key or paste.
    pub complaint: Option<String>,
}

impl Caller {
    /// A player may look for their next number during the other's turn.
    #[rustfmt::skip]
    pub fn keymap(&self, table: &Table, round: &Round) -> Keymap<CallAction> {
        use CallAction::{Call, CallAt, Drop, Move, Paste, Type};
        let moves = [(Left, Move([0, -1])), (Up, Move([-1, 0])), (Down, Move([1, 0])), (Right, Move([0, 1]))];
        let seat = seat_with_cursor(table, round);
        let has_turn = round.turn() == Some(seat);
        let calls = [Enter, Char(' ')];
        Keymap::new()
            .keys("←↑↓→", moves, "move", "move the cursor")
            .keys("0-9", [], "type", "type a number of your card")
            .keys("Enter", calls.map(|key| (key, Call)), if has_turn { "call" } else { "" }, "call that number for both cards, as does a click on it")
            .unlisted([(Backspace, CallAction::Backspace)])
            .when(!self.typed.is_empty(), |keys| {
                keys.mode(Mode::Numbers)
                    .key("Esc", Drop, "drop", "drop what is typed")
                    .otherwise(|key| key.typed().map(|c| Type(c.into())))
            })
            .on_text(Type)
            .on_paste(Paste)
            .on_click(move |spot| match spot {
                Spot::Cell { card, row, column } if card == seat as usize => Some(CallAt([row, column])),
                _ => None,
            })
    }

    /// Gives the number to call, once there is one.
    pub fn update(
        &mut self,
        action: CallAction,
        round: &Round,
        seat: Seat,
        cursor: &mut Cursor,
    ) -> Option<u8> {
        self.complaint = None;
        match action {
            CallAction::Move(step) => {
                self.typed.clear();
                cursor.step(step);
            }
            CallAction::Drop => (self.typed, *cursor) = (String::new(), Cursor::default()),
            CallAction::Type(text) => {
                if self.typed.len() < LONGEST_ENTRY {
                    self.typed += &text;
                }
                self.go_to_typed(round, seat, cursor);
            }
            CallAction::Paste(text) => match numbers::whole(&text, range_of(round)) {
                Ok(number) => {
                    self.typed = number.to_string();
                    self.go_to_typed(round, seat, cursor);
                }
                Err(cause) => {
                    (self.typed, *cursor) = (String::new(), Cursor::default());
                    self.complaint = Some(sentence(cause));
                }
            },
            CallAction::Backspace => _ = self.typed.pop(),
            CallAction::CallAt(cell) => {
                self.typed.clear();
                *cursor = Cursor(cell);
                return self.update(CallAction::Call, round, seat, cursor);
            }
            CallAction::Call
                if !self.typed.is_empty()
                    && numbers::whole(&self.typed, range_of(round)).is_err() =>
            {
                let typed = std::mem::take(&mut self.typed);
                return self.update(CallAction::Paste(typed), round, seat, cursor);
            }
            CallAction::Call if round.turn() == Some(seat) => {
                let number = self.number(round, seat, *cursor);
                self.typed.clear();
                self.complaint = round.check_call(seat, number?).err().map(complaint);
                // A second Enter must not call whatever the first digits pointed at.
                if self.complaint.is_some() {
                    *cursor = Cursor::default();
                }
                return number.filter(|_| self.complaint.is_none());
            }
            CallAction::Call => {
                self.complaint = self
                    .number(round, seat, *cursor)
                    .map(|_| complaint(Refusal::NotYourTurn))
            }
        }
        None
    }

    /// What Enter would call: the number that is typed, or else the cursor's if that is not marked.
    fn number(&self, round: &Round, seat: Seat, cursor: Cursor) -> Option<u8> {
        if self.typed.is_empty() {
            Some(cursor.number(round, seat)).filter(|&number| round.uncalled().contains(number))
        } else {
            self.typed.parse().ok()
        }
    }

    /// Once both digits are in, the cursor goes to their number.
    fn go_to_typed(&mut self, round: &Round, seat: Seat, cursor: &mut Cursor) {
        if let (2, Ok(number)) = (self.typed.len(), self.typed.parse()) {
            self.complaint = check_is_callable(round, seat, number).err().map(complaint);
            *cursor = Cursor::on(number, round, seat).unwrap_or(*cursor);
        }
    }
}

fn range_of(round: &Round) -> RangeInclusive<u32> {
    let (lowest, highest) = round.rules().range().into_inner();
    lowest.into()..=highest.into()
}

fn complaint(refusal: Refusal) -> String {
    match refusal {
        Refusal::NotYourTurn => "It is not your turn yet.".to_owned(),
        _ => format!("{}. Choose another.", capitalised(refusal)),
    }
}

/// The person here whose cursor the keys move: whoever has the turn, or the only one.
pub fn seat_with_cursor(table: &Table, round: &Round) -> Seat {
    round
        .turn()
        .filter(|&turn| table.is_own(turn))
        .unwrap_or(table.viewer)
}

/// The number that Enter would call, if the player may call it, and the lines that it would finish.
fn intended(screen: &TableScreen, seat: Seat) -> Option<(u8, Vec<Pattern>)> {
    let (round, intent) = (screen.round, &screen.controls.intent);
    let (card, number) = (
        round.cards()[seat]?,
        intent.caller.number(round, seat, intent.cursors[seat])?,
    );
    check_is_callable(round, seat, number).ok()?;
    let mut lines = whole_lines(&card, round.called().with(number));
    lines.retain(|line| line.numbers(&card).contains(number));
    Some((number, lines))
}

pub fn overlay(screen: &TableScreen, seat: Seat) -> Overlay {
    if seat != seat_with_cursor(screen.table, screen.round) {
        return Overlay::default();
    }
    Overlay {
        frames: vec![(screen.controls.intent.cursors[seat], BorderType::Thick)],
        near_lines: intended(screen, seat).unwrap_or_default().1,
        ..Overlay::default()
    }
}

/// What the number at the cursor would do.
pub fn render_foot(screen: &TableScreen, area: Rect, buf: &mut Buffer) {
    let (round, caller, theme) = (
        screen.round,
        &screen.controls.intent.caller,
        &screen.cx.theme,
    );
    let own = seat_with_cursor(screen.table, round);
    let intended = intended(screen, own);
    let effect = match (&caller.complaint, &intended) {
        (Some(complaint), _) => Span::styled(complaint.clone(), theme.bad),
        (_, Some((number, lines))) if lines.is_empty() => {
            Span::raw(format!("{number} finishes no line yet."))
        }
        (_, Some((number, lines))) => {
            let letters = Rules::LETTERS
                .iter()
                .skip(round.lines(own))
                .take(lines.len());
            let wins = round.lines(own) + lines.len() >= TO_WIN;
            let (lines, letters) = (in_words(lines), joined(letters, " "));
            let end = if wins { ": bingo!" } else { "." };
            Span::styled(
                format!(" {number} finishes {lines}, and lights {letters}{end} "),
                theme.lit,
            )
        }
        (_, None) if caller.typed.is_empty() => Span::default(),
        (_, None) => Span::styled(format!("{}_", printable(&caller.typed)), theme.strong),
    };
    let advice = match intended {
        _ if round.turn() != Some(own) => "You can look for your next number meanwhile.".to_owned(),
        Some((number, _)) => format!("Enter calls {number} for both cards."),
        None => "Type a number of your card or move to it, and press Enter.".to_owned(),
    };
    Centred::new(vec![effect.into(), Line::default(), Line::from(advice)]).render(area, buf);
}
