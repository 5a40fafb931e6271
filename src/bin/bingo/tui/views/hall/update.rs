//! What each of the host's actions does.

use bingo::Batch;

use super::action::{Action, Opening};
use super::claims::claim::Claim;
use super::dialogs::winner_prompts;
use super::dialogs::{self, Cover};
use super::{HallStart, HallView, Page, notices};
use crate::bad_input::{BadInput, refuse};
use crate::caller::Played;
use crate::hall::HallSetup;
use crate::hall::events::GameEvent;
use crate::hall::in_play::InPlay;
use crate::hall::night::NightEvent;
use crate::hall::programme::printed;
use crate::hall::setup::GameSetup;
use crate::hall::speaker::Call;
use crate::hall::state::HallState;
use crate::prizes::list::{PrizeIndex, PrizeList};
use crate::prizes::prize::completing_call;
use crate::text::{joined, sentence};
use crate::tickets::{HallRules, Id};
use crate::tui::context::Context;
use crate::tui::dialog::{Answer, Dialog, DialogAction};
use crate::tui::request::{Request, ViewName};
use crate::tui::widgets::flourish::Flourish;
use crate::tui::widgets::text::Notice;

impl HallView {
    /// Asks the host to set up a new game, and suggests these `strips` for it.
    pub(super) fn offer_strips(&mut self, strips: Batch, rules: HallRules) {
        if let Err(cause) = InPlay::of_batch(strips).and_then(|strips| self.offer(strips, rules)) {
            self.notice = Notice::refused(cause);
        }
        self.store_settings();
    }

    /// Does the `action`, or shows why not.
    pub(super) fn act_or_refuse(&mut self, action: Action, cx: &Context) -> Option<Request> {
        let opens_a_box = matches!(
            action,
            Action::Open(_)
                | Action::TakeBack
                | Action::AskToAuto
                | Action::Next
                | Action::AskAboutEdit
        );
        let request = self.act(action, cx).unwrap_or_else(|cause| {
            if opens_a_box {
                self.caller.pause();
                self.cover = Some(Cover::Refusal(sentence(cause)));
            } else {
                self.notice = Notice::refused(cause);
            }
            None
        });
        self.follow_game(cx);
        self.store_settings();
        request
    }

    /// Updates the claim that shows, the standings and the voice, after the game may have changed.
    pub(super) fn follow_game(&mut self, cx: &Context) {
        self.bring_up_claims(cx);
        // Tickets are ranked only on their own page. On the board, even a pause would give a winner away.
        if self.page == Page::Tickets {
            self.tickets.follow(self.caller.game());
        }
        if self.notice == Notice::None {
            self.notice = self
                .rivals_of_open_claim()
                .map_or(Notice::None, Notice::Done);
        }
        if self.shows_a_winner() {
            self.caller.pause();
        }
        // A ball that has been taken back must not be spoken.
        if let Some(speaker) = &mut self.speaker {
            speaker.keep_to(self.caller.game().called());
        }
    }

