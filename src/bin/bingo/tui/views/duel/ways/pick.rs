//! Pick on screen: choosing a ball, and then calling it.
//!
//! A turn starts with neither ball chosen. So an Enter that is held or doubled has nothing
//! to call in the other player's turn, whatever its timing.

use crossterm::event::KeyCode::{Char, Enter, Left, Right};

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Widget};

use super::cursor::Cursor;
use super::{Overlay, WayAction, classic};
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::told::{call, what_it_adds};
use crate::duel::ways::pick::Offer;
use crate::text::clipped;
use crate::tui::keys::Keymap;
use crate::tui::spots::{Spot, Spots};
use crate::tui::views::duel::table::TableScreen;
use crate::tui::widgets::text::{middle, row_of};
use crate::tui::widgets::tile::{Fit, Tile};

/// The frames of the lower and the higher ball of an offer, on the cards and between them.
const OFFER_FRAMES: [BorderType; 2] = [BorderType::Double, BorderType::HeavyDoubleDashed];

#[derive(Clone)]
pub enum PickAction {
    Choose(u8),
    Call,
    /// Choose and call at once, as a click does.
    Pick(u8),
}

#[derive(Default)]
pub struct Picker {
    chosen: Option<u8>,
    /// Enter came with no ball chosen, so the player needs telling how to choose.
    points_at_arrows: bool,
}

/// A last ball is drawn, as in Classic.
pub fn keymap(table: &Table, round: &Round) -> Keymap<WayAction> {
    round.offer().map_or_else(classic::keymap, |offer| {
        Picker::keymap(offer, round, table).map(WayAction::Pick)
    })
}

impl Picker {
    #[rustfmt::skip]
    fn keymap(offer: Offer, round: &Round, table: &Table) -> Keymap<PickAction> {
        if !table.is_own(offer.seat) {
            return Keymap::new().keys("", [], "", "the other player is picking; your turn is next");
        }
        let [low, high] = offer.balls().map(PickAction::Choose);
        let choices = [(Left, low.clone()), (Char('a'), low), (Right, high.clone()), (Char('d'), high)];
        let rows = Seat::BOTH.map(|seat| round.rows(seat));
        let calls = [Enter, Char(' ')];
        Keymap::new()
            .keys("←→", choices, "choose", "choose one of the two balls, as do a and d")
            .keys("Enter", calls.map(|key| (key, PickAction::Call)), "pick", "call it for both cards; the other goes back in the bag")
            .guard(calls)
            .on_click(move |spot| {
                let ball = match spot {
                    Spot::Item(index) => offer.balls()[index],
                    Spot::Cell { card, row, column } => rows[card][row][column],
                    _ => return None,
                };
                offer.balls().contains(&ball).then_some(PickAction::Pick(ball))
            })
    }

    /// Gives the ball to call, once there is one.
    pub fn update(&mut self, action: PickAction) -> Option<u8> {
        match (action, self.chosen) {
            (PickAction::Choose(ball), _) => {
                (self.chosen, self.points_at_arrows) = (Some(ball), false)
            }
            (PickAction::Call, None) => self.points_at_arrows = true,
            (PickAction::Call, Some(ball)) | (PickAction::Pick(ball), _) => return Some(ball),
        }
        None
    }
}

/// The ball of the offer that is about to be called.
fn chosen(screen: &TableScreen) -> Option<u8> {
    screen
        .controls
        .intent
        .picker
        .chosen
        .or(screen.round.pointed())
}

/// Each ball has the frame on the card that it has between the cards.
pub fn overlay(screen: &TableScreen, seat: Seat) -> Overlay {
    let (round, chosen) = (screen.round, chosen(screen));
    let balls = match (chosen, round.offer()) {
        (Some(ball), _) => vec![(ball, BorderType::Thick)],
        (None, offer) => offer
            .into_iter()
            .flat_map(Offer::balls)
            .zip(OFFER_FRAMES)
            .collect(),
    };
    let placed = |(ball, frame)| Some((Cursor::on(ball, round, seat)?, frame));
    Overlay {
        frames: balls.into_iter().filter_map(placed).collect(),
        would_need: chosen
            .map(|ball| round.new_needs(seat, ball))
            .unwrap_or_default(),
        ..Overlay::default()
    }
}

