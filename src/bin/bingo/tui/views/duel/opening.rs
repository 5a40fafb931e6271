//! Which game shows: the one remembered, the command line's or a new one, and what the home screen says of it.

use super::DuelView;
use super::controls::Controls;
use super::dialogs::Reply;
use super::forms::Forms;
use crate::duel::keeper::Stored;
use crate::duel::options::Options;
use crate::duel::rivalry::Rivalry;
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::text::joined;
use crate::tui::dialog::Dialog;
use crate::tui::request::Standing;

impl DuelView {
    /// Catches up with what is stored, and says how things stand.
    /// The home screen calls this, and whatever it then opens must not lie under the record's page.
    pub(super) fn catch_up(&mut self) -> Standing {
        self.record_page = None;
        let other = match self.keeper.catch_up(self.has_typing()) {
            Stored::NothingNew => None,
            Stored::Other(standing) => Some(standing),
            Stored::TakenUp => {
                self.sit_down();
                None
            }
        };
        let own = (self.has_typing() || !self.table.is_blank()).then(|| self.table.standing());
        let own_at_stake = match &own {
            Some(standing) if self.table.has_been_played() => Some(standing.as_str()),
            _ => self.has_typing().then_some("the numbers typed"),
        };
        let record = |[one, two]: &Rivalry| {
            format!(
                "{} {}-{} {}, in all their games",
                one.name.shortened(12),
                one.games.total(),
                two.games.total(),
                two.name.shortened(12)
            )
        };
        Standing {
            at_stake: joined(own_at_stake.into_iter().chain(other.as_deref()), " and "),
            own,
            other,
            record: self.records().all().first().map(record),
            warning: self.keeper.warning(),
        }
    }

    /// Gives up the game here for the one that another bingo has stored.
    pub(super) fn take_stored(&mut self) {
        self.keeper.take_stored();
        self.sit_down();
    }

    /// Gives up both the game here and any that is stored, for one with these `options`.
    /// People keep their names, so that their record goes on.
    pub(super) fn start_afresh(&mut self, options: Options) {
        self.take_stored();
        self.take_up(self.table.afresh(options));
        self.keeper.save();
    }

    /// Starts the game that the command line has `proposed`. If the one that is remembered has
    /// more to play, that shows instead, under the question whether to give it up.
    pub(super) fn begin(&mut self, proposed: Table) {
        self.keeper.take_stored_if_free();
        self.sit_down();
        if self.table.has_more_to_play() {
            let question = format!(
                "A game is remembered: {}. Give it up, and start afresh? n carries on with it.",
                self.table.standing()
            );
            let yes = Reply::StartAfresh(Box::new(proposed));
            self.dialog = Some(Dialog::question("New game?", question, yes));
            return;
        }
        self.take_up(proposed);
        // Opening the forms and leaving at once is no reason to forget the last score.
        if self.table.is_blank() {
            self.keeper.write_only_changes();
        }
        self.keeper.save();
    }

    /// Has the referee go on from this `table`, whose cards `l` can then bring back.
    pub(super) fn take_up(&mut self, table: Table) {
        for seat in table.own_seats() {
            if let Some(card) = table.cards[seat] {
                self.keeper.last_cards.note(seat, &table.names[seat], card);
            }
        }
        self.keeper.referee.take_up(table);
        self.sit_down();
    }

    /// The referee has another table than before, so nothing that the view has kept is of use.
    fn sit_down(&mut self) {
        self.table = self.keeper.referee.table_for(Seat::One);
        (self.forms, self.controls) = (Forms::new(&self.table), Controls::default());
        (self.dialog, self.has_been_shown) = (None, false);
    }

    fn has_typing(&self) -> bool {
        self.forms
            .has_typing(|card| self.keeper.last_cards.contains(card))
    }
}