    fn act(&mut self, action: Action, cx: &Context) -> anyhow::Result<Option<Request>> {
        if self.page == Page::Invitation
            && matches!(
                action,
                Action::Draw | Action::Auto | Action::Party(super::party::PartyAction::Award)
            )
        {
            self.page = Page::Board;
        }
        let (state, game) = (self.caller.state(), self.caller.game());
        match action {
            Action::Draw if state.uses_a_cage() => {
                self.ask(dialogs::confirm_leaving_the_cage(Action::DrawAnyway))
            }
            Action::Draw if game.is_over() && game.may_be_shared() => {
                self.ask(dialogs::confirm_drawing_on())
            }
            Action::Draw | Action::DrawAnyway => {
                let played = self.caller.draw(cx.now);
                self.announce(played, cx)?;
            }
            Action::PointAtSpace => self.notice = Notice::Done(notices::enter_draws_nothing(state)),
            Action::PointAhead => self.notice = notices::arrived(state),
            Action::TakeBack => self.take_back(cx)?,
            Action::AskToAuto if self.caller.is_finished() => {
                refuse!("this game is over: n starts the next")
            }
            Action::AskToAuto if self.shows_a_winner() => {
                refuse!("a ticket has won: w awards the prize, and Space draws on")
            }
            Action::AskToAuto if state.uses_a_cage() => {
                self.ask(dialogs::confirm_leaving_the_cage(Action::Auto))
            }
            Action::AskToAuto if self.caller.timer().is_running() && cx.is_click => {
                self.caller.pause()
            }
            Action::AskToAuto if self.caller.timer().is_running() => self.ask(Dialog::offer(
                "Paused",
                "Auto-calling is paused. Go on?",
                Action::Auto,
            )),
            Action::AskToAuto => {
                self.ask_if_typed("Auto-call", "Draw the balls on a timer?", Action::Auto, cx)?
            }
            Action::Auto => self.caller.run(cx.now),
            Action::Resume(action) => {
                self.caller.run(cx.now);
                return self.act(*action, cx);
            }
            Action::Offer(question, action) if self.caller.timer().is_running() => {
                self.ask_if_typed("Hall", question, Action::Resume(action), cx)?
            }
            Action::Offer(question, action) => self.ask_if_typed("Hall", question, *action, cx)?,
            Action::AskToAward => {
                let question = "Award the prize to the winners on this page?";
                self.ask(Dialog::question("Award?", question, Action::AwardWinners))
            }
            Action::Faster => self.caller.faster(),
            Action::Slower => self.caller.slower(),
            Action::TurnPage if self.page == Page::Board => self.page = Page::Tickets,
            Action::TurnPage => self.page = Page::Board,
            Action::Move(step) => self.tickets.go(step),
            Action::AwardWinners => {
                if let Some(winners) = self.tickets.winners() {
                    self.play(winners.awards(), cx)?;
                }
            }
            Action::Nicknames => self.settings.nicknames.hidden ^= true,
            Action::Colours => {
                self.settings.colours ^= true;
                let now = if self.settings.colours {
                    "is now"
                } else {
                    "is no longer"
                };
                self.notice = Notice::Done(format!("The colour of each game's page {now} named."));
            }
            Action::SayAgain => {
                let Some(&ball) = game.calls().last() else {
                    refuse!("no ball has been called yet");
                };
                self.notice = Notice::Done(format!("Again: {}.", self.say(ball)));
                self.caller.restart_wait(cx.now);
            }
            Action::Next => self.go_on(cx)?,
            Action::Leave => self.ask(dialogs::confirm_going_home()),
            Action::LeaveAnyway => return Ok(Some(Request::Show(ViewName::Home))),

            Action::Open(opening) => self.open(opening)?,
            Action::Type(opening, text) => {
                self.open(opening)?;
                self.answer(DialogAction::Paste(text), cx)?;
            }
            Action::Dialog(action) => return self.answer(action, cx),
            Action::SelectPrize(prize) => {
                if let Some(Cover::Claim(claim)) = &mut self.cover {
                    claim.selected = Some(prize);
                }
            }
            Action::ReadBack(action) => {
                if let Some(Cover::ReadBack(read_back)) = &mut self.cover {
                    read_back.update(action, game);
                }
            }
            Action::Close => self.cover = None,
            Action::Party(action) => self.act_for_party(action, cx)?,

            Action::Play(event) => self.play(vec![event], cx)?,
            Action::PlayWithCare(event) => self.play_with_care(event, cx)?,
            Action::Name(win, name) => {
                self.caller.name(win, &name, cx.now)?;
                // Those who share a prize are named one after another.
                let state = self.caller.state();
                let next = winner_prompts::unnamed(state)
                    .into_iter()
                    .find(|next| next.game == win.game && next.award > win.award);
                self.cover = next.map(|next| Cover::dialog(winner_prompts::name(next, state)));
            }
            Action::AskAboutEdit => self.ask(dialogs::confirm_edit(self.caller.hall())?),
            Action::AgreeTo(file, edited) => {
                printed::agree(&file, &edited)?;
                if self.caller.follow_programme(cx.now) {
                    self.tell_of_edit();
                }
            }
            Action::ChangeNight(event) => self.change_night(event, cx)?,
            Action::OpenNight(files) => {
                if let Some((store, _)) = self.stored.clone() {
                    *self = Self::new(
                        HallStart::night(files, &store)?,
                        Some(store),
                        self.network.clone(),
                        cx,
                    );
                }
            }
            Action::Start(setup) => self.start(setup, cx)?,
            Action::StartProposed(setup) => {
                self.start(setup, cx)?;
                self.caller.start_by_itself(cx.now);
                self.tell_of_waiting();
            }
        }
        Ok(None)
    }

