//! What each of the host's actions does.

use bingo::Batch;

use super::action::{Action, Opening};
use super::claims::claim::Claim;
use super::dialogs::winner_prompts;
use super::dialogs::{self, Cover};
use super::{HallStart, HallView, Page, notices};
use crate::bad_input::{BadInput, refuse};
use crate::hall::HallSetup;
use crate::hall::events::GameEvent;
use crate::hall::in_play::InPlay;
use crate::hall::night::NightEvent;
use crate::hall::setup::GameSetup;
use crate::hall::speaker::Call;
use crate::hall::state::HallState;
use crate::prizes::list::{PrizeIndex, PrizeList};
use crate::prizes::prize::completing_call;
use crate::text::capitalised;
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

    /// Does the `action`, or shows why not. Then updates the standings, auto-calling, voice and settings.
    pub(super) fn act_or_refuse(&mut self, action: Action, cx: &Context) -> Option<Request> {
        let opens_a_box = matches!(
            action,
            Action::Open(_) | Action::TakeBack | Action::AskToAuto | Action::Next
        );
        let request = self.act(action, cx).unwrap_or_else(|cause| {
            if opens_a_box {
                self.auto.pause();
                self.cover = Some(Cover::Refusal(format!("{}.", capitalised(cause))));
            } else {
                self.notice = Notice::refused(cause);
            }
            None
        });
        self.follow_party(cx);
        // Tickets are ranked only on their own page. On the board, even a pause would give a winner away.
        if self.page == Page::Tickets {
            self.tickets.follow(self.hall.game());
        }
        if self.notice == Notice::None {
            self.notice = self
                .rivals_of_open_claim()
                .map_or(Notice::None, Notice::Done);
        }
        if self.is_finished() || self.shows_a_winner() {
            self.auto.pause();
        }
        // A ball that has been taken back must not be spoken.
        if let Some(speaker) = &mut self.speaker {
            speaker.keep_to(self.hall.game().called());
        }
        self.store_settings();
        request
    }

    fn act(&mut self, action: Action, cx: &Context) -> anyhow::Result<Option<Request>> {
        if self.page == Page::Invitation && matches!(action, Action::Draw | Action::Auto) {
            self.page = Page::Board;
        }
        let (state, game) = (self.hall.state(), self.hall.game());
        match action {
            Action::Draw if state.uses_a_cage() => {
                self.ask(dialogs::confirm_leaving_the_cage(Action::DrawAnyway))
            }
            Action::Draw if game.is_over() && game.may_be_shared() => {
                self.ask(dialogs::confirm_drawing_on())
            }
            Action::Draw | Action::DrawAnyway => self.draw(cx)?,
            Action::PointAtSpace => self.notice = Notice::Done(notices::enter_draws_nothing(state)),
            Action::PointAhead => self.notice = notices::arrived(state),
            Action::TakeBack => self.take_back(cx)?,
            Action::AskToAuto if self.is_finished() => {
                refuse!("this game is over: n starts the next")
            }
            Action::AskToAuto if self.shows_a_winner() => {
                refuse!("a ticket has won: w awards the prize, and Space draws on")
            }
            Action::AskToAuto if state.uses_a_cage() => {
                self.ask(dialogs::confirm_leaving_the_cage(Action::Auto))
            }
            Action::AskToAuto if self.auto.is_running() && cx.is_click => self.auto.pause(),
            Action::AskToAuto if self.auto.is_running() => self.ask(Dialog::offer(
                "Paused",
                "Auto-calling is paused. Go on?",
                Action::Auto,
            )),
            Action::AskToAuto => {
                self.ask_if_typed("Auto-call", "Draw the balls on a timer?", Action::Auto, cx)?
            }
            Action::Auto => self.auto.run(cx.now),
            Action::Resume(action) => {
                self.auto.run(cx.now);
                return self.act(*action, cx);
            }
            Action::Offer(question, action) if self.auto.is_running() => {
                self.ask_if_typed("Hall", question, Action::Resume(action), cx)?
            }
            Action::Offer(question, action) => self.ask_if_typed("Hall", question, *action, cx)?,
            Action::AskToAward => {
                let question = "Award the prize to the winners on this page?";
                self.ask(Dialog::question("Award?", question, Action::AwardWinners))
            }
            Action::Faster => self.auto.faster(),
            Action::Slower => self.auto.slower(),
            Action::TurnPage if self.page == Page::Board => self.page = Page::Tickets,
            Action::TurnPage => self.page = Page::Board,
            Action::Move(step) => self.tickets.go(step),
            Action::AwardWinners => {
                if let Some(winners) = self.tickets.winners() {
                    self.play(&winners.awards(), cx)?;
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
                self.notice = Notice::Done(format!("Again: {}.", self.call(ball, cx)));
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
            Action::Close => (self.cover, self.calls_once_started) = (None, false),
            Action::Party(action) => self.act_for_party(action, cx)?,

            Action::Play(event) => self.play(&[event], cx)?,
            Action::PlayWithCare(event) => self.play_with_care(event, cx)?,
            Action::Name(win, name) => {
                self.hall.name(win, &name)?;
                // Those who share a prize are named one after another.
                let state = self.hall.state();
                let next = winner_prompts::unnamed(state)
                    .into_iter()
                    .find(|next| next.game == win.game && next.award > win.award);
                self.cover = next.map(|next| Cover::dialog(winner_prompts::name(next, state)));
            }
            Action::ChangeNight(event) => self.change_night(event)?,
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
        }
        Ok(None)
    }

    fn draw(&mut self, cx: &Context) -> Result<(), BadInput> {
        let game = self.hall.game();
        match self.hall.next_ball() {
            Some(ball) => self.play(&[GameEvent::Draw(ball)], cx),
            None if game.skipped().is_empty() => {
                refuse!("all {} balls are out", game.rules().last_ball())
            }
            None => refuse!("all the balls of the columns in play are out: s draws the others too"),
        }
    }

    fn take_back(&mut self, cx: &Context) -> Result<(), BadInput> {
        let game = self.hall.game();
        let Some(&ball) = game.calls().last() else {
            refuse!("there is no ball to take back");
        };
        self.play_with_care(GameEvent::TakeBack(ball), cx)
    }

    fn play_with_care(&mut self, event: GameEvent, cx: &Context) -> Result<(), BadInput> {
        match dialogs::question_before(&event, self.hall.state())? {
            Some(question) => self.ask(question),
            None => self.play(&[event], cx)?,
        }
        Ok(())
    }

    fn rivals_of_open_claim(&mut self) -> Option<String> {
        let game = self.hall.game();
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
        let game = self.hall.game();
        let rivals = self
            .tickets
            .in_play(game)?
            .rivals(ticket, call, prize, game);
        notices::rivals(&rivals, self.hall.state())
    }

    /// Plays and saves `events`, which are all of one kind, and only then shows or speaks them.
    pub(super) fn play(&mut self, events: &[GameEvent], cx: &Context) -> Result<(), BadInput> {
        let starts_calling = self.waits_for_first_ball();
        self.hall.play(events)?;
        // The room's screen follows the hall last played in, even if another has been opened since.
        if let Some((store, _)) = &self.stored {
            store.note_in_use(&self.hall);
        }
        if let Some(text) = notices::played(events, self.hall.state()) {
            self.notice = Notice::Done(text);
        }
        if matches!(events, [only] if only.is_an_award())
            && let Some(award) = self.hall.game().awards().last()
            && let Some(others) = self.rivals(award.ticket, award.rests_on, award.prize)
        {
            self.notice.put_first(&others);
        }
        let game = self.hall.game();
        // A claim stays open if the same ticket has more to win.
        self.cover = match self.cover.take() {
            Some(Cover::Claim(claim)) => claim.with_more_to_win(game).map(Cover::Claim),
            _ => None,
        };
        match *events {
            [GameEvent::Draw(ball) | GameEvent::Hand(ball)] => {
                self.flourish = Flourish::Sparks(cx.now);
                if starts_calling && !self.hall.state().uses_a_cage() {
                    self.auto.run(cx.now);
                }
                self.call(ball, cx);
            }
            [ref first, ..] if first.is_an_award() => self.flourish = Flourish::Confetti(cx.now),
            _ => {}
        }
        Ok(())
    }

    /// Speaks `ball` if there is a voice, and restarts any countdown to the next ball. Returns the words.
    fn call(&mut self, ball: u8, cx: &Context) -> String {
        let words = self
            .settings
            .nicknames
            .spoken(ball, self.hall.game().rules());
        if let Some(speaker) = &mut self.speaker {
            speaker.say(Call {
                ball,
                words: words.clone(),
            });
        }
        if self.auto.is_running() {
            self.auto.run(cx.now);
        }
        words
    }

    /// Asks whether to move on to the next game, interval or results.
    fn go_on(&mut self, cx: &Context) -> anyhow::Result<()> {
        let night = match self.hall.state() {
            HallState::Game(game) => {
                let next = Action::Open(self.next_game(game.in_play().cloned(), game.rules())?);
                if !game.is_under_way() {
                    return self.ask_if_typed("New game?", "Set up the next game?", next, cx);
                }
                self.ask(dialogs::confirm_new(self.hall.state(), None, next));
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
        if !self.hall.game().is_under_way() {
            return self.open(next);
        }
        self.ask(dialogs::confirm_new(
            self.hall.state(),
            None,
            Action::Open(next),
        ));
        Ok(())
    }

    fn next_game(&self, tickets: Option<InPlay>, rules: HallRules) -> Result<Opening, BadInput> {
        let HallState::Game(game) = self.hall.state() else {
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

    fn change_night(&mut self, event: NightEvent) -> anyhow::Result<()> {
        let corrects_worth = matches!(event, NightEvent::Prizes(_)) && self.hall.game().has_begun();
        self.hall.change_night(event)?;
        self.auto.pause();
        self.notice = match corrects_worth {
            true => notices::worth(self.hall.game()),
            false => notices::arrived(self.hall.state()),
        };
        self.tell_of_waiting();
        if self.hall.state().stage().is_a_break() {
            self.page = Page::Board;
        }
        Ok(())
    }

    fn start(&mut self, setup: HallSetup, cx: &Context) -> anyhow::Result<()> {
        self.notice = Notice::Done(self.hall.start_next(setup)?);
        if std::mem::take(&mut self.calls_once_started) {
            self.call_by_itself(cx);
        }
        // A game on one strip is for playing on screen.
        if self
            .hall
            .game()
            .in_play()
            .is_some_and(|tickets| tickets.strips().count() == 1)
        {
            self.page = Page::Tickets;
        }
        Ok(())
    }

    /// Starts auto-calling, as `--auto` asks. A night or a party waits for its host to draw each
    /// game's first ball, since the room is still settling until then.
    pub(super) fn call_by_itself(&mut self, cx: &Context) {
        if self.hall.state().night().is_some() || self.invitation.is_some() {
            self.tell_of_waiting();
        } else {
            self.auto.run(cx.now);
        }
    }

    /// Whether auto-calling will start with the next ball, which is the first of a game in a night or a party.
    fn waits_for_first_ball(&self) -> bool {
        let state = self.hall.state();
        self.calls_from_first_ball
            && (state.night().is_some() || self.invitation.is_some())
            && !state.stage().is_a_break()
            && !state.game().has_begun()
    }

    fn tell_of_waiting(&mut self) {
        if self.waits_for_first_ball() && !self.hall.state().uses_a_cage() {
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
        self.auto.pause();
        self.cover = Some(dialogs::open(opening, self.hall.state())?);
        Ok(())
    }

    pub(super) fn ask(&mut self, question: Dialog<Action>) {
        self.auto.pause();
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

    /// Whether every prize is won, or no ball is left to draw.
    pub(super) fn is_finished(&self) -> bool {
        self.hall.game().is_over() || self.hall.next_ball().is_none()
    }

    fn shows_a_winner(&self) -> bool {
        self.page == Page::Tickets && self.tickets.winners().is_some()
    }
}
