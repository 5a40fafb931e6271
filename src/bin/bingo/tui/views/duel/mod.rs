//! The two-player game on screen. [`page`] says which part shows: the [`cards`] being filled in, the
//! [`table`] with what its [`ways`] add, what comes [`after`] a game, or the [`link`] to another computer.

mod after;
mod cards;
mod dialogs;
mod help;
mod link;
mod page;
mod player_card;
mod standing;
mod table;
mod ways;
mod widgets;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bingo::Draft;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;

use self::after::Again;
use self::after::record::{RecordAction, RecordPage};
use self::cards::form::Form;
use self::cards::forms::{Forms, FormsAction};
use self::dialogs::Reply;
use self::link::games::JoinAction;
use self::link::knock::JoinQuestion;
use self::table::controls::{Controls, PlayAction};
use crate::duel::moves::Move;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::table::{Stage, Table};
use crate::duel::told::choices;
use crate::duel::told::plain::parting;
use crate::remote::door::JoinRequest;
use crate::remote::guest::Status;
use crate::sitting::joining::{JoinStart, Joining};
use crate::sitting::{Sitting, SittingStart};
use crate::tui::context::Context;
use crate::tui::dialog::{self, Dialog, DialogAction};
use crate::tui::keys::Keymap;
use crate::tui::request::{Request, Standing, ViewName};
use crate::tui::spots::Spots;
use crate::tui::view::View;
use crate::tui::widgets::text::Notice;

/// After this long with no key, a player has probably looked away.
const LONG_WAIT: Duration = Duration::from_secs(15);

/// Turns keys into moves for the sitting, and draws the table that comes back.
pub struct DuelView {
    sitting: Sitting,
    /// The sitting's table when it was last looked at, and which of its tables that was.
    table: Table,
    table_number: u32,
    forms: Forms,
    /// This computer's own forms, put aside while its player sits at another's table.
    own_forms: Option<Forms>,
    controls: Controls,
    /// The line that is selected in the list of games.
    selected_game: usize,
    record_page: Option<RecordPage>,
    dialog: Option<Dialog<Reply>>,
    knock: Option<JoinQuestion>,
    /// Whether the user has looked at this game. If not, quitting prints nothing about it.
    has_been_shown: bool,
    /// Whether the game shows now, with nothing over it.
    is_seen: bool,
    /// The bell is to be rung, and the last knock that it was rung for.
    is_ring_due: bool,
    rung_for: Option<JoinRequest>,
    /// Whether the last frame had anything in it that changes with time.
    is_moving: bool,
}

#[derive(Clone)]
pub enum Action {
    Forms(FormsAction),
    Play(PlayAction),
    Again(Again),
    Record(RecordAction),
    Join(JoinAction),
    Dialog(DialogAction),
    Knock(Option<DialogAction>),
    /// Open the port again, or dial again.
    TryAgain,
    NextAddress,
}

impl View for DuelView {
    type Action = Action;

    fn keymap(&self, cx: &Context) -> Keymap<Action> {
        match (&self.dialog, &self.knock) {
            (Some(dialog), _) => dialog.keymap().map(Action::Dialog),
            (_, Some(knock)) => knock.keymap(cx).map(Action::Knock),
            (None, None) => self.page_keys(cx),
        }
    }

    fn update(&mut self, action: Action, cx: &Context) -> Option<Request> {
        let question = match &action {
            Action::Forms(action) => self.question_before(action),
            _ => None,
        };
        let request = match question {
            Some(_) => {
                self.dialog = question;
                None
            }
            None => self.act(action, cx),
        };
        if request.is_none() {
            self.go_on(cx);
        }
        self.follow_knocks(cx);
        self.sitting.save_and_send(cx.now);
        request
    }

    fn render(&self, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) -> Spots {
        let spots = self.render_page(top, body, buf, cx);
        match (&self.dialog, &self.knock) {
            (Some(dialog), _) => dialog.render(body, buf, &cx.theme),
            (_, Some(knock)) => knock.dialog.render(body, buf, &cx.theme),
            (None, None) => spots,
        }
    }

