//! Filling in one card.

use bingo::{Card, CardError, Cell, Draft, Rules};
use crossterm::event::KeyCode;

use crate::bad_input::BadInput;
use crate::formats::card::{CELLS, CENTRE, Listing};
use crate::formats::numbers;
use crate::text::counted;
use crate::tui::keys::{Keymap, Mode};
use crate::tui::spots::Spot;
use crate::tui::widgets::text::Notice;

/// A longer entry is wrong anyway, and this much of it shows why.
const LONGEST_ENTRY: usize = 24;
const ALL_IN: &str = "all 24 are in: Enter confirms, and the arrows pick a cell to change";
const NO_ROOM: &str = "every later cell is full, so no gap can open: type over the cells instead";
const UNDO_STEPS: usize = 200;

#[derive(Clone)]
pub struct Form {
    pub draft: Draft,
    pub cursor: Cell,
    /// A number has just filled the last cell, so that one more has nowhere to go.
    pub is_past_the_end: bool,
    /// What is being typed at the cursor. The cell keeps its number until this is accepted.
    pub entry: String,
    pub notice: Notice,
    /// The cell that already holds a refused number.
    pub clash: Option<Cell>,
    /// Some of the numbers were typed or pasted, and not dealt.
    is_typed: bool,
    /// The numbers that were refused, the newest last. They stay in view until the card is full.
    pub slips: Vec<Slip>,
    /// What undoing goes back to. Typing a number empties this, so that no undoing can lose one.
    earlier: Vec<Earlier>,
}

/// A refused number. Someone who copies a card with their eyes on the paper types on, so every
/// later number lands a cell early.
#[derive(Clone)]
pub struct Slip {
    pub cell: Cell,
    pub cause: String,
}

#[derive(Clone)]
struct Earlier {
    draft: Draft,
    slips: Vec<Slip>,
    is_typed: bool,
}

#[derive(Clone)]
pub enum FormAction {
    Type(String),
    /// Forget what is being typed.
    Drop,
    Paste(String),
    /// Commit the entry, if there is one.
    Separate,
    /// Commit the entry, or else step over a filled cell.
    Tab,
    /// Commit the entry, or else confirm the card.
    Enter,
    /// Rows down and columns right.
    Move(isize, isize),
    GoTo(Cell),
    Backspace,
    Delete,
    /// Empty the cell of a slip, and move the later numbers on.
    OpenGap,
    Random,
    Clear,
    Undo,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    Editing,
    Confirmed,
    /// What is being typed has turned out to be a word, which begins like this.
    Word(String),
}

fn first_cell() -> Cell {
    Cell::all().next().expect("a card has cells")
}

/// Whether keys that came together, as a paste does on Windows, are a whole card with a title,
/// brackets or the like. Numbers alone are simply typed, and a small letter is always its key.
fn is_a_pasted_card(text: &str, rules: Rules) -> bool {
    let is_typing = |c: char| c.is_numeric() || c.is_whitespace() || ",;|".contains(c);
    !text.chars().all(is_typing)
        && !text.trim_start().starts_with(char::is_lowercase)
        && Listing::read(text, rules)
            .and_then(|listing| listing.card())
            .is_ok()
}

impl Form {
    pub fn new(draft: Draft) -> Self {
        Self {
            draft,
            cursor: first_cell(),
            is_past_the_end: false,
            entry: String::new(),
            notice: Notice::None,
            clash: None,
            is_typed: false,
            slips: Vec::new(),
            earlier: Vec::new(),
        }
    }

    /// Comes back to the form for another game.
    pub fn reopen(&mut self) {
        (self.cursor, self.is_past_the_end) = (first_cell(), false);
        (self.slips, self.earlier) = Default::default();
    }

    /// Puts `card` in place of what is there, which undoing brings back.
    pub fn bring_back(&mut self, card: Card) {
        self.start_over(card.into(), first_cell());
        (self.notice, self.clash) = (Notice::None, None);
    }

    pub fn is_untouched(&self) -> bool {
        self.entry.is_empty() && self.draft.numbers().is_empty()
    }

    /// Whether a random card may take this one's place, since the form is empty or has nothing typed.
    pub fn may_be_dealt(&self) -> bool {
        self.is_untouched() || self.draft.card().is_some() && !self.has_typing()
    }

    pub fn has_typing(&self) -> bool {
        !self.entry.is_empty() || self.is_typed && !self.draft.numbers().is_empty()
    }

