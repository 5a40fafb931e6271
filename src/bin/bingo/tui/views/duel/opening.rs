//! Which game shows: the one remembered, the command line's or a new one, and what the home screen says of it.

use std::io;
use std::path::PathBuf;

use super::cards::forms::Forms;
use super::dialogs::Reply;
use super::link::games::JoinStart;
use super::table::controls::Controls;
use super::{DuelView, Remote};
use crate::duel::dealer::Dealer;
use crate::duel::name::Name;
use crate::duel::options::Options;
use crate::duel::rivalry::Rivalry;
use crate::duel::seat::Seat;
use crate::duel::setup::DuelSetup;
use crate::duel::table::{Presence, Table};
use crate::net::Network;
use crate::net::listener::Listener;
use crate::sitting::keeper::{Keeper, Stored};
use crate::text::joined;
use crate::tui::dialog::Dialog;
use crate::tui::request::Standing;

/// What the command line has set up. With none of it, the game that is remembered is taken up.
pub struct DuelStart {
    pub setup: Option<DuelSetup>,
    pub listener: Option<Listener>,
    pub join: Option<JoinStart>,
    pub network: Network,
}

impl DuelView {
    pub fn new(start: DuelStart, state_folder: Option<PathBuf>) -> io::Result<Self> {
        let (dealer, proposed) = match start.setup {
            Some(DuelSetup { table, dealer }) => (dealer, Some(table)),
            None => (Dealer::new(None, None)?, None),
        };
        // A game that can be repeated is not remembered, unless a guest depends on it.
        let folder = state_folder.filter(|_| !dealer.is_repeatable() || start.listener.is_some());
        let table = Table::default();
        let mut view = Self {
            keeper: Keeper::new(dealer, folder),
            forms: Forms::new(&table),
            table,
            controls: Controls::default(),
            record_page: None,
            dialog: None,
            has_been_shown: false,
            is_seen: false,
            is_moving: false,
            network: start.network,
            remote: Remote::None,
            listener: start.listener,
            question: None,
        };
        if let Some(table) = proposed {
            view.begin(table);
        } else if let Some(join) = start.join {
            view.catch_up();
            view.start_joining(join);
        }
        Ok(view)
    }

    /// Catches up with what is stored, and says how things stand.
    /// The home screen calls this, and whatever it then opens must not lie under the record's page.
    pub(super) fn catch_up(&mut self) -> Standing {
        self.record_page = None;
        // Nothing listens or dials behind the home screen, but for a player who is in a game.
        if self.join_page().is_some()
            || matches!(self.table.presence, Presence::Awaited | Presence::Left)
        {
            self.hang_up();
        }
        let other = match self.remote {
            Remote::Joining(_) => Some(self.own_table()).filter(|own| !own.is_blank()),
            Remote::Inviting(_) => None,
            Remote::None | Remote::CannotInvite(_) => self.take_stored_if_safe(),
        };
        let place = if self.table.options.has_guest() {
            "Two computers: "
        } else {
            ""
        };
        let own = (self.has_typing() || !self.table.is_blank()).then(|| self.table.standing());
        let has_company =
            self.table.options.has_guest() && self.table.presence != Presence::Awaited;
        let own_at_stake = match &own {
            Some(standing) if self.table.has_more_to_play() && !self.is_guest() => {
                Some(standing.as_str())
            }
            _ => self.has_typing().then_some("the numbers typed"),
        };
        let other_at_stake = other
            .as_ref()
            .filter(|other| other.has_more_to_play())
            .map(Table::standing);
        let record = |[one, two]: &Rivalry| {
            format!(
                "{} {}-{} {}, in all games",
                one.name.shortened(17),
                one.games.total(),
                two.games.total(),
                two.name.shortened(17)
            )
        };
        Standing {
            at_stake: joined(
                own_at_stake.into_iter().chain(other_at_stake.as_deref()),
                " and ",
            ),
            has_company,
            level: self.keeper.level(),
            own: own.map(|own| format!("{place}{own}")),
            other: other.as_ref().map(Table::standing),
            record: self.records().all().first().map(record),
            warning: self.keeper.warning(),
        }
    }

    /// Gives the stored game instead, if taking it up would cost something here.
    fn take_stored_if_safe(&mut self) -> Option<Table> {
        match self.keeper.catch_up(self.has_typing()) {
            Stored::NothingNew => {}
            Stored::TakenUp => self.sit_down(),
            Stored::Other(table) => return Some(*table),
        }
        None
    }

    /// Gives up the game here for the one that another bingo has stored.
    pub(super) fn take_stored(&mut self) {
        self.hang_up();
        if self.keeper.take_stored() {
            self.sit_down();
        }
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
        if self.is_same_invitation(&proposed) {
            return;
        }
        if self.table.has_more_to_play() {
            let question = format!(
                "A game is remembered: {}. Give it up, and start afresh? No carries on with it.",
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

    /// Whether the `proposed` game is the one that was cut short, so that the same command gets back to it.
    fn is_same_invitation(&self, proposed: &Table) -> bool {
        let (table, name) = (&self.table, &proposed.names[Seat::One]);
        let options = Options {
            pace: table.options.pace,
            ..proposed.options
        };
        table.options.has_guest()
            && (table.round.is_some() || table.has_more_to_play())
            && (table.options, table.rules, &table.prize)
                == (options, proposed.rules, &proposed.prize)
            && [&Name::unset(Seat::One), &table.names[Seat::One]].contains(&name)
    }

    /// Has the referee go on from this `table`, whose cards `l` can then bring back.
    pub(super) fn take_up(&mut self, mut table: Table) {
        if table.options.has_guest() && table.names[Seat::One] == Name::unset(Seat::One) {
            table.rename(Seat::One, self.keeper.contacts.usual_name(Seat::One));
        }
        if table.options.has_guest() {
            self.keeper.contacts.name = Some(table.names[Seat::One].clone());
        }
        self.keeper.contacts.invited_at = None;
        for seat in table.own_seats() {
            if let Some(card) = table.cards[seat] {
                self.keeper.last_cards.note(seat, &table.names[seat], card);
            }
        }
        self.keeper.referee.take_up(table);
        self.sit_down();
    }

    /// The referee has another table than before, so nothing that the view has kept is of use.
    pub(super) fn sit_down(&mut self) {
        self.table = self.own_table();
        (self.forms, self.controls) = (Forms::new(&self.table), Controls::default());
        (self.dialog, self.has_been_shown) = (None, false);
    }

    /// This computer's own game, which shows unless its player is a guest at another.
    fn own_table(&self) -> Table {
        self.keeper.referee.table_for(Seat::One)
    }

    fn has_typing(&self) -> bool {
        self.forms
            .has_typing(|card| self.keeper.last_cards.contains(card))
    }
}