    pub(super) fn tell_of_edit(&mut self) {
        let news = ["The programme's edit is taken up.".to_owned()];
        self.notice.put_first(&joined(
            news.into_iter().chain(self.caller.hall().remarks()),
            " ",
        ));
    }

    fn take_back(&mut self, cx: &Context) -> Result<(), BadInput> {
        let game = self.caller.game();
        let Some(&ball) = game.calls().last() else {
            refuse!("there is no ball to take back");
        };
        self.play_with_care(GameEvent::TakeBack(ball), cx)
    }

    fn play_with_care(&mut self, event: GameEvent, cx: &Context) -> Result<(), BadInput> {
        match dialogs::question_before(&event, self.caller.state())? {
            Some(question) => self.ask(question),
            None => self.play(vec![event], cx)?,
        }
        Ok(())
    }

    pub(super) fn rivals_of_open_claim(&mut self) -> Option<String> {
        let game = self.caller.game();
        let (ticket, prize, verdict) = match self.cover.as_ref()? {
            &Cover::Claim(Claim {
                ticket,
                selected: Some(prize),
                ..
            }) => (Some(ticket), prize, game.judge(ticket, prize)),
            Cover::ReadBack(read_back) => (None, read_back.selected?, read_back.verdict(game)?),
            _ => return None,
        };
        self.rivals(ticket, completing_call(verdict, game.calls())?, prize)
    }

    /// Names the other tickets that completed `prize` by this `call`, and have not been given it.
    /// Only the host's screen ever shows this.
    fn rivals(&mut self, ticket: Option<Id>, call: usize, prize: PrizeIndex) -> Option<String> {
        let game = self.caller.game();
        let on_paper = self.tickets.in_play(game);
        let mut rivals = on_paper
            .map(|paper| paper.rivals(call, prize, game))
            .unwrap_or_default();
        rivals.add_phones(call, prize, game);
        let mut claimants = Vec::from_iter(ticket);
        if self.shown_phone_claim().is_some() {
            claimants.extend(self.caller.claims().iter().map(|claim| claim.ticket));
        }
        notices::rivals(&rivals.without(&claimants), self.caller.state())
    }

    fn play(&mut self, events: Vec<GameEvent>, cx: &Context) -> Result<(), BadInput> {
        let played = self.caller.play(events, cx.now);
        self.announce(played, cx)
    }

    /// Shows and speaks the events that have been `played` and saved, which are all of one kind.
    pub(super) fn announce(&mut self, played: Played, cx: &Context) -> Result<(), BadInput> {
        let events = &played?[..];
        // The room's screen follows the hall last played in, even if another has been opened since.
        if let Some((store, _)) = &self.stored {
            store.note_in_use(self.caller.hall());
        }
        if let Some(text) = notices::played(events, self.caller.state()) {
            self.notice = Notice::Done(text);
        }
        if matches!(events, [only] if only.is_an_award())
            && let Some(award) = self.caller.game().awards().last()
            && let Some(others) = self.rivals(award.ticket, award.rests_on, award.prize)
        {
            self.notice.put_first(&others);
        }
        let game = self.caller.game();
        // A claim stays open if the same ticket has more to win.
        self.cover = match self.cover.take() {
            Some(Cover::Claim(claim)) => claim.with_more_to_win(game).map(Cover::Claim),
            _ => None,
        };
        match *events {
            [GameEvent::Draw(ball) | GameEvent::Hand(ball)] => {
                self.flourish = Flourish::Sparks(cx.now);
                self.say(ball);
            }
            [ref first, ..] if first.is_an_award() => self.flourish = Flourish::Confetti(cx.now),
            _ => {}
        }
        Ok(())
    }

    /// Speaks `ball` if there is a voice. Returns the words.
    fn say(&mut self, ball: u8) -> String {
        let words = self
            .settings
            .nicknames
            .spoken(ball, self.caller.game().rules());
        if let Some(speaker) = &mut self.speaker {
            speaker.say(Call {
                ball,
                words: words.clone(),
            });
        }
        words
    }