    /// The slip that a gap would open at: the one at the cursor, or else the newest.
    pub fn slip_to_mend(&self) -> Option<&Slip> {
        let at_cursor = self.slips.iter().find(|slip| slip.cell == self.cursor);
        at_cursor.or(self.slips.last())
    }

    /// Whether the cursor has just stepped over the centre.
    fn is_after_the_centre(&self) -> bool {
        Cell::all().nth(CENTRE) == Some(self.cursor)
    }

    #[rustfmt::skip]
    pub fn keymap(&self) -> Keymap<FormAction> {
        use FormAction::{Backspace, Clear, Delete, Drop, Enter, Move, OpenGap, Random, Separate, Tab, Type, Undo};
        use KeyCode::{BackTab, Char, Down, Insert, Left, Right, Up};
        let is_full = self.draft.card().is_some();
        let is_empty = self.draft.numbers().is_empty();
        let separators = [
            (Char(' '), Separate),
            (Char(','), Separate),
            (Char(';'), Separate),
            (Char('|'), Separate),
            (KeyCode::Tab, Tab),
        ];
        let arrows = [
            (Left, Move(0, -1)),
            (BackTab, Move(0, -1)),
            (Right, Move(0, 1)),
            (Up, Move(-1, 0)),
            (Down, Move(1, 0)),
        ];
        let rules = self.draft.rules();
        let mut keys = Keymap::new();
        keys.is_paste = Box::new(move |text| is_a_pasted_card(text, rules));
        keys.keys("0-9", [], "", "type a number, or paste a whole card")
            .keys("Space", separators, if is_full || self.is_untouched() { "" } else { "next" }, "enter the number, as do comma, Tab and Enter")
            .key("Enter", Enter, if is_full { "confirm" } else { "" }, "confirm the card, once all 24 are in")
            .keys("←↑↓→", arrows, "", "go to any cell, to change it")
            .keys(
                "Backspace",
                [(KeyCode::Backspace, Backspace), (KeyCode::Delete, Delete)],
                "",
                "edit and step back; Delete empties the cell",
            )
            .when(self.entry.is_empty(), |keys| {
                let gap = if self.slips.is_empty() { "" } else { "open a gap" };
                keys.keys("+", [(Char('+'), OpenGap), (Insert, OpenGap)], gap, "open a gap where a number was refused, or else at the cursor")
                    .key("r", Random, if is_full { "another" } else { "random" }, "fill the empty cells at random, or deal another card")
                    .when(!is_empty, |keys| keys.key("c", Clear, "clear", "clear the card"))
                    .when(!self.earlier.is_empty(), |keys| keys.key("u", Undo, "undo", "undo the last change to the whole card"))
            })
            .when(!self.entry.is_empty(), |keys| {
                keys.mode(Mode::Numbers)
                    .key("Esc", Drop, "drop", "drop what is being typed")
                    .otherwise(|key| key.typed().map(|c| Type(c.into())))
            })
            .on_text(Type)
            .on_paste(FormAction::Paste)
            .on_click(|spot| match spot {
                Spot::Cell { row, column, .. } => Cell::new(row, column).map(FormAction::GoTo),
                _ => None,
            })
    }

    /// `fill` completes a draft at random.
    pub fn update(&mut self, action: FormAction, mut fill: impl FnMut(Draft) -> Card) -> Outcome {
        let is_typing = !self.entry.is_empty();
        // A refusal stays in view while its replacement is typed, and outlasts
        // the second of two separators, as in "41, ".
        if !matches!(
            (&action, is_typing),
            (FormAction::Type(_), _) | (FormAction::Separate, false)
        ) {
            (self.notice, self.clash) = (Notice::None, None);
        }
        match action {
            FormAction::Type(text) => return self.type_in(&text),
            FormAction::Drop => self.entry.clear(),
            FormAction::Paste(text) => self.paste(&text),
            FormAction::Separate | FormAction::Tab | FormAction::Enter if is_typing => {
                self.commit_and_advance()
            }
            FormAction::Separate => {}
            FormAction::Tab if self.draft.get(self.cursor).is_some() => self.step(0, 1),
            FormAction::Enter if self.draft.card().is_some() => return Outcome::Confirmed,
            FormAction::Tab | FormAction::Enter => self.count_missing(),
            FormAction::Move(down, right) => {
                if self.commit() {
                    self.step(down, right);
                }
            }
            FormAction::GoTo(cell) => {
                if self.commit() {
                    (self.cursor, self.is_past_the_end) = (cell, false);
                }
            }
            FormAction::Backspace => self.backspace(),
            FormAction::Delete => self.edit(self.without_cursor()),
            FormAction::OpenGap => self.open_gap(),
            FormAction::Random if self.draft.card().is_some() => {
                self.start_over(fill(Draft::new(self.draft.rules())).into(), self.cursor);
                self.notice =
                    Notice::Done("Here is another. Press u for the one before.".to_owned());
            }
            FormAction::Random => self.replace(fill(self.draft).into(), self.cursor),
            FormAction::Clear => {
                self.start_over(Draft::new(self.draft.rules()), first_cell());
                self.notice = Notice::Done("Cleared. Press u to undo.".to_owned());
            }
            FormAction::Undo => {
                if let Some(Earlier {
                    draft,
                    slips,
                    is_typed,
                }) = self.earlier.pop()
                {
                    (self.draft, self.slips, self.is_typed) = (draft, slips, is_typed);
                }
                (self.cursor, self.is_past_the_end) =
                    (self.draft.first_empty().unwrap_or(self.cursor), false);
            }
        }
        Outcome::Editing
    }

