//! The two-player game: a form for each card, then the table, and at the end of a match its summary.

mod after;
mod cards;
mod dialogs;
mod help;
mod link;
mod opening;
mod player_card;
mod screen;
mod table;
mod unsaved;
mod ways;
mod widgets;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;

use self::after::record::{RecordAction, RecordPage};
use self::cards::form::FormAction;
use self::cards::forms::{Forms, FormsAction};
use self::dialogs::Reply;
use self::link::Remote;
use self::link::games::JoinAction;
pub use self::link::games::{GivenCard, JoinStart};
use self::link::knock::KnockQuestion;
pub use self::opening::DuelStart;
use self::table::controls::{Controls, PlayAction, seat_with_cursor};
use self::ways::five_lines::CallAction;
use crate::duel::moves::Move;
use crate::duel::rivalry::Rivalries;
use crate::duel::round::Round;
use crate::duel::table::{Stage, Table};
use crate::duel::told::parting;
use crate::net::Network;
use crate::net::listener::Listener;
use crate::sitting::keeper::Keeper;
use crate::tui::context::Context;
use crate::tui::dialog::{self, Dialog, DialogAction};
use crate::tui::keys::{Keymap, Mode};
use crate::tui::request::{Request, Standing, ViewName};
use crate::tui::spots::Spots;
use crate::tui::view::View;
use crate::tui::widgets::fields::stepped;

/// It turns keys into moves for the referee, and draws the table that it is then shown.
pub struct DuelView {
    keeper: Keeper,
    /// What the people at this keyboard may see.
    table: Table,
    /// The forms show while there is no game at the table.
    forms: Forms,
    controls: Controls,
    /// If it is open, it shows in place of the forms or the table.
    record_page: Option<RecordPage>,
    dialog: Option<Dialog<Reply>>,
    /// Whether the user has looked at this game. If not, quitting prints nothing about it.
    has_been_shown: bool,
    /// Whether it shows now, with nothing over it.
    is_seen: bool,
    /// Whether the last frame had anything in it that changes with time.
    is_moving: bool,

    network: Network,
    remote: Remote,
    /// The port that the command line has opened, until the invitation takes it.
    listener: Option<Listener>,
    question: Option<KnockQuestion>,
}

#[derive(Clone)]
pub enum Action {
    Forms(FormsAction),
    Play(PlayAction),
    Dialog(DialogAction),
    Knock(Option<DialogAction>),
    Join(JoinAction),
    /// Open the port again, or dial again.
    TryAgain,
    /// Text has been begun, on the page or on a box over it.
    Text(String),
    Rematch,
    FreshCards,
    ChangeCards,
    Options,
    /// Open the record that has this index.
    OpenRecord(usize),
    Record(RecordAction),
}

impl View for DuelView {
    type Action = Action;

    fn keymap(&self, cx: &Context) -> Keymap<Action> {
        let takes_typing = self.text_action(String::new()).is_some()
            && self.question.is_none()
            && self.record_page.is_none()
            && self.keys_while_apart(cx).is_none();
        self.keys(cx)
            .when(takes_typing, |keys| keys.on_text(Action::Text))
    }

    fn update(&mut self, action: Action, cx: &Context) -> Option<Request> {
        let mut request = None;
        match self.question_before_any(&action) {
            Some(question) => self.dialog = Some(question),
            None => request = self.act(action, cx),
        }
        if request.is_none() {
            self.invite_if_wanted();
        }
        self.follow_knocks(cx);
        self.settle(cx);
        request
    }

    fn render(&self, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) -> Spots {
        let mut spots = Spots::new();
        match self.record_page {
            Some(page) => self.render_record(page, top, body, buf, &cx.theme),
            None => spots = self.render_game(top, body, buf, cx),
        }
        match (&self.dialog, &self.question) {
            (Some(dialog), _) => dialog.render(body, buf, &cx.theme),
            (_, Some(question)) => question.dialog.render(body, buf, &cx.theme),
            (None, None) => spots,
        }
    }

    fn open(&mut self, request: Request, cx: &Context) {
        match request {
            Request::NewDuel(options) => self.start_afresh(options),
            Request::Join => self.start_joining(JoinStart::default()),
            Request::StoredDuel => self.take_stored(),
            Request::DuelRecords => {
                self.record_page = Some(RecordPage {
                    index: 0,
                    is_from_home: true,
                })
            }
            _ => {}
        }
        self.invite_if_wanted();
        self.settle(cx);
    }

