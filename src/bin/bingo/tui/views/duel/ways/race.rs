//! Race on screen: the players' keys and cursors, the countdown and the clock.

use std::time::Instant;

use crossterm::event::KeyCode::{self, Backspace, Char, Down, Enter, Esc, Left, Right, Up};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{BorderType, Widget};

use super::cursor::Cursor;
use super::{Intent, Overlay};
use crate::duel::moves::{Move, Refusal};
use crate::duel::options::Opponent;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::ways::race::Race;
use crate::tui::keys::{Key, Keymap, Mode};
use crate::tui::spots::{Spot, Spots};
use crate::tui::views::duel::table::TableScreen;
use crate::tui::widgets::bars::gauge;
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::text::{Centred, middle, row_of};

#[derive(Clone)]
pub enum RaceAction {
    Run,
    Pause,
    Faster,
    Slower,
    /// A player's cursor goes this many rows down and columns right.
    Move(Seat, [isize; 2]),
    Mark(Seat),
    /// A player's cursor goes to this row and column, and marks it.
    MarkAt(Seat, [usize; 2]),
    /// Someone who is alone at the keyboard types a digit of a number to mark.
    Digit(u8),
    Erase,
}

/// What a lone racer has typed.
#[derive(Clone, Copy, Default)]
pub enum Typed {
    #[default]
    Nothing,
    FirstDigit(u8),
    NotOnCard(u8),
}

/// Each player's keys for up, left, down, right and marking. An AZERTY keyboard has
/// `z` and `q` where others have `w` and `a`.
const PLAYERS_KEYS: [(Seat, [KeyCode; 5]); 3] = [
    (
        Seat::One,
        [Char('w'), Char('a'), Char('s'), Char('d'), Char(' ')],
    ),
    (
        Seat::One,
        [Char('z'), Char('q'), Char('s'), Char('d'), Char(' ')],
    ),
    (Seat::Two, [Up, Left, Down, Right, Enter]),
];

pub fn keymap(table: &Table, round: &Round, race: &Race) -> Keymap<RaceAction> {
    match round.draws() {
        _ if !race.clock.is_paused() => running(table),
        0 => before_the_start(table),
        // The players' keys do nothing, so that neither can end the pause by mistake.
        _ => Keymap::new()
            .key("p", RaceAction::Run, "go on", "go on, or pause")
            .and(players_legends(table)),
    }
}

/// While a race runs, the common keys are off: `q` is among player 1's, and `?` next to player 2's.
fn running(table: &Table) -> Keymap<RaceAction> {
    let own = table.own_seats();
    let pauses = [Char('p'), Esc].map(|key| (key, RaceAction::Pause));
    let digits = ('0'..='9')
        .zip(0..)
        .map(|(key, digit)| (Char(key), RaceAction::Digit(digit)));
    let typing = digits.chain([(Backspace, RaceAction::Erase)]);
    Keymap::new()
        .mode(Mode::Locked)
        .keys("p Esc", pauses, "pause", "")
        .when(own.len() == 1, |keys| keys.unlisted(typing))
        .unlisted(players_moves(table))
        .guard([Char('p')])
        .otherwise(|key| (key == Key::Alt).then_some(RaceAction::Pause))
        .on_click(move |spot| match spot {
            Spot::Cell { card, row, column } => {
                let seat = own.iter().find(|&&seat| seat as usize == card)?;
                Some(RaceAction::MarkAt(*seat, [row, column]))
            }
            _ => None,
        })
}

#[rustfmt::skip]
fn before_the_start(table: &Table) -> Keymap<RaceAction> {
    use RaceAction::{Faster, Run, Slower};
    let paces = [(Char('+'), Faster), (Char('='), Faster), (Char('-'), Slower)];
    Keymap::new()
        .any_key(Run, "to start", "start; the balls then come faster and faster")
        .keys("+ -", paces, "pace", "start faster or slower")
        .and(players_legends(table))
}