    /// One letter may be a column's, as in B7, or a slip for a digit. Two make a word, and of words
    /// only the centre's belong on the card.
    fn type_in(&mut self, text: &str) -> Outcome {
        if self.entry.len() < LONGEST_ENTRY {
            self.entry.push_str(text);
        }
        let is_word = self.entry.starts_with(char::is_alphabetic)
            && self
                .entry
                .chars()
                .nth(1)
                .is_some_and(|c| !c.is_numeric() && c != '-');
        let names_the_centre = self.is_after_the_centre()
            && ["free", "space"]
                .iter()
                .any(|word| word.starts_with(&self.entry.to_lowercase()));
        if is_word && !names_the_centre {
            return Outcome::Word(std::mem::take(&mut self.entry));
        }
        if self.is_past_the_end {
            self.notice = Notice::refused(ALL_IN);
        }
        Outcome::Editing
    }

    /// Each later number moves on to the next cell that could hold it: along the rows, or down its
    /// column where the columns have numbers of their own.
    fn open_gap(&mut self) {
        let gap = self.slip_to_mend().map_or(self.cursor, |slip| slip.cell);
        let ranges = self.draft.rules().columns();
        let mut later = Vec::from_iter(Cell::all().filter(|&cell| cell >= gap));
        later.sort_by_key(|cell| *ranges[cell.column()].start());
        let mut moves = Vec::new();
        for run in later.chunk_by(|one, other| ranges[one.column()] == ranges[other.column()]) {
            let is_empty = |cell: &&Cell| self.draft.get(**cell).is_none();
            let run = &run[run.iter().take_while(is_empty).count()..];
            let filled = run.iter().take_while(|cell| !is_empty(cell)).count();
            if filled > 0 && filled == run.len() {
                self.notice = Notice::refused(NO_ROOM);
                return;
            }
            moves.extend(run.windows(2).take(filled).map(|pair| (pair[0], pair[1])));
        }
        let mut draft = self.draft;
        for &(from, to) in moves.iter().rev() {
            let number = draft.get(from).unwrap_or_default();
            draft.clear(from);
            // The number is off the card just now, and its new cell has the same range.
            let _ = draft.set(to, number.into());
        }
        self.replace(draft, gap);
        self.slips.retain(|slip| slip.cell != gap);
        for slip in &mut self.slips {
            slip.cell = moves
                .iter()
                .find(|(from, _)| *from == slip.cell)
                .map_or(slip.cell, |&(_, to)| to);
        }
    }

    /// Whether the entry stands for the centre, which the cursor has just stepped over.
    fn is_at_free_centre(&self) -> bool {
        let is_free = numbers::only_entry(&self.entry, self.draft.rules())
            .is_some_and(|entry| entry.is_free());
        self.is_after_the_centre() && (is_free || self.entry.eq_ignore_ascii_case("space"))
    }

    /// The paste follows a number that is still being typed. If it is refused, nothing changes.
    fn paste(&mut self, text: &str) {
        let mut form = self.clone();
        if !form.entry.is_empty() {
            form.commit_and_advance();
        }
        let cursor = Some(form.cursor).filter(|_| !form.is_past_the_end);
        self.notice = match Listing::read(text, form.draft.rules())
            .and_then(|listing| listing.paste(form.draft, cursor))
        {
            Ok((draft, count)) => {
                let had_numbers = !form.draft.numbers().is_empty();
                form.replace(draft, form.next_empty(&draft).unwrap_or(form.cursor));
                // Only a paste that has changed other numbers is worth undoing.
                if !had_numbers {
                    form.earlier.clear();
                }
                *self = Self {
                    is_typed: true,
                    ..form
                };
                Notice::Done(format!("Pasted {}.", counted(count, "number")))
            }
            Err(cause) => Notice::refused(format!("nothing pasted:\n{cause}")),
        };
        self.clash = None;
    }