    fn shown(&mut self, cx: &Context) {
        self.is_seen = true;
        self.has_been_shown |= self.join_page().is_none();
        if self.table.is_away[self.table.viewer] {
            self.play(self.table.viewer, Move::ComeBack, cx);
            self.settle(cx);
        }
        if let Some(round) = &self.table.round {
            self.controls.work_out(&self.table, round);
            // A race waits for a key, but the computer's turn goes on as soon as it can be seen.
            let is_covered = self.dialog.is_some() || self.record_page.is_some();
            if round.is_paused() && round.race().is_none() && !is_covered {
                self.play(self.table.viewer, Move::GoOn, cx);
            }
        }
        self.is_moving = self.next_frame(cx).is_some();
    }

    fn news(&mut self) -> Option<Standing> {
        Some(self.catch_up())
    }

    fn sync(&mut self) {
        self.keeper.sync();
    }

    fn primer(&self, cx: &Context) -> Text<'static> {
        help::ways_to_win(&self.table, &cx.theme)
    }

    fn next_tick(&self, cx: &Context) -> Option<Instant> {
        self.next_frame(cx)
            .into_iter()
            .chain(self.keeper.referee.next_tick())
            .min()
    }

    fn tick(&mut self, cx: &Context) -> bool {
        let has_changed = self.receive(cx) | self.keeper.referee.tick(cx.now);
        if has_changed {
            self.look(cx);
            // The other player may have come in, or come back, while this one is not looking.
            if !self.is_seen {
                self.pause(cx);
            }
            self.settle(cx);
        }
        self.follow_knocks(cx);
        self.controls.tick(cx);
        let is_moving = self.next_frame(cx).is_some();
        has_changed | std::mem::replace(&mut self.is_moving, is_moving) | is_moving
    }

    fn pause(&mut self, cx: &Context) {
        (self.is_seen, self.question) = (false, None);
        let table = &self.table;
        let made = if table.options.has_guest() {
            (!table.is_away[table.viewer]).then_some(Move::StepAway)
        } else {
            let is_running =
                table.can_pause() && !table.round.as_ref().is_some_and(Round::is_paused);
            is_running.then_some(Move::Pause)
        };
        if let Some(made) = made {
            self.play(self.table.viewer, made, cx);
            self.settle(cx);
        }
    }

    fn save(&mut self) {
        self.keeper.save();
        self.keeper.sync();
    }

    fn unsaved(&self) -> Option<&'static str> {
        self.what_would_be_lost()
    }

    fn close(&mut self) -> String {
        let text = self
            .has_been_shown
            .then(|| self.how_to_carry_on() + &parting(&self.table).unwrap_or_default());
        self.hang_up();
        self.save();
        text.unwrap_or_default()
    }
}

impl DuelView {
    #[cfg(test)]
    pub const fn table(&self) -> &Table {
        &self.table
    }

    #[cfg(test)]
    pub const fn whole_table(&self) -> &Table {
        self.keeper.referee.whole_table()
    }

    #[rustfmt::skip]
    fn keys(&self, cx: &Context) -> Keymap<Action> {
        if let Some(dialog) = &self.dialog {
            return dialog.keymap().map(Action::Dialog);
        }
        if let Some(question) = &self.question {
            return question.keymap(cx).map(Action::Knock);
        }
        if self.record_page.is_some() {
            return RecordPage::keymap(self.records()).map(Action::Record);
        }
        if let Some(keys) = self.keys_while_apart(cx) {
            return keys;
        }
        let Some(round) = self.table.round.as_ref() else {
            return self.form_keys().map(Action::Forms);
        };
        let controls = self.controls.keymap(&self.table, round, cx).map(Action::Play);
        if !round.is_over() || controls.mode != Mode::Keys {
            return controls;
        }
        let again = match (self.table.options.first_to, self.table.match_winner()) {
            (None, _) => "rematch",
            (_, None) => "next game",
            (_, Some(_)) => "new match",
        };
        let next = Keymap::new()
            .key("r", Action::Rematch, again, "play again on the same cards")
            .key("f", Action::FreshCards, "fresh cards", "play on with fresh random cards")
            .key("n", Action::ChangeCards, "edit cards", "go back to the cards to change them; the score is kept")
            .when(!self.is_guest(), |keys| keys.key("o", Action::Options, "options", dialogs::OPTIONS_HELP));
        match self.records().position(&self.table.record_names()) {
            Some(index) => controls.after(next).key("t", Action::OpenRecord(index), "record", "show the tally of all your games"),
            None => controls.after(next),
        }
    }

