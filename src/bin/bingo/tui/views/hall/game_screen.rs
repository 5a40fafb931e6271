//! An open hall, and what its keys do.

use std::time::{Duration, Instant};

use bingo::Batch;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::HallStart;
use super::auto::Auto;
use super::board;
use super::claim::Claim;
use super::dialogs::{Dialog, DialogAction, Reply};
use super::keys::{self, GameAction};
use super::tickets::TicketsPage;
use crate::bad_input::{BadInput, refuse};
use crate::hall::Hall;
use crate::hall::game::{Correction, GameEvent};
use crate::hall::nicknames::nickname;
use crate::hall::setup::BALLS;
use crate::hall::setup::GameSetup;
use crate::hall::speaker::{Call, Speaker};
use crate::text::{joined, shown};
use crate::tui::keys::Keymap;
use crate::tui::view::Context;
use crate::tui::widgets::flourish::Flourish;
use crate::tui::widgets::prompt::PromptAction;
use crate::tui::widgets::text::{self, Notice, wrapped};

pub struct GameScreen {
    pub hall: Hall,
    pub auto: Auto,
    tickets: TicketsPage,
    on_tickets: bool,
    dialog: Option<Dialog>,
    notice: Notice,
    nicknames: bool,
    speaker: Option<Speaker>,
    flourish: Flourish,
    /// The last ball came from a real cage.
    is_by_hand: bool,
    /// The flags asked for auto-calling in the game that is being proposed.
    starts_calling: bool,
}

impl GameScreen {
    pub fn new(HallStart { opened, pace, speaker }: HallStart) -> Self {
        let mut auto = Auto::new(pace);
        if pace.is_some() && !opened.hall.game().has_begun() {
            auto.run(Instant::now());
        }
        Self {
            is_by_hand: false,
            starts_calling: pace.is_some() && opened.proposed.is_some(),
            hall: opened.hall,
            auto,
            tickets: TicketsPage::default(),
            on_tickets: false,
            dialog: opened.proposed.map(Dialog::confirm_start),
            notice: Notice::Done(opened.notice),
            nicknames: true,
            speaker,
            flourish: Flourish::None,
        }
    }

    /// Opens the new-game dialog, on these `tickets`.
    pub fn offer(&mut self, tickets: Option<Batch>) {
        let game = self.hall.game();
        self.auto.pause();
        self.dialog = Some(Dialog::offer(game, GameSetup { tickets, seed: None, ..game.setup_now() }));
    }

    pub fn keymap(&self) -> Keymap<GameAction> {
        match &self.dialog {
            Some(dialog) => dialog.keymap(self.hall.game()).map(GameAction::Dialog),
            None => keys::keymap(
                self.hall.game(),
                &self.auto,
                self.on_tickets.then_some(&self.tickets),
                !self.is_by_hand && !self.hall.game().may_be_shared(),
            ),
        }
    }

    pub fn update(&mut self, action: GameAction, cx: &Context) {
        // What an award has just said stays in view.
        if !matches!(action, GameAction::PointAtSpace) {
            self.notice = Notice::None;
        }
        if let Err(cause) = self.act(action, cx) {
            self.notice = Notice::refused(cause);
        }
        self.catch_up();
    }

    fn act(&mut self, action: GameAction, cx: &Context) -> Result<(), BadInput> {
        match action {
            GameAction::Draw
                if self.hall.game().playing_for().is_empty() && self.hall.game().may_be_shared() =>
            {
                self.dialog = Some(Dialog::DrawOn);
            }
            GameAction::Draw => return self.draw(cx),
            GameAction::PointAtSpace => {
                let said = match &self.notice {
                    Notice::Done(said) => said.lines().next().filter(|line| line.starts_with("Awarded")),
                    _ => None,
                };
                let lines = said.into_iter().chain(["Enter draws no ball just now. Space does."]);
                self.notice = Notice::Done(joined(lines, "\n"));
            }
            GameAction::TakeBack => return self.take_back(),
            GameAction::Auto if self.auto.is_running() => self.auto.pause(),
            GameAction::Auto if self.is_finished() => {
                refuse!("this game is over: n starts the next")
            }
            GameAction::Auto if self.shows_a_winner() => {
                refuse!("a ticket has won: w awards the prize, and Space draws on")
            }
            GameAction::Auto => self.auto.run(cx.now),
            GameAction::Faster => self.auto.faster(),
            GameAction::Slower => self.auto.slower(),
            GameAction::Turn => self.on_tickets = !self.on_tickets,
            GameAction::Move(step) => self.tickets.go(step),
            GameAction::AwardWinners => {
                let awards = self
                    .tickets
                    .winners()
                    .map(|won| won.tickets.iter().map(|&id| GameEvent::Award(won.prize, Some(id))).collect());
                return self.play(awards.unwrap_or_default(), cx);
            }
            GameAction::Nicknames => self.nicknames = !self.nicknames,
            GameAction::NewGame => self.offer(self.hall.game().in_play()),
            GameAction::Open(opening) => {
                self.auto.pause();
                self.dialog = Some(Dialog::open(opening, self.hall.game())?);
            }
            GameAction::Digit(digit) => self.paste(&digit.to_string(), cx),
            GameAction::Dialog(action) => return self.answer(action, cx),
        }
        Ok(())
    }