    fn open(&mut self, request: Request, cx: &Context) {
        match request {
            Request::NewDuel(options) => self.sitting.start_afresh(options, self.is_in_play()),
            Request::Join => self.sitting.start_joining(JoinStart::default()),
            Request::StoredDuel => self.sitting.turn_to_stored(),
            Request::DuelRecords => {
                self.record_page = Some(RecordPage {
                    index: 0,
                    is_from_home: true,
                })
            }
            _ => {}
        }
        self.selected_game = 0;
        self.go_on(cx);
        self.sitting.save_and_send(cx.now);
    }

    fn sync(&mut self, _: &Context) {
        self.sitting.sync();
    }

    fn next_tick(&self, cx: &Context) -> Option<Instant> {
        self.next_frame(cx)
            .into_iter()
            .chain(self.sitting.next_tick())
            .min()
    }

    fn tick(&mut self, cx: &Context) -> bool {
        let was_refused = self.is_name_taken();
        let has_changed = self.sitting.tick(cx.now);
        if has_changed {
            let was_awaited = self.is_awaited();
            self.look(cx.now);
            self.is_ring_due |=
                !was_awaited && self.is_awaited() && cx.now >= cx.last_key_at + LONG_WAIT;
            if self.is_name_taken() && !was_refused {
                self.dialog = Some(dialogs::own_name(
                    "Your friend has that name too. Give another, so that each of you gets your own wins.",
                    "",
                ));
            }
            // The other player may have come in, or come back, while this one is not looking.
            if !self.is_seen {
                self.pause(cx);
            }
            self.sitting.save_and_send(cx.now);
        }
        self.follow_knocks(cx);
        self.controls.tick(&self.table, cx);
        let is_moving = self.next_frame(cx).is_some();
        has_changed | std::mem::replace(&mut self.is_moving, is_moving) | is_moving
    }

    fn pause(&mut self, cx: &Context) {
        (self.is_seen, self.knock) = (false, None);
        let table = &self.table;
        let made = if table.options.has_guest() {
            (!table.is_away[table.viewer]).then_some(Move::StepAway)
        } else {
            let is_running =
                table.can_pause() && !table.round.as_ref().is_some_and(|round| round.is_paused());
            is_running.then_some(Move::Pause)
        };
        if let Some(made) = made {
            self.play(self.table.viewer, made, cx);
            self.sitting.save_and_send(cx.now);
        }
    }

    fn save(&mut self) {
        self.sitting.save();
    }

    fn unsaved(&self) -> Option<&'static str> {
        // If the table is remembered, only a card that is not yet handed in can be lost.
        let is_kept =
            |card| self.sitting.is_remembering() && self.sitting.last_cards().contains(card);
        let is_played_on = self
            .table
            .round
            .as_ref()
            .is_some_and(|round| round.draws() > 0);
        let has_typing = !is_played_on && self.forms.has_typing(is_kept);
        self.sitting
            .unsaved()
            .or(has_typing.then_some("The numbers typed for the two-player game"))
    }

    fn close(&mut self, _: &Context) -> String {
        let is_saved = self.sitting.is_remembering();
        let text =
            self.sitting.how_to_carry_on() + &parting(&self.table, is_saved).unwrap_or_default();
        self.sitting.hang_up();
        self.save();
        if self.has_been_shown {
            text
        } else {
            String::new()
        }
    }
}

impl DuelView {
    pub fn new(start: SittingStart, state_folder: Option<PathBuf>) -> io::Result<Self> {
        let (sitting, in_doubt) = Sitting::open(start, state_folder)?;
        let table = sitting.table();
        Ok(Self {
            table_number: sitting.table_generation(),
            sitting,
            forms: Forms::new(&table),
            own_forms: None,
            controls: Controls::default(),
            selected_game: 0,
            record_page: None,
            dialog: in_doubt.map(|proposed| dialogs::start_afresh(&table, proposed)),
            knock: None,
            has_been_shown: false,
            is_seen: false,
            is_moving: false,
            is_ring_due: false,
            rung_for: None,
            table,
        })
    }