    /// Moves the entry, if there is one, into its cell. Returns false if it is refused.
    fn commit(&mut self) -> bool {
        let entry = std::mem::take(&mut self.entry);
        if entry.is_empty() {
            return true;
        }
        if self.is_past_the_end {
            self.notice = Notice::refused(ALL_IN);
            return false;
        }
        let Err(BadInput(cause)) = self.enter(&entry) else {
            return true;
        };
        let cell = self.cursor;
        if self.draft.card().is_some() {
            self.notice = Notice::refused(cause);
        } else {
            self.slips.retain(|slip| slip.cell != cell);
            self.slips.push(Slip { cell, cause });
        }
        false
    }

    fn enter(&mut self, entry: &str) -> Result<(), BadInput> {
        let mut draft = self.draft;
        if let Err(cause) = draft.set(self.cursor, numbers::one(entry, draft.rules())?) {
            if let CardError::Repeat { cell, .. } = cause {
                self.clash = Some(cell);
            }
            return Err(cause.into());
        }
        self.edit(draft);
        self.is_typed = true;
        Ok(())
    }

    fn commit_and_advance(&mut self) {
        if self.is_at_free_centre() {
            self.entry.clear();
            self.notice = Notice::Done("The centre is free.".to_owned());
            return;
        }
        let was_full = self.draft.card().is_some();
        if !self.commit() {
            return;
        }
        let following = Cell::all()
            .find(|&cell| cell > self.cursor)
            .filter(|_| was_full);
        match self.next_empty(&self.draft).or(following) {
            Some(cell) => self.cursor = cell,
            None => self.is_past_the_end = true,
        }
    }

    fn next_empty(&self, draft: &Draft) -> Option<Cell> {
        Cell::all()
            .find(|&cell| cell >= self.cursor && draft.get(cell).is_none())
            .or(draft.first_empty())
    }

    fn count_missing(&mut self) {
        let missing = CELLS - self.draft.numbers().len();
        self.notice = Notice::refused(format!(
            "{} missing: type on, or press r to fill in the rest",
            counted(missing, "number")
        ));
        self.cursor = self.next_empty(&self.draft).unwrap_or(self.cursor);
    }

    /// Steps over the centre. Left and right run on into the next row.
    fn step(&mut self, down: isize, right: isize) {
        let index = (self.cursor.row() * 5 + self.cursor.column()) as isize;
        let mut cells = [1, 2].into_iter().filter_map(|steps| {
            let index = usize::try_from(index + steps * (down * 5 + right)).ok()?;
            Cell::new(index / 5, index % 5)
        });
        (self.cursor, self.is_past_the_end) = (cells.next().unwrap_or(self.cursor), false);
    }

    fn backspace(&mut self) {
        if self.entry.pop().is_some() {
            return;
        }
        if self.draft.get(self.cursor).is_none() {
            self.step(0, -1);
        }
        let number = self.draft.get(self.cursor);
        self.edit(self.without_cursor());
        self.entry = number.map(|number| number.to_string()).unwrap_or_default();
        self.entry.pop();
    }

    fn without_cursor(&self) -> Draft {
        let mut draft = self.draft;
        draft.clear(self.cursor);
        draft
    }

    /// Changes the cell at the cursor.
    fn edit(&mut self, draft: Draft) {
        self.replace(draft, self.cursor);
        self.earlier.clear();
    }

    /// Puts in a `draft` that owes nothing to what was typed.
    fn start_over(&mut self, draft: Draft, cursor: Cell) {
        self.replace(draft, cursor);
        (self.slips, self.is_typed) = (Vec::new(), false);
    }

    fn replace(&mut self, draft: Draft, cursor: Cell) {
        if draft != self.draft {
            self.earlier.push(Earlier {
                draft: self.draft,
                slips: self.slips.clone(),
                is_typed: self.is_typed,
            });
            self.earlier
                .drain(..self.earlier.len().saturating_sub(UNDO_STEPS));
        }
        // A full card has no gap, so no number on it has slid into the wrong cell.
        if draft.card().is_some() {
            self.slips.clear();
        }
        (self.draft, self.cursor, self.is_past_the_end) = (draft, cursor, false);
        self.entry.clear();
    }
}