/// The two balls side by side, under whose turn it is and over the last pick.
pub fn render_centre(screen: &TableScreen, offer: Offer, area: Rect, buf: &mut Buffer) -> Spots {
    let (names, theme) = (&screen.table.names, &screen.cx.theme);
    let colour = theme.players[offer.seat];
    let width = (area.width / 2).min(22);
    let height = if width < 11 {
        3
    } else if width < 20 {
        5
    } else {
        7
    };
    let [turn, balls, last] = area.layout(
        &Layout::vertical([1, height, 3])
            .spacing(1)
            .flex(Flex::Center),
    );
    screen.whose_turn(offer.seat, area.width).render(turn, buf);

    let places: [Rect; 2] =
        balls.layout(&Layout::horizontal([Constraint::Length(width); 2]).flex(Flex::Center));
    for ((ball, frame), place) in offer.balls().into_iter().zip(OFFER_FRAMES).zip(places) {
        let (lines, style) = match chosen(screen) {
            None => (frame, theme.strong),
            Some(chosen) if chosen == ball => (BorderType::Thick, colour.bold()),
            Some(_) => (BorderType::Rounded, theme.faint),
        };
        let frame = Block::bordered().border_type(lines).border_style(style);
        Tile::new(ball, style)
            .fit(Fit::Large)
            .render(frame.inner(place), buf);
        frame.render(place, buf);
    }
    if let Some(&ball) = screen.round.balls().last() {
        let picker = offer.seat.other();
        let name = clipped(names[picker].as_str(), area.width.into());
        let picked = format!("picked {}", call(screen.round.rules(), ball));
        Text::from_iter([name, picked])
            .style(theme.players[picker])
            .centered()
            .render(last, buf);
    } else {
        Text::from(screen.aim(area.width))
            .centered()
            .render(last, buf);
    }
    places.into_iter().zip((0..).map(Spot::Item)).collect()
}

/// What each ball of the `offer` would do, and how to pick one.
pub fn render_foot(screen: &TableScreen, offer: Offer, area: Rect, buf: &mut Buffer) {
    let (round, theme) = (screen.round, &screen.cx.theme);
    let names = screen.table.short_names();
    let effect = |(arrow, ball): (char, u8)| {
        let wins = Seat::BOTH.map(|seat| round.needs(seat).contains(ball));
        let words = match Seat::only(wins) {
            Some(seat) if seat == offer.seat => {
                Span::styled(format!(" wins for {} ", names[seat]), theme.lit)
            }
            Some(seat) => {
                Span::styled(format!(" wins for {}! ", names[seat]), theme.bad.reversed())
            }
            None if wins == [true; 2] => Span::styled(" wins for both ", theme.lit),
            None => Span::raw(format!(" {}", what_it_adds(round, ball, &names))),
        };
        let style = if chosen(screen) == Some(ball) {
            theme.players[offer.seat].bold().reversed()
        } else {
            theme.strong
        };
        Line::from(vec![
            Span::styled(format!(" {arrow} {ball:>2} "), style),
            words,
        ])
    };
    let effects = Text::from_iter(['←', '→'].into_iter().zip(offer.balls()).map(effect));
    let name = &names[offer.seat];
    let advice = match (chosen(screen), screen.table.is_own(offer.seat)) {
        (Some(ball), true) => {
            Span::styled(format!("Enter calls {ball} for both cards."), theme.strong)
        }
        (None, true) if screen.controls.intent.picker.points_at_arrows => {
            Span::styled(" Press ← or → first, and then Enter. ", theme.newest)
        }
        (None, true) if round.draws() < 2 => Span::raw("Choose with ← or →, and press Enter."),
        (None, true) => Span::default(),
        (Some(ball), false) => Span::styled(
            format!("{name} picks {ball}"),
            theme.players[offer.seat].bold(),
        ),
        (None, false) if screen.table.options.is_computer(offer.seat) => {
            Span::styled("Thinking…", theme.faint)
        }
        (None, false) => Span::styled(format!("Waiting for {name} to pick…"), theme.faint),
    };
    let rows = middle(area, Size::new(area.width, 3));
    let width = effects.width().max(24) as u16;
    effects.render(middle(Rect { height: 2, ..rows }, Size::new(width, 2)), buf);
    advice.into_centered_line().render(row_of(rows, 2), buf);
}
