//! The view's side of joining: choosing a game, and then sitting at the other computer's table.

use bingo::{Card, Draft};
use crossterm::event::KeyCode::{Char, Down, Enter, Up};

use crate::duel::moves::Move;
use crate::duel::name::Name;
use crate::duel::options::GUEST;
use crate::duel::table::Table;
use crate::net::address::Address;
use crate::net::discovery::{FoundGame, Search};
use crate::net::guest::{Guest, Status};
use crate::tui::context::Context;
use crate::tui::dialog::DialogAction;
use crate::tui::keys::Keymap;
use crate::tui::spots::Spot;
use crate::tui::views::duel::cards::forms::Forms;
use crate::tui::views::duel::dialogs::{self, Reply};
use crate::tui::views::duel::{DuelView, Remote};
use crate::tui::widgets::fields::stepped;
use crate::tui::widgets::text::Notice;

/// What `bingo join` was given.
#[derive(Default)]
pub struct JoinStart {
    /// Without one, the games on the network are listed.
    pub address: Option<Address>,
    pub name: Option<Name>,
    pub card: Option<GivenCard>,
}

#[derive(Clone, Copy)]
pub enum GivenCard {
    Random,
    This(Card),
}

pub struct Joining {
    pub name: Name,
    card: Option<GivenCard>,
    pub search: Option<Search>,
    /// The address that was last typed or joined. It stays, to be tried again or edited.
    pub address: Option<Address>,
    pub selected: usize,
    pub guest: Option<Guest>,
    /// This computer's own forms, put aside while its player sits at the other table.
    pub own_forms: Option<Forms>,
    /// Whether this computer's own game was unfinished and unsaved when joining began.
    pub is_own_game_at_risk: bool,
}

/// A line of the list.
#[derive(Clone)]
pub enum Choice {
    Found(FoundGame),
    Address(Address),
    TypeAddress,
}

#[derive(Clone)]
pub enum JoinAction {
    Move(isize),
    Choose(Choice),
    /// Ask for an address, with this typed already.
    Type(String),
    Rename,
    Cancel,
}

impl Joining {
    /// The inviter's table, once the guest has been let in.
    pub fn table(&self) -> Option<&Table> {
        self.guest.as_ref()?.table()
    }

    pub fn status(&self) -> Option<&Status> {
        self.guest.as_ref().map(Guest::status)
    }

    pub fn is_trying(&self) -> bool {
        self.status()
            .is_some_and(|status| !matches!(status, Status::Ended(_)))
    }

    pub fn choices(&self) -> Vec<Choice> {
        let found = self.search.iter().flat_map(|search| &search.games);
        let is_listed =
            |address: &Address| found.clone().any(|game| game.addresses.contains(address));
        let address = self.address.clone().filter(|address| !is_listed(address));
        let known = found
            .cloned()
            .map(Choice::Found)
            .chain(address.map(Choice::Address));
        known.chain([Choice::TypeAddress]).collect()
    }

    #[rustfmt::skip]
    pub fn keymap(&self) -> Keymap<JoinAction> {
        use JoinAction::{Cancel, Choose, Move, Rename, Type};
        if self.is_trying() {
            return Keymap::new().key("Esc", Cancel, "cancel", "stop trying to join");
        }
        let choices = self.choices();
        let selected = Choose(choices[self.selected.min(choices.len() - 1)].clone());
        Keymap::new()
            .keys("↑↓", [(Up, Move(-1)), (Down, Move(1))], "choose", "choose a game")
            .keys("Enter", [Enter, Char(' ')].map(|key| (key, selected.clone())), "join", "ask to join it")
            .key("a", Choose(Choice::TypeAddress), "address", "type an address, or edit the last")
            .key("e", Rename, "name", "edit your name")
            .with_hjkl()
            .on_wheel(Move(-1), Move(1))
            .on_paste(Type)
            .otherwise(|key| key.typed().map(|c| Type(c.into())))
            .on_click(move |spot| match spot {
                Spot::Item(index) => choices.get(index).cloned().map(Choose),
                _ => None,
            })
    }
}

