//! The host's side of a party: its keys and questions, and how its claims reach the screen.

pub mod guest_list;
pub mod invitation;

use crossterm::event::KeyCode::{Char, Enter, Esc};
use ratatui::text::Line;

use self::guest_list::{GuestList, ListAction};
use self::invitation::InvitationPage;
use super::action::Action;
use super::claims::claim::Claim;
use super::dialogs::Cover;
use super::{HallView, Page, keys, notices};
use crate::bad_input::refuse;
use crate::caller::open_party::OpenParty;
use crate::hall::in_play::WHOLE_STRIP;
use crate::net::listener::Listener;
use crate::party::{self, TicketRequest};
use crate::text::{counted, in_words, joined};
use crate::tui::context::Context;
use crate::tui::dialog::Dialog;
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::views::invitation::if_unreachable;
use crate::tui::widgets::text::{Notice, wrapped};

#[derive(Clone)]
pub enum PartyAction {
    /// Show the invitation, or first ask whether to make one.
    Show,
    Invite,
    Hide,
    NextLink,
    /// Give each phone this many more tickets.
    MoreTickets(i8),
    CloseDoor(bool),
    AskWhoToRemove,
    List(ListAction),
    AskToRemove(Vec<u32>),
    Remove(Vec<u32>),
    AskAboutRequest,
    Answer(TicketRequest, bool),
    AskToEnd,
    End,
    /// Award the claim that shows, and those that tie with it.
    Award,
    TurnDown(party::PhoneClaim),
}

impl From<PartyAction> for Action {
    fn from(action: PartyAction) -> Self {
        Self::Party(action)
    }
}

impl HallView {
    /// The party's keys on the board.
    #[rustfmt::skip]
    pub(super) fn party_keys(&self) -> Keymap<Action> {
        let is_hinted = self.caller.party().is_some() || !self.caller.state().has_begun() || self.caller.game().phones().is_some();
        let hint = if is_hinted { "phones" } else { "" };
        Keymap::new().key("p", PartyAction::Show.into(), hint, "invite phones to play, or show their code and who has joined")
    }

    #[rustfmt::skip]
    pub(super) fn invitation_keys(&self, invitation: &OpenParty) -> Keymap<Action> {
        use PartyAction::{AskAboutRequest, AskToEnd, AskWhoToRemove, CloseDoor, Hide, MoreTickets, NextLink};
        let (party, state) = (invitation.party(), self.caller.state());
        let is_on = !state.game().is_over() && !state.stage().is_a_break();
        let (door, question) = match party.is_door_closed {
            true => ("open door", "Open the door to new guests?"),
            false => ("close door", "Close the door to new guests? Those who have joined can still come back."),
        };
        let tickets = [('+', 1), ('=', 1), ('-', -1)].map(|(key, step)| (Char(key), MoreTickets(step).into()));
        Keymap::new()
            .when(party.requests().next().is_some(), |keys| keys.key("g", AskAboutRequest.into(), "give back", "answer a guest who asks for their tickets back"))
            .when(!is_on, |keys| keys.and(keys::next_game(state, true)))
            .keys("Enter", [Enter, Esc, Char('p')].map(|key| (key, Hide.into())), "board", "go to the board, as do Esc and p")
            .when(is_on, |keys| {
                keys.keys("Space", [(Char(' '), Action::Draw)], "draw", "go to the board and draw a ball")
                    .key("a", Action::AskToAuto, "auto", "start or pause auto-calling")
            })
            .when(invitation.port.has_other_addresses(), |keys| keys.key("Tab", NextLink.into(), "address", "show the code for this computer's next address"))
            .key("d", keys::offer(question, CloseDoor(!party.is_door_closed).into()), door, "close the door to new guests, or open it")
            .key("x", AskWhoToRemove.into(), "remove", "pick guests to take out")
            .keys("+ -", tickets, "tickets", "give each phone more tickets or fewer, in games that have not begun")
            .key("e", AskToEnd.into(), "end", "end the party, so that its link works no more")
            .guard([Char(' '), Enter])
            .on_paste(keys::ball_or_ticket)
    }