    /// Asks whether to move on to the next game, interval or results.
    fn go_on(&mut self, cx: &Context) -> anyhow::Result<()> {
        let night = match self.caller.state() {
            HallState::Game(game) => {
                let next = Action::Open(self.next_game(game.in_play().cloned(), game.rules())?);
                if !game.is_under_way() {
                    return self.ask_if_typed("New game?", "Set up the next game?", next, cx);
                }
                self.ask(dialogs::confirm_new(self.caller.state(), None, next));
                return Ok(());
            }
            HallState::Night(night) => night,
        };
        let Some(next) = night.next() else {
            refuse!("the night is over: j goes back to a game");
        };
        if !night.stage().is_a_break() && !night.game().is_over() {
            self.ask(dialogs::confirm_leaving_the_game(night, next));
            return Ok(());
        }
        let question = match next {
            NightEvent::GoTo(index) => format!("Go on to game {}?", index + 1),
            _ => format!("Game {} is over. Go on?", night.current() + 1),
        };
        self.ask_if_typed("Go on?", &question, Action::ChangeNight(next), cx)
    }

    /// Asks how the next game is to be played, and suggests these `tickets`.
    fn offer(&mut self, tickets: InPlay, rules: HallRules) -> Result<(), BadInput> {
        let next = self.next_game(Some(tickets), rules)?;
        if !self.caller.game().is_under_way() {
            return self.open(next);
        }
        self.ask(dialogs::confirm_new(
            self.caller.state(),
            None,
            Action::Open(next),
        ));
        Ok(())
    }

    fn next_game(&self, tickets: Option<InPlay>, rules: HallRules) -> Result<Opening, BadInput> {
        let HallState::Game(game) = self.caller.state() else {
            refuse!(
                "a night is played on its own books: for other strips, quit and run bingo hall"
            );
        };
        let prizes = if rules == game.rules() {
            game.prizes().clone()
        } else {
            PrizeList::usual(rules)
        };
        Ok(Opening::NewGame(GameSetup {
            prizes,
            tickets,
            seed: None,
        }))
    }

    fn change_night(&mut self, event: NightEvent, cx: &Context) -> anyhow::Result<()> {
        let corrects_worth =
            matches!(event, NightEvent::Prizes(_)) && self.caller.game().has_begun();
        self.caller.change_night(event, cx.now)?;
        self.notice = match corrects_worth {
            true => notices::worth(self.caller.game()),
            false => notices::arrived(self.caller.state()),
        };
        self.tell_of_waiting();
        if self.caller.state().stage().is_a_break() {
            self.page = Page::Board;
        }
        Ok(())
    }

    fn start(&mut self, setup: HallSetup, cx: &Context) -> anyhow::Result<()> {
        self.notice = Notice::Done(self.caller.start_next(setup, cx.now)?);
        // A game on one strip is for playing on screen.
        if self
            .caller
            .game()
            .in_play()
            .is_some_and(|tickets| tickets.strips().count() == 1)
        {
            self.page = Page::Tickets;
        }
        Ok(())
    }

    pub(super) fn tell_of_waiting(&mut self) {
        if self.caller.waits_for_first_ball() {
            self.notice
                .put_first("The calling starts with the first ball.");
        }
    }

    /// Hands `action` to the dialog that is open, and does what that answers.
    fn answer(&mut self, action: DialogAction, cx: &Context) -> anyhow::Result<Option<Request>> {
        let Some(Cover::Dialog(dialog)) = &mut self.cover else {
            return Ok(None);
        };
        match dialog.update(action) {
            Some(Answer::Given(action)) => {
                self.cover = None;
                self.act(action, cx)
            }
            Some(Answer::Cancelled) => self.act(Action::Close, cx),
            None => Ok(None),
        }
    }

    fn open(&mut self, opening: Opening) -> Result<(), BadInput> {
        self.caller.pause();
        self.cover = Some(dialogs::open(opening, self.caller.state())?);
        Ok(())
    }

    pub(super) fn ask(&mut self, question: Dialog<Action>) {
        self.caller.pause();
        self.cover = Some(Cover::dialog(question));
    }

    /// Asks before a harmless `action`, since its letter may be the start of a name. A click cannot be.
    fn ask_if_typed(
        &mut self,
        title: &'static str,
        question: &str,
        action: Action,
        cx: &Context,
    ) -> anyhow::Result<()> {
        if cx.is_click {
            self.act(action, cx)?;
        } else {
            self.ask(Dialog::offer(title, question, action));
        }
        Ok(())
    }

    fn shows_a_winner(&self) -> bool {
        self.page == Page::Tickets && self.tickets.winners().is_some()
    }
}