impl DuelView {
    /// This computer's own game stays as it is, and comes back afterwards.
    pub fn start_joining(
        &mut self,
        JoinStart {
            address,
            name,
            card,
        }: JoinStart,
    ) {
        self.hang_up();
        let contacts = &self.keeper.contacts;
        let last = contacts
            .joined
            .as_deref()
            .and_then(|address| Address::read(address).ok());
        let name = name.unwrap_or_else(|| contacts.usual_name(GUEST));
        self.remote = Remote::Joining(Box::new(Joining {
            search: address
                .is_none()
                .then(|| Search::start(&self.network))
                .flatten(),
            guest: address
                .clone()
                .map(|address| Guest::join(vec![address], name.clone(), &self.network)),
            address: address.or(last),
            name,
            card,
            selected: 0,
            own_forms: None,
            is_own_game_at_risk: self.is_own_game_at_risk(),
        }));
    }

    /// The list of games, while it is what shows.
    pub fn join_page(&self) -> Option<&Joining> {
        match &self.remote {
            Remote::Joining(joining) if joining.table().is_none() => Some(joining),
            _ => None,
        }
    }

    pub fn choose_game(&mut self, action: JoinAction) {
        let Remote::Joining(joining) = &mut self.remote else {
            return;
        };
        let mut join = |addresses| {
            joining.guest = Some(Guest::join(addresses, joining.name.clone(), &self.network))
        };
        match action {
            JoinAction::Choose(Choice::Found(game)) => join(game.addresses),
            JoinAction::Choose(Choice::Address(address)) => {
                join(vec![address.clone()]);
                joining.address = Some(address);
                joining.selected = joining.choices().len().saturating_sub(2);
            }
            JoinAction::Choose(Choice::TypeAddress) => {
                self.dialog = Some(dialogs::address(joining.address.as_ref()))
            }
            JoinAction::Type(text) => {
                let mut dialog = dialogs::address(None);
                dialog.update(DialogAction::Paste(text.trim().to_owned()));
                self.dialog = Some(dialog);
            }
            JoinAction::Move(step) => {
                joining.selected = stepped(joining.selected, step, joining.choices().len())
            }
            JoinAction::Rename => self.dialog = Some(dialogs::own_name(&joining.name)),
            JoinAction::Cancel => joining.guest = None,
        }
    }

    /// Acts on the answer to one of the list's own dialogs.
    pub fn answer_at_list(&mut self, reply: Reply) {
        match (reply, &mut self.remote) {
            (Reply::Address(address), _) => {
                self.choose_game(JoinAction::Choose(Choice::Address(address)))
            }
            (Reply::Name(_, name), Remote::Joining(joining)) => joining.name = name,
            _ => {}
        }
    }

    /// Takes in what the search and the inviter have said. Returns whether there is anything new to show.
    pub fn hear_inviter(&mut self, cx: &Context) -> bool {
        let Remote::Joining(joining) = &mut self.remote else {
            return false;
        };
        let has_found = joining.search.as_mut().is_some_and(Search::receive);
        let Some(guest) = &mut joining.guest else {
            return has_found;
        };
        let has_heard = guest.receive(cx.now, |outcome| self.keeper.count(outcome));
        if let Some(table) = guest.table().filter(|_| joining.own_forms.is_none()) {
            self.keeper.contacts.joined = guest.address().map(Address::to_string);
            self.keeper.contacts.name = Some(joining.name.clone());
            joining.search = None;
            joining.own_forms = Some(std::mem::replace(&mut self.forms, Forms::new(table)));
            (self.table, self.controls) = (table.clone(), Default::default());
            let card = joining.card.take();
            card.into_iter()
                .for_each(|card| self.hand_in_given(card, cx));
        }
        has_found || has_heard
    }

    /// The card from the command line is for the next game, unless one is under way or has just ended.
    fn hand_in_given(&mut self, card: GivenCard, cx: &Context) {
        let rules = self.table.rules;
        let card = match card {
            _ if self.table.round.is_some() => return,
            GivenCard::Random => self.keeper.referee.dealer.fill(Draft::new(rules)),
            GivenCard::This(card) => card,
        };
        self.forms.put(GUEST, card);
        if card.rules() == rules {
            self.play(GUEST, Move::Ready(card), cx);
        } else {
            self.forms.shown[GUEST].notice = Notice::refused(
                "the card that you gave is for other rules than this game's, so fill in another",
            );
        }
    }
}