    /// Another view is about to show in the game's place.
    pub fn leave(&mut self, cx: &Context) {
        self.record_page = None;
        self.sitting.leave();
        self.look(cx.now);
    }

    /// A frame has just gone out, which shows the game with nothing over it. Work done here delays no frame.
    pub fn shown(&mut self, cx: &Context) {
        self.is_seen = true;
        self.has_been_shown |= self.sitting.list_of_games().is_none() && self.record_page.is_none();
        if self.table.is_away[self.table.viewer] {
            self.play(self.table.viewer, Move::ComeBack, cx);
            self.sitting.save_and_send(cx.now);
        }
        if let Some(round) = &self.table.round {
            self.controls.work_out(&self.table, round);
            // A clock waits for a key, but the computer's turn goes on as soon as it can be seen.
            let is_covered = self.dialog.is_some() || self.record_page.is_some();
            if round.is_paused() && !round.way().nature().has_clock && !is_covered {
                self.play(self.table.viewer, Move::GoOn, cx);
            }
        }
        self.is_moving = self.next_frame(cx).is_some();
    }

    /// What the home screen should say of the game now.
    pub fn news(&mut self, cx: &Context) -> Standing {
        let other = self.sitting.reload(self.has_typing());
        self.look(cx.now);
        self.standing(other)
    }

    /// Something that needs the user, to be said over whatever shows.
    pub fn alert(&self) -> Option<String> {
        let is_covered = !self.is_seen || self.dialog.is_some();
        let knock = self.sitting.knock().filter(|_| is_covered)?;
        Some(format!(
            "{} is knocking: go back to your game",
            knock.name.short()
        ))
    }

    /// Whether to ring the terminal's bell. Asking uses the ring up.
    pub fn take_ring(&mut self) -> bool {
        std::mem::take(&mut self.is_ring_due)
    }