    fn answer(&mut self, action: DialogAction, cx: &Context) -> Result<(), BadInput> {
        match self.dialog.as_mut().and_then(|dialog| dialog.update(action, self.hall.game())) {
            Some(Reply::Close) => (self.dialog, self.starts_calling) = (None, false),
            Some(Reply::Draw) => {
                self.dialog = None;
                return self.draw(cx);
            }
            Some(Reply::Judge(id)) => {
                self.dialog = Some(Dialog::Judge(Claim::new(Some(id), self.hall.game())))
            }
            Some(Reply::Play(event)) => {
                let played = self.play(vec![event], cx);
                self.dialog = self.dialog.take().and_then(|dialog| dialog.after(played, self.hall.game()));
            }
            Some(Reply::Start(setup)) => {
                self.dialog = None;
                self.is_by_hand = false;
                if std::mem::take(&mut self.starts_calling) {
                    self.auto.run(cx.now);
                }
                // One strip is for playing on screen.
                self.on_tickets |= setup.tickets.is_some_and(|tickets| tickets.count() == 1);
                self.notice =
                    Notice::Done(self.hall.start_next(setup).map_err(|cause| BadInput(cause.to_string()))?);
            }
            None => {}
        }
        Ok(())
    }

    fn draw(&mut self, cx: &Context) -> Result<(), BadInput> {
        let Some(ball) = self.hall.next_ball() else {
            refuse!("all 90 balls are out");
        };
        self.play(vec![GameEvent::Draw(ball)], cx)
    }

    fn take_back(&mut self) -> Result<(), BadInput> {
        self.auto.pause();
        let Some(&ball) = self.hall.game().calls().last() else {
            refuse!("there is no ball to take back");
        };
        let earlier = self.hall.game().corrections().len();
        self.hall.play(&[GameEvent::TakeBack(ball)])?;
        let withdrawn =
            self.hall.game().corrections()[earlier..].iter().filter_map(|correction| match correction {
                Correction::Withdrawn(award) => Some(award.prize),
                Correction::TakenBack { .. } => None,
            });
        let mut prizes: Vec<_> = withdrawn.collect();
        prizes.dedup();
        self.notice = Notice::Done(match prizes.is_empty() {
            true => format!("Took back {ball}."),
            false => format!("Took back {ball}, and with it the award of {}.", joined(prizes, ", ")),
        });
        Ok(())
    }

    /// Plays and saves `events`, all of one kind, and then makes them known.
    fn play(&mut self, events: Vec<GameEvent>, cx: &Context) -> Result<(), BadInput> {
        self.hall.play(&events)?;
        match events[..] {
            [GameEvent::Draw(ball) | GameEvent::Hand(ball)] => {
                self.is_by_hand = events == [GameEvent::Hand(ball)];
                self.flourish = Flourish::Sparks(cx.now);
                if self.auto.is_running() {
                    self.auto.run(cx.now);
                }
                if let Some(speaker) = &mut self.speaker {
                    let words =
                        if self.nicknames { format!("{}, {ball}", nickname(ball)) } else { ball.to_string() };
                    speaker.say(Call { ball, words });
                }
            }
            [GameEvent::Award(prize, ticket), ref sharers @ ..] => {
                let winner = match (ticket, sharers.len()) {
                    (None, _) => "a ticket checked by eye".to_owned(),
                    (Some(id), 0) => id.to_string(),
                    (_, more) => format!("{} tickets", more + 1),
                };
                self.flourish = Flourish::Confetti(cx.now);
                self.notice = Notice::Done(format!(
                    "Awarded {prize} to {winner}. Others can share it until the next ball.\nIf that was a mistake, x withdraws it."
                ));
            }
            [GameEvent::Withdraw] => self.notice = Notice::Done("The award is withdrawn.".to_owned()),
            [GameEvent::InPlay(tickets)] => self.notice = Notice::Done(format!("Now in play: {tickets}.")),
            _ => {}
        }
        Ok(())
    }