/// The help can be read only while the race stands, when these keys do other things, so it says when they work.
#[rustfmt::skip]
fn players_legends(table: &Table) -> Keymap<RaceAction> {
    let keys = Keymap::new().keys("", [], "", "").keys("", [], "", "While the balls are coming, only these keys work:");
    let keys = if table.own_seats().len() == 1 {
        keys.keys("0-9", [], "", "mark a number by typing it")
            .keys("←↑↓→", [], "", "move your cursor, as do w a s d")
            .keys("Space", [], "", "mark the number, as do Enter and a click")
    } else {
        keys.keys("w a s d", [], "", "move player 1's cursor (z q s d on AZERTY); Space marks")
            .keys("←↑↓→", [], "", "move player 2's cursor; Enter marks")
    };
    keys.keys("p Esc", [], "", "pause")
        .keys("", [], "", "A wrong mark freezes you for two seconds.")
        .guard([Char('p'), Char(' '), Enter])
}

/// Someone who plays alone may use either side of the keyboard.
fn players_moves(table: &Table) -> Vec<(KeyCode, RaceAction)> {
    let mut moves = Vec::new();
    for (side, [up, left, down, right, mark]) in PLAYERS_KEYS {
        let seat = if table.is_own(side) {
            side
        } else {
            table.viewer
        };
        let steps = [
            (up, [-1, 0]),
            (left, [0, -1]),
            (down, [1, 0]),
            (right, [0, 1]),
        ];
        moves.extend(steps.map(|(key, step)| (key, RaceAction::Move(seat, step))));
        moves.push((mark, RaceAction::Mark(seat)));
    }
    moves
}

pub fn update(
    action: RaceAction,
    intent: &mut Intent,
    table: &Table,
    round: &Round,
    now: Instant,
) -> Option<(Seat, Move)> {
    let can_mark = |seat| {
        round
            .open_moves(seat, now)
            .iter()
            .any(|made| matches!(made, Move::Mark(_)))
    };
    let typed = std::mem::take(&mut intent.typed);
    let first_digit = match typed {
        Typed::FirstDigit(digit) => Some(digit),
        Typed::Nothing | Typed::NotOnCard(_) => None,
    };
    let made = match action {
        RaceAction::Erase => return None,
        RaceAction::Digit(digit) => {
            let number = match first_digit {
                Some(first) => 10 * first + digit,
                None if is_a_whole_number(digit, round, table.viewer) => digit,
                None => {
                    intent.typed = Typed::FirstDigit(digit);
                    return None;
                }
            };
            return mark_typed(number, intent, table, round, now);
        }
        RaceAction::Mark(_) if let Some(number) = first_digit => {
            return mark_typed(number, intent, table, round, now);
        }
        RaceAction::Mark(_) if matches!(typed, Typed::NotOnCard(_)) => {
            intent.typed = typed;
            return None;
        }
        RaceAction::Run => Move::GoOn,
        RaceAction::Pause => Move::Pause,
        RaceAction::Faster => Move::SetPace(table.options.pace.faster()),
        RaceAction::Slower => Move::SetPace(table.options.pace.slower()),
        // A frozen player's cursor stays where it is.
        RaceAction::Move(seat, _) | RaceAction::MarkAt(seat, _)
            if round.draws() > 0 && !can_mark(seat) =>
        {
            return None;
        }
        RaceAction::Move(seat, step) => {
            intent.cursors[seat].step(step);
            return None;
        }
        RaceAction::MarkAt(seat, cell) => {
            intent.cursors[seat] = Cursor(cell);
            return update(RaceAction::Mark(seat), intent, table, round, now);
        }
        RaceAction::Mark(seat) => {
            return Some((seat, Move::Mark(intent.cursors[seat].number(round, seat))));
        }
    };
    Some((table.viewer, made))
}

/// Whether a first `digit` needs no second: no ball starts with it, or of the numbers that wait to
/// be marked it is the only one that does.
fn is_a_whole_number(digit: u8, round: &Round, seat: Seat) -> bool {
    let (waiting, range) = (round.unmarked(seat), round.rules().range());
    range.contains(&digit) && 10 * digit > *range.end()
        || waiting.contains(digit) && waiting.iter().all(|number| number / 10 != digit)
}

