//! What a TV may see: what every phone is told, and what the room's terminal shows besides.

use super::rules::Party;
use super::views::{SharedView, last_wins};
use crate::hall::night::Stage;
use crate::hall::room::{Check, Room};
use crate::text::joined;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TvView {
    pub shared: SharedView,
    /// The game, the colour of its page and its jackpot.
    pub heading: String,
    /// The link to join by, while the door is open and a game is to come.
    pub link: Option<String>,
    /// The guests' names, the newest first, while the invitation fills the screen.
    pub arrivals: Option<Vec<String>>,
    /// The newest ball as it is called aloud, or a correction.
    pub spoken: Option<String>,
    pub seconds_to_ball: Option<u32>,
    pub check: Option<Check>,
    /// The numbers read back so far, for a ticket that has no ID.
    pub read_back: Option<Vec<u8>>,
    /// Who has won on the ball that shows.
    pub win: Option<String>,
}

impl Party {
    pub fn tv(
        &self,
        shared: &SharedView,
        room: Room,
        link: Option<String>,
        seconds_to_ball: Option<u32>,
    ) -> TvView {
        let Room { state, settings } = room;
        let game = state.game();
        let heading = [
            Some(room.title(&game.rules().to_string())),
            room.colour().map(|colour| format!("{colour} page")),
            room.jackpot().filter(|_| !state.stage().is_a_break()),
        ];
        let is_gathering = settings.inviting || !state.has_begun();
        let names = self.guests.iter().rev().map(|guest| guest.name.clone());
        let ball = game
            .calls()
            .last()
            .map(|&ball| settings.nicknames.spoken(ball, game.rules()));
        let is_just_won = self.awarded_at == Some(game.calls().len());
        TvView {
            shared: shared.clone(),
            heading: joined(heading.into_iter().flatten(), " · "),
            link: link.filter(|_| !self.is_door_closed && state.stage() != Stage::Results),
            arrivals: (is_gathering && seconds_to_ball.is_none()).then(|| names.collect()),
            spoken: game
                .correction()
                .map(|words| format!("Correction: {words}"))
                .or(ball),
            seconds_to_ball,
            check: room.check(),
            read_back: settings.checking.clone(),
            win: last_wins(game).filter(|_| is_just_won),
        }
    }
}