    const fn shows_a_winner(&self) -> bool {
        self.on_tickets && self.tickets.winners().is_some()
    }

    fn is_finished(&self) -> bool {
        self.hall.game().playing_for().is_empty() || self.hall.game().calls().len() == BALLS.len()
    }

    /// Brings what follows from the game up to date. The board page ranks no
    /// tickets, so not even a pause in the calling gives a winner away.
    fn catch_up(&mut self) {
        if let Some(speaker) = &mut self.speaker {
            speaker.keep_to(self.hall.game().called());
        }
        if self.on_tickets {
            self.tickets.follow(self.hall.game());
        }
        if self.is_finished() || self.shows_a_winner() {
            self.auto.pause();
        }
    }

    /// With nothing open, it is a ball or a ticket's ID.
    pub fn paste(&mut self, text: &str, cx: &Context) {
        self.auto.pause();
        // A scanner goes from one ticket straight to the next.
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Judge(_)));
        if self.dialog.get_or_insert_with(Dialog::by_hand).paste(text) {
            self.update(GameAction::Dialog(DialogAction::Prompt(PromptAction::Submit)), cx);
        }
    }

    /// Tries once more to save, and ends the voice.
    pub fn close(&mut self) {
        self.speaker = None;
        if self.hall.save_error().is_some() {
            self.hall.save();
        }
    }

    pub fn wake(&self, cx: &Context) -> Option<Instant> {
        let listen = self
            .speaker
            .as_ref()
            .filter(|speaker| speaker.is_busy())
            .map(|_| cx.now + Duration::from_millis(20));
        let save_again = self.hall.save_error().map(|_| cx.now + Duration::from_secs(1));
        // The next ball waits for the voice.
        let countdown = self.auto.wake(cx.now).filter(|_| listen.is_none());
        [self.flourish.wake(cx), countdown, listen, save_again].into_iter().flatten().min()
    }

    pub fn tick(&mut self, cx: &Context) {
        if self.hall.save_error().is_some() {
            self.hall.save();
        }
        if let Some(Err(failure)) = self.speaker.as_mut().map(|speaker| speaker.go_on(cx.now)) {
            (self.speaker, self.notice) = (None, Notice::Refused(failure));
        }
        if self.auto.is_due(cx.now) && !self.speaker.as_ref().is_some_and(Speaker::is_busy) {
            if self.draw(cx).is_err() {
                self.auto.pause();
            }
            self.catch_up();
        }
    }

    pub fn render(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let area = area.inner(Margin::new(1, 0));
        let mut foot: Vec<Line> = match self.dialog {
            Some(Dialog::Judge(_)) => Vec::new(),
            _ => self.notice.lines(area.width, &cx.theme),
        };
        if let Some(cause) = self.hall.save_error() {
            let warning = format!(
                "NOT SAVED: saving failed: {cause:#}. Play goes on, and it is tried again: {}",
                shown(self.hall.path())
            );
            foot.extend(wrapped(&warning, area.width, cx.theme.bad.reversed()));
        }
        foot.truncate(5);
        if foot.len() < 2 || self.auto.is_running() {
            foot.insert(0, self.auto.line(cx));
        }
        let [page, notices] = area
            .layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(foot.len().max(2) as u16)]));
        text::lines(foot.into_iter().map(Line::centered), notices, buf);

        let ball = if self.on_tickets {
            self.tickets.render(self.hall.game(), self.nicknames, page, buf, cx);
            Rect::ZERO
        } else {
            board::render(self.hall.game(), self.nicknames, page, buf, cx)
        };
        self.flourish.render(ball, buf, cx);
        if let Some(dialog) = &self.dialog {
            dialog.render(self.hall.game(), &self.notice, buf, cx);
        }
    }
}