    /// What `text` stands for, if the page takes typing.
    fn text_action(&self, text: String) -> Option<Action> {
        match &self.table.round {
            None if self.table.stages[self.seat_at_form()] == Stage::Ready => None,
            None => Some(Action::Forms(FormsAction::Form(FormAction::Type(text)))),
            Some(round) if round.is_over() => Some(Action::Play(PlayAction::Chat(text))),
            Some(round) => seat_with_cursor(&self.table, round)
                .map(|_| Action::Play(PlayAction::FiveLines(CallAction::Type(text)))),
        }
    }

    fn question_before_any(&self, action: &Action) -> Option<Dialog<Reply>> {
        let (title, question) = match action {
            Action::Forms(action) => return self.question_before(action),
            Action::Rematch => ("Play again?", "Play again on the same cards?"),
            Action::FreshCards => ("Play again?", "Play again on fresh random cards?"),
            Action::ChangeCards => ("Edit cards?", "Go back to the cards, to change them?"),
            _ => return None,
        };
        Some(Dialog::offer(
            title,
            question,
            Reply::Do(Box::new(action.clone())),
        ))
    }

    fn act(&mut self, action: Action, cx: &Context) -> Option<Request> {
        let mut request = None;
        match action {
            Action::Forms(action) => self.fill_in(action, cx),
            Action::Play(action) => {
                if let Some((seat, made)) = self.controls.update(action, &self.table, cx) {
                    self.play(seat, made, cx);
                }
            }
            Action::Dialog(action) => request = self.answer(action, cx),
            Action::Knock(action) => self.answer_knock(action, cx),
            Action::Join(action) => self.choose_game(action),
            Action::TryAgain => self.try_again(),
            Action::Text(text) => {
                self.dialog = None;
                return self.act(self.text_action(text)?, cx);
            }
            Action::Rematch => self.hand_in_cards(cx),
            Action::FreshCards => self.deal_afresh(cx),
            Action::ChangeCards => self.open_forms(cx),
            Action::Options => self.dialog = Some(dialogs::options(&self.table)),
            Action::OpenRecord(index) => {
                self.record_page = Some(RecordPage {
                    index,
                    is_from_home: false,
                })
            }
            Action::Record(action) => request = self.turn_record(action),
        }
        request
    }

    const fn records(&self) -> &Rivalries {
        &self.keeper.referee.records
    }

    /// When the screen next changes, even if the table does not.
    fn next_frame(&self, cx: &Context) -> Option<Instant> {
        let controls = self.controls.next_tick(&self.table, cx);
        controls.into_iter().chain(self.next_knock_tick(cx)).min()
    }

    fn answer(&mut self, action: DialogAction, cx: &Context) -> Option<Request> {
        match dialog::answer(&mut self.dialog, action)? {
            reply @ Reply::Address(_) => self.answer_at_list(reply),
            reply @ Reply::Name(..) if self.join_page().is_some() => self.answer_at_list(reply),
            Reply::Do(action) => return self.act(*action, cx),
            Reply::StartAfresh(table) => self.take_up(*table),
            Reply::ClearRecord(index) => {
                self.keeper.referee.records.remove(index);
                return self.turn_record(RecordAction::Close);
            }
            Reply::Name(seat, name) => self.play(seat, Move::Rename(name), cx),
            Reply::Options(options, prize) => self.set_options(options, prize, cx),
        }
        None
    }

    fn turn_record(&mut self, action: RecordAction) -> Option<Request> {
        let (page, all) = (
            self.record_page.as_mut()?,
            self.keeper.referee.records.all(),
        );
        match action {
            RecordAction::Turn(step) => page.index = stepped(page.index, step, all.len()),
            RecordAction::Clear => {
                self.dialog = Some(dialogs::clear_record(all.get(page.index)?, page.index))
            }
            RecordAction::Close => {
                return self
                    .record_page
                    .take()?
                    .is_from_home
                    .then_some(Request::Show(ViewName::Home));
            }
        }
        None
    }
}
