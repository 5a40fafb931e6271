//! One turn of Pick at the table: choosing a ball, and then calling it.
//!
//! A turn starts with neither ball chosen. So an Enter that is held or doubled has nothing
//! to call in the other player's turn, whatever its timing.

use crossterm::event::KeyCode::{Char, Enter, Left, Right};

use crate::duel::round::{Offer, Round};
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::tui::keys::Keymap;
use crate::tui::spots::Spot;

#[derive(Clone)]
pub enum PickAction {
    Choose(u8),
    Call,
    /// Choose and call at once, as a click does.
    Pick(u8),
}

#[derive(Default)]
pub struct Picker {
    pub chosen: Option<u8>,
    /// Enter came with no ball chosen, so the player needs telling how to choose.
    pub points_at_arrows: bool,
}

impl Picker {
    #[rustfmt::skip]
    pub fn keymap(offer: Offer, round: &Round, table: &Table) -> Keymap<PickAction> {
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