/// The cursor goes to the `number`, so an Enter after it marks nothing more.
fn mark_typed(
    number: u8,
    intent: &mut Intent,
    table: &Table,
    round: &Round,
    now: Instant,
) -> Option<(Seat, Move)> {
    let seat = table.viewer;
    let Some(Cursor(cell)) = Cursor::on(number, round, seat) else {
        intent.typed = Typed::NotOnCard(number);
        return None;
    };
    update(RaceAction::MarkAt(seat, cell), intent, table, round, now)
}

pub fn overlay(screen: &TableScreen, race: &Race, seat: Seat) -> Overlay {
    let has_cursor = screen.table.is_own(seat) && !screen.round.is_hidden();
    let cursor = has_cursor.then_some(screen.controls.intent.cursors[seat]);
    let slip = race.frozen_for(seat, screen.cx.now);
    let frozen = |number| {
        Line::styled(
            format!("Frozen: {number} is not called"),
            screen.cx.theme.bad,
        )
    };
    Overlay {
        frames: Vec::from_iter(cursor.map(|cursor| (cursor, BorderType::Thick))),
        racer: cursor.map(|cursor| (cursor, slip.is_some())),
        caption: Some(slip.map_or_else(|| keys_of(screen, seat), frozen)),
        ..Overlay::default()
    }
}

/// The player's keys, or what they have typed.
fn keys_of(screen: &TableScreen, seat: Seat) -> Line<'static> {
    let key = |keys| Span::styled(keys, screen.cx.theme.players[seat].bold());
    let at_one_keyboard = |moves, mark| {
        Line::from(vec![
            key(moves),
            " move  ".into(),
            key(mark),
            " mark".into(),
        ])
    };
    match (
        seat,
        screen.table.options.opponent,
        screen.controls.intent.typed,
    ) {
        (Seat::One, Opponent::Here, _) => at_one_keyboard("wasd/zqsd", "Space"),
        (Seat::Two, Opponent::Here, _) => at_one_keyboard("←↑↓→", "Enter"),
        _ if !screen.table.is_own(seat) => Line::default(),
        (.., Typed::Nothing) => {
            Line::from(vec![key("Type"), " to mark, or ".into(), key("←↑↓→ Space")])
        }
        (.., Typed::FirstDigit(digit)) => Line::styled(format!("{digit}_"), screen.cx.theme.strong),
        (.., Typed::NotOnCard(number)) => Line::from(Refusal::NotOnCard(number).to_string()),
    }
}

/// Draws the countdown or the pause, if there is either.
pub fn render_centre(
    screen: &TableScreen,
    race: &Race,
    area: Rect,
    buf: &mut Buffer,
) -> Option<Spots> {
    let theme = &screen.cx.theme;
    if let Some(count) = race.clock.countdown(screen.cx.now) {
        let room = middle(area, Size::new(area.width, area.height - 6));
        let digits = BigDigits::fit(&count.to_string(), room.as_size());
        digits
            .map(|digits| digits.style(theme.good))
            .render(room, buf);
        Line::styled(format!("Starting in {count}"), theme.strong)
            .centered()
            .render(row_of(room, room.height + 1), buf);
    } else if screen.round.is_hidden() {
        Centred::new(Span::styled("  Paused  ", theme.newest)).render(area, buf);
    } else {
        return None;
    }
    Some(Spots::new())
}

pub fn render_foot(screen: &TableScreen, race: &Race, area: Rect, buf: &mut Buffer) {
    let (theme, gap) = (&screen.cx.theme, race.gap);
    let text = if screen.round.draws() == 0 {
        vec![
            Line::from(format!(
                "A ball every {} s at first, and then faster and faster.",
                gap.seconds()
            )),
            Line::from("A wrong mark freezes you for 2 s."),
        ]
    } else if race.clock.is_paused() {
        vec![Line::from("The cards are hidden. Press p to go on.")]
    } else if !screen.round.has_balls_left() {
        vec![Line::styled(
            "All the balls are out. The first to finish wins.",
            theme.strong,
        )]
    } else {
        let left = race
            .next_ball_at()
            .saturating_sub(race.clock.time(screen.cx.now));
        let label = format!("A ball every {:.1} s", gap.seconds());
        let bar = gauge(label, left.div_duration_f64(gap.duration()), Style::new());
        return bar.render(middle(area, Size::new(48, 1)), buf);
    };
    Centred::new(text).render(area, buf);
}
