//! Which game is at the table: the one remembered, the command line's or a new one.

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use super::joining::JoinStart;
use super::saved::{SavedGame, Stored};
use super::setup::DuelSetup;
use super::{Remote, Sitting};
use crate::duel::dealer::Dealer;
use crate::duel::moves::Move;
use crate::duel::name::Name;
use crate::duel::options::Options;
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::net::Network;
use crate::net::listener::Listener;

/// What the command line has set up. With none of it, the game that is remembered is opened.
#[derive(Default)]
pub struct SittingStart {
    pub setup: Option<DuelSetup>,
    pub listener: Option<Listener>,
    pub join: Option<JoinStart>,
    pub network: Network,
}

impl Sitting {
    /// If the command line's game would take the place of one that has more to play, the remembered
    /// one is opened, and the other is given back to be asked about.
    pub fn open(
        start: SittingStart,
        state_folder: Option<PathBuf>,
    ) -> io::Result<(Self, Option<Table>)> {
        let (dealer, proposed) = match start.setup {
            Some(DuelSetup { table, dealer }) => (dealer, Some(table)),
            None => (Dealer::new(None, None)?, None),
        };
        // A game that can be repeated is not remembered, unless a guest depends on it.
        let folder = state_folder.filter(|_| !dealer.is_repeatable() || start.listener.is_some());
        let mut sitting = Self {
            saved: SavedGame::new(dealer, folder),
            network: start.network,
            remote: Remote::None,
            listener: start.listener,
            table_generation: 0,
            is_elsewhere: false,
        };
        let in_doubt = proposed.and_then(|table| sitting.propose(table));
        if let Some(join) = start.join {
            sitting.reload(false);
            sitting.start_joining(join);
        }
        Ok((sitting, in_doubt))
    }

    /// Opens whatever another bingo has stored since, unless that would lose something here, such as
    /// numbers that are being typed. Gives any other game that the user could turn to.
    pub fn reload(&mut self, has_typing: bool) -> Option<Table> {
        match self.remote {
            Remote::Joining(_) => return Some(self.own_table()).filter(|own| !own.is_blank()),
            Remote::Inviting(_) => {}
            Remote::None | Remote::CannotInvite(_) => match self.saved.load_if_safe(has_typing) {
                Stored::NothingNew => {}
                Stored::Loaded => self.table_generation += 1,
                Stored::Other(table) => return Some(*table),
            },
        }
        None
    }

    /// Gives up the game here for the one that is stored.
    pub fn turn_to_stored(&mut self) {
        self.disconnect(false);
        self.table_generation += u32::from(self.saved.load());
    }

    /// Gives up both the game here and any that is stored, for one with these `options`.
    /// People keep their names, so that their record goes on, and a guest keeps their seat.
    pub fn start_afresh(&mut self, options: Options, keeps_the_score: bool) {
        let next = if keeps_the_score {
            Table::with_same_score
        } else {
            Table::afresh
        };
        if options.has_guest() && self.inviter().is_some() {
            let table = self.saved.referee.whole_table();
            let (presence, is_away) = (table.presence, table.is_away);
            self.saved.referee.resume(Table {
                presence,
                is_away,
                ..next(table, options)
            });
            self.table_generation += 1;
            return;
        }
        self.turn_to_stored();
        self.set_table(next(&self.own_table(), options));
        self.saved.save();
    }

    /// Starts the game that the command line has `proposed`, or else gives it back.
    fn propose(&mut self, proposed: Table) -> Option<Table> {
        self.saved.load_if_free();
        let remembered = self.own_table();
        // An invitation outlives its program only after a kill, or with a game unfinished.
        let invitation = self.saved.contacts.invitation.as_ref();
        let has_a_score = remembered.has_been_played() && remembered.match_winner().is_none();
        if is_same_invitation(&remembered, &proposed)
            && (invitation.is_some() || has_a_score || remembered.round.is_some())
        {
            self.take_name_from(&proposed);
            if let (None, Some(card)) = (remembered.cards[Seat::One], proposed.cards[Seat::One]) {
                self.play(Seat::One, Move::Ready(card), Instant::now());
            }
            return None;
        }
        let has_a_guest = invitation.is_some_and(|invitation| invitation.token.is_some());
        if remembered.has_more_to_play() || has_a_guest && proposed.options.has_guest() {
            return Some(proposed);
        }
        self.replace_table(proposed);
        // Opening the forms and leaving at once is no reason to forget the last score.
        if self.own_table().is_blank() {
            self.saved.write_only_changes();
        }
        self.saved.save();
        None
    }

    /// Starts the game that the command line has given.
    pub fn replace_table(&mut self, table: Table) {
        self.take_name_from(&table);
        self.set_table(table);
    }

    /// A name that comes with `--invite` is given for others to see.
    fn take_name_from(
        &mut self,
        Table {
            options,
            names: [name, _],
            ..
        }: &Table,
    ) {
        if options.has_guest() && *name != Name::unset(Seat::One) {
            self.saved.contacts.give_name(name.clone());
        }
    }

    /// The referee goes on from this `table`, whose cards become the players' last ones.
    /// With a guest, the player here goes by the name that they have given for others to see.
    fn set_table(&mut self, mut table: Table) {
        if let Some(name) = self
            .saved
            .contacts
            .given_name()
            .filter(|_| table.options.has_guest())
        {
            table.rename(Seat::One, name.clone());
        }
        (
            self.saved.contacts.invited_at,
            self.saved.contacts.invitation,
        ) = (None, None);
        for seat in table.own_seats() {
            if let Some(card) = table.cards[seat] {
                self.saved.last_cards.note(seat, &table.names[seat], card);
            }
        }
        self.saved.referee.resume(table);
        self.table_generation += 1;
    }
}

/// Whether the `proposed` game is the one that was cut short, so that the same command gets back to it.
fn is_same_invitation(table: &Table, proposed: &Table) -> bool {
    let name = &proposed.names[Seat::One];
    let options = Options {
        pace: table.options.pace,
        ..proposed.options
    };
    table.options.has_guest()
        && (table.options, table.rules, &table.prize) == (options, proposed.rules, &proposed.prize)
        && [&Name::unset(Seat::One), &table.names[Seat::One]].contains(&name)
}
