//! From the forms to the table: the players' cards and names, and the start of each game.

use bingo::Rules;

use super::controls::Controls;
use super::forms::{Forms, FormsAction};
use super::{DuelView, dialogs};
use crate::duel::last_cards::LastCard;
use crate::duel::name::Name;
use crate::duel::options::Options;
use crate::duel::table::Table;
use crate::prizes::prize::PrizeRule;

impl DuelView {
    /// Goes on from where `matchup` stands. If it has no card yet, the forms follow these `rules`.
    pub(super) fn take_up(&mut self, table: Table, rules: Rules) {
        let mut cards = table.cards();
        let rules = cards[0].or(cards[1]).map_or(rules, |card| card.rules());
        // The second form is for a person, so the computer's card stays out of it.
        cards[1].take_if(|_| table.options().computer.is_some());
        self.forms = Forms::new(rules, cards);
        self.table = table;
        self.dialog = None;
        match self.table.round() {
            Some(round) => self.controls = Controls::new(round),
            None => {
                (0..2).for_each(|player| self.note_last_card(player));
                self.start_if_ready();
            }
        }
    }

    pub(super) fn open_forms(&mut self) {
        self.forms.reopen();
        self.table.leave_table();
    }

    /// The card that the player at the form can bring back. Player 2's must follow player 1's rules.
    pub(super) fn last_card(&self) -> Option<&LastCard> {
        let (player, draft) = (self.forms.player(), self.forms.form().draft);
        let last = self.last_cards.of(player, &self.table.names[player])?;
        let may_switch_rules = player == 0 && !self.dealer.replays();
        let fits = last.card.rules() == draft.rules() || may_switch_rules;
        (fits && draft.card() != Some(last.card)).then_some(last)
    }

    /// Whoever has brought back their last card, and has given no name, gets their name back too.
    pub(super) fn name_at_form(&self) -> &Name {
        let (player, names) = (self.forms.player(), &self.table.names);
        match self.last_cards.of(player, &names[player]) {
            Some(LastCard { name, card })
                if self.forms.form().draft.card() == Some(*card)
                    && names[player] == Name::unset(player)
                    && !name.looks_like(&names[1 - player]) =>
            {
                name
            }
            _ => &names[player],
        }
    }

    pub(super) fn fill_in(&mut self, action: FormsAction) {
        let player = self.forms.player();
        match action {
            FormsAction::Rename => self.dialog = Some(dialogs::rename(player, &self.table.names)),
            FormsAction::Options => self.dialog = Some(dialogs::options(&self.table)),
            action => {
                let (name, is_dealt) = (
                    self.name_at_form().clone(),
                    matches!(action, FormsAction::Deal),
                );
                self.forms.update(action, &mut self.dealer);
                if self.forms.cards()[player].is_some() && !is_dealt {
                    self.table.names[player] = name;
                    self.note_last_card(player);
                }
                self.start_if_ready();
            }
        }
    }

    /// At the result, new options lead straight to the next game.
    pub(super) fn set_options(&mut self, options: Options, prize: Option<PrizeRule>) {
        if (options, prize.as_ref()) != (self.table.options(), self.table.prize()) {
            self.table.set_prize(prize);
            self.table.set_options(options);
            self.start_if_ready();
        }
    }

    /// Lets `l` bring back the card that a `player` has confirmed. Those that `f` deals never take its place.
    fn note_last_card(&mut self, player: usize) {
        if let Some(card) = self.forms.cards()[player] {
            let name = self.table.names[player].clone();
            self.last_cards.note(player, LastCard { name, card });
        }
    }

    /// Hands the confirmed cards to the matchup, and goes to the table if each person has one.
    pub(super) fn start_if_ready(&mut self) {
        let people = if self.table.options().computer.is_some() {
            1
        } else {
            2
        };
        let confirmed = &self.forms.cards()[..people];
        for (player, card) in confirmed.iter().enumerate() {
            if let Some(card) = *card {
                self.table.set_card(player, card);
            }
        }
        if confirmed.iter().all(Option::is_some) {
            self.table.start_round(&mut self.dealer);
        }
        if let Some(round) = self.table.round() {
            self.controls = Controls::new(round);
        }
    }
}