    pub(super) fn invite(
        &mut self,
        listener: Option<Listener>,
        cx: &Context,
    ) -> anyhow::Result<()> {
        let file = self
            .stored
            .as_ref()
            .map(|(store, _)| store.party_file(self.caller.hall().path()));
        let invitation = OpenParty::open(listener, file, self.caller.hall(), &self.network)?;
        // After a kill the guests come back by themselves, and the host wants the board.
        if invitation.party().guests().is_empty() || !self.caller.game().is_under_way() {
            self.page = Page::Invitation;
        }
        self.caller.invite(invitation, cx.now);
        Ok(())
    }

    pub(super) fn act_for_party(
        &mut self,
        action: PartyAction,
        cx: &Context,
    ) -> anyhow::Result<()> {
        let Some(invitation) = self.caller.party() else {
            match action {
                PartyAction::Invite => self.invite(None, cx)?,
                _ => {
                    let question = "Invite guests to play on their phones? Anyone on your network who has the link can join.";
                    self.ask(Dialog::offer(
                        "Phones",
                        question,
                        PartyAction::Invite.into(),
                    ));
                }
            }
            return Ok(());
        };
        let party = invitation.party();
        match action {
            PartyAction::Show | PartyAction::Invite => self.page = Page::Invitation,
            PartyAction::Hide => self.page = Page::Board,
            PartyAction::NextLink => self.caller.next_address(),
            PartyAction::MoreTickets(step) => {
                let tickets = party
                    .tickets_each(self.caller.state())
                    .saturating_add_signed(step);
                self.change_party(cx, |party| {
                    party.tickets = Some(tickets.clamp(1, WHOLE_STRIP))
                });
            }
            PartyAction::CloseDoor(is_closed) => {
                self.change_party(cx, |party| party.is_door_closed = is_closed)
            }
            PartyAction::AskWhoToRemove if party.guests().is_empty() => {
                refuse!("nobody has joined yet")
            }
            PartyAction::AskWhoToRemove => {
                self.cover = Some(Cover::Guests(GuestList::new(party)));
                self.caller.pause();
            }
            PartyAction::List(action) => {
                if let Some(Cover::Guests(list)) = &mut self.cover {
                    list.update(action);
                }
            }
            PartyAction::AskToRemove(books) => {
                let names = books
                    .iter()
                    .filter_map(|&book| Some(party.guest(book)?.name.clone()));
                let question = format!(
                    "Take {} out? They lose their tickets, and keep what they have won. They can join again unless you close the door.",
                    notices::first_few(Vec::from_iter(names).into_iter(), ", ")
                );
                self.ask(Dialog::question(
                    "Remove?",
                    question,
                    PartyAction::Remove(books).into(),
                ));
            }
            PartyAction::Remove(books) => self.change_party(cx, |party| party.remove(&books)),
            PartyAction::AskAboutRequest => {
                if let Some(question) = ask_about_request(party) {
                    self.ask(question);
                }
            }
            PartyAction::Answer(request, is_yes) => {
                self.caller
                    .change_party(cx.now, |party, _| party.answer(request, is_yes, cx.now))
                    .transpose()?;
            }
            PartyAction::AskToEnd => {
                let question = "End the party? The guests lose their tickets, and the link works no more. What they have won stands.";
                self.ask(Dialog::question(
                    "End the party?",
                    question,
                    PartyAction::End.into(),
                ));
            }
            PartyAction::End => {
                self.page = Page::Board;
                self.caller.end_party(cx.now)?;
            }
            PartyAction::Award => {
                let played = self.caller.award_claims(cx.now);
                self.announce(played, cx)?;
            }
            PartyAction::TurnDown(claim) => self.caller.turn_down(claim, cx.now),
        }
        Ok(())
    }

    fn change_party(&mut self, cx: &Context, change: impl FnOnce(&mut party::Party)) {
        self.caller.change_party(cx.now, |party, _| change(party));
    }

    /// The phone's claim that covers the board, if one does.
    pub(super) const fn shown_phone_claim(&self) -> Option<party::PhoneClaim> {
        match &self.cover {
            Some(Cover::Claim(claim)) => claim.by_phone,
            _ => None,
        }
    }

    /// Shows the phone's claim that is next, once any other box has closed.
    pub(super) fn bring_up_claims(&mut self, cx: &Context) {
        let shown = self.shown_phone_claim();
        if shown.is_none() && self.cover.is_some() {
            return;
        }
        let next = self.caller.claims().first().copied();
        if next != shown {
            self.cover = next.map(|claim| Cover::Claim(Claim::of_phone(claim)));
            self.claim_came_at = cx.now;
            if let Some(rivals) = self.rivals_of_open_claim() {
                self.notice = Notice::Done(rivals);
            }
        }
    }