    /// What the help shows above the keys.
    pub fn primer(&self, cx: &Context) -> Text<'static> {
        help::ways_to_win(&self.table, &cx.theme)
    }

    #[cfg(test)]
    pub const fn table(&self) -> &Table {
        &self.table
    }

    #[cfg(test)]
    pub const fn whole_table(&self) -> &Table {
        self.sitting.whole_table()
    }

    /// What is in the `seat`'s form for the 10-40 card.
    #[cfg(test)]
    pub fn classic_draft(&mut self, seat: Seat) -> Draft {
        self.forms.follow(bingo::Rules::Classic);
        self.forms.shown[seat].draft
    }

    fn act(&mut self, action: Action, cx: &Context) -> Option<Request> {
        match action {
            Action::Forms(action) => self.fill_in(action, cx),
            Action::Play(action) => {
                let (seat, made) = self.controls.update(action, &self.table, cx)?;
                self.play(seat, made, cx);
            }
            Action::Again(again) => self.play_again(again, cx),
            Action::Record(action) => return self.turn_record(action),
            Action::Join(action) => self.choose_game(action),
            Action::Knock(action) => self.answer_knock(action, cx),
            Action::NextAddress => self.sitting.next_address(),
            Action::TryAgain => self.sitting.reconnect(),
            Action::Dialog(DialogAction::Cancel) if self.sitting.name_to_ask_for().is_some() => {
                self.dialog = None;
                return Some(Request::Show(ViewName::Home));
            }
            Action::Dialog(action) => match dialog::answer(&mut self.dialog, action)? {
                Reply::Do(action) => return self.act(*action, cx),
                Reply::StartAfresh(table) => self.sitting.replace_table(*table),
                Reply::Name(seat, name) => self.play(seat, Move::Rename(name), cx),
                Reply::OwnName(name) => self.sitting.give_name(name, cx.now),
                Reply::Options(options, prize) => self.set_options(options, prize, cx),
            },
        }
        None
    }

    /// Unless something covers the game, the user has chosen to go on with it.
    fn go_on(&mut self, cx: &Context) {
        self.look(cx.now);
        if self.dialog.is_none() && self.record_page.is_none() {
            let about = "Your friend will see this name, and so can others on this network.";
            self.dialog = self
                .sitting
                .name_to_ask_for()
                .map(|suggestion| dialogs::own_name(about, &suggestion));
            self.sitting.enter();
        }
    }

    fn play(&mut self, seat: Seat, made: Move, cx: &Context) {
        self.sitting.play(seat, made, cx.now);
        self.look(cx.now);
    }

    /// Looks at the sitting's table again, since it may have changed.
    fn look(&mut self, now: Instant) {
        let table = self.sitting.table();
        let number = self.sitting.table_generation();
        if std::mem::replace(&mut self.table_number, number) != number {
            let earlier = std::mem::replace(&mut self.forms, Forms::new(&table));
            if let Some(joining) = self.sitting.joining().filter(|_| self.sitting.is_guest()) {
                self.own_forms.get_or_insert(earlier);
                if joining.has_card_for_other_rules {
                    let cause = "the card that you gave is for other rules than this game's, so fill in another";
                    self.forms.shown[table.viewer].notice = Notice::refused(cause);
                }
            } else if let Some(own) = self
                .own_forms
                .take()
                .filter(|own| own.has_typing(|_| false))
            {
                self.forms = own;
            }
            (self.table, self.controls) = (table.clone(), Controls::default());
            (self.dialog, self.has_been_shown) = (None, false);
        }
        self.show(table, now);
    }

    /// The forms and the controls follow the new `table`.
    pub fn show(&mut self, table: Table, now: Instant) {
        let before = std::mem::replace(&mut self.table, table);
        let table = &self.table;
        self.forms.follow(table.rules);
        self.controls.follow(&before, table, now);
        // The other player may start a game while this one is looking at something else.
        if before.round_under_way().is_none() && table.round_under_way().is_some() {
            (self.record_page, self.dialog) = (None, None);
        }

        let is_cleared =
            before.round.is_some() && table.round.is_none() && before.rules == table.rules;
        for seat in table
            .own_seats()
            .into_iter()
            .filter(|&seat| is_cleared && table.cards[seat].is_none())
        {
            // A typed card stays, unless a guest has seen it: the next way may hide the cards.
            if table.options.has_guest() || !self.forms.shown[seat].has_typing() {
                self.forms.shown[seat] = Form::new(Draft::new(table.rules));
            }
            self.forms.shown[seat].reopen();
        }
        if self.sitting.is_guest() && choices(&before) != choices(table) {
            let news = format!("The game is now {}.", choices(table));
            self.forms.shown[table.viewer].notice = Notice::Done(news);
        }
        // The referee may have dealt the card, and a guest's key may have reached the form since it left.
        for seat in table.own_seats() {
            if let Some(card) = table.cards[seat].filter(|_| table.stages[seat] != Stage::AtForm) {
                self.forms.put(seat, card);
            }
        }
    }

    /// Whether a game with a guest is under way, and is not waiting for the other player's turn.
    fn is_awaited(&self) -> bool {
        let is_own_turn = |round: &Round| round.turn().is_none_or(|turn| turn == self.table.viewer);
        self.table.options.has_guest() && self.table.round_under_way().is_some_and(is_own_turn)
    }

    /// Whether the score is one of this sitting. One from an earlier day goes on only by Carry on.
    fn is_in_play(&self) -> bool {
        self.has_been_shown && !self.sitting.is_guest()
    }

    fn is_name_taken(&self) -> bool {
        self.sitting.joining().and_then(Joining::status) == Some(&Status::NameTaken)
    }

    fn has_typing(&self) -> bool {
        self.forms
            .has_typing(|card| self.sitting.last_cards().contains(card))
    }

    /// When the screen next changes, even if the table does not.
    fn next_frame(&self, cx: &Context) -> Option<Instant> {
        let controls = self.controls.next_tick(&self.table, cx);
        controls.into_iter().chain(self.next_knock_tick(cx)).min()
    }
}