    /// What to say under a phone's claim: who ties with it, and what happens if the host does nothing.
    pub(super) fn about_claims(&self, cx: &Context) -> Notice {
        let (claims, mut notice) = (self.caller.claims(), self.notice.clone());
        let Some((_, others)) = claims.split_first() else {
            return notice;
        };
        if let Some(until) = self.caller.awards_at() {
            let seconds = until.saturating_duration_since(cx.now).as_secs_f64().ceil();
            notice.put_first(&format!("Any ties? It is awarded in {seconds} s."));
        }
        if !others.is_empty() {
            let names = others
                .iter()
                .map(|claim| self.caller.state().name_and_id(claim.ticket));
            notice.put_first(&format!("Shared with {}.", notices::first_few(names, ", ")));
        }
        notice
    }

    /// The lines for the foot of the screen, about what waits for the host.
    pub(super) fn party_warnings(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let Some(invitation) = self.caller.party() else {
            return Vec::new();
        };
        let next = self.caller.claims().first().copied();
        let claim = next
            .filter(|_| self.shown_phone_claim().is_none())
            .map(|claim| {
                let name = self.caller.state().name_and_id(claim.ticket);
                format!("{name} calls Bingo! The claim comes up when this is closed.")
            });
        let keys = if self.page == Page::Invitation {
            "g"
        } else {
            "p, and then g"
        };
        let knock =
            invitation.party().requests().next().map(|(_, guest)| {
                format!("{} asks for their tickets back: press {keys}.", guest.name)
            });
        let save_error = invitation.save_error.as_ref().map(|cause| {
            format!("The phones are NOT SAVED: {cause}. After a restart the guests would have to ask for their tickets.")
        });
        let warnings = [claim, knock, save_error].into_iter().flatten();
        warnings
            .flat_map(|words| wrapped(&words, width, theme.warning))
            .collect()
    }

    pub(super) fn invitation_page<'a>(
        &self,
        invitation: &'a OpenParty,
        theme: &'a Theme,
    ) -> InvitationPage<'a> {
        let (party, state) = (invitation.party(), self.caller.state());
        let tickets = counted(party.tickets_each(state), "ticket");
        let from = if state.game().has_begun() && state.game().phones().is_some() {
            "In the next game, each"
        } else {
            "Each"
        };
        let next = if state.game().is_over() {
            "This game is over: n starts the next."
        } else if state.has_paper() {
            "Paper is in play too, so you award each claim."
        } else {
            "On the timer the game runs itself, so you can play too."
        };
        let reach = if_unreachable(invitation.port.listener());
        let tv = invitation
            .port
            .local_link()
            .map(|link| format!("For a TV, add /tv to the link. Here:\n{link}/tv\n\n"));
        InvitationPage {
            link: invitation.port.link(),
            is_door_closed: party.is_door_closed,
            guests: party
                .guests()
                .iter()
                .map(|guest| (&*guest.name, guest.is_here))
                .collect(),
            advice: format!(
                "{}{from} phone has {tickets}. {next}\n\n{reach}",
                tv.unwrap_or_default()
            ),
            theme,
        }
    }
}

/// Asks about the first phone that wants a guest's tickets, which the host can tell by the number that it shows.
fn ask_about_request(party: &party::Party) -> Option<Dialog<Action>> {
    let (request, guest) = party.requests().next()?;
    let rivals = party
        .requests()
        .skip(1)
        .filter(|(other, _)| other.book == request.book);
    let rivals = in_words(rivals.map(|(other, _)| other.code));
    let parts = [
        Some(format!(
            "The phone that shows {} asks for the tickets of {}.",
            request.code, guest.name
        )),
        (!rivals.is_empty()).then(|| format!("So does {rivals}, which comes next after a no.")),
        guest
            .is_here
            .then(|| "The phone that has them is awake now, and would lose them.".to_owned()),
        Some(format!("Is {} theirs?", request.code)),
    ];
    let answer = |is_yes| PartyAction::Answer(request, is_yes).into();
    let question = joined(parts.into_iter().flatten(), " ");
    Some(Dialog::question("Give them back?", question, answer(true)).if_no(answer(false)))
}
