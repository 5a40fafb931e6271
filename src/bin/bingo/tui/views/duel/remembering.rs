//! Keeps the two-player game's file in step with its view. Nothing here ever stops play.

use std::path::PathBuf;

use anyhow::bail;

use crate::duel::dealer::Dealer;
use crate::duel::last_cards::LastCards;
use crate::duel::matchup::Matchup;
use crate::duel::memory::{self, Memory};
use crate::store::state_file::StateFile;
use crate::text::{printable, shown};

pub struct Remembering {
    file: StateFile,
    /// The file's bytes as they were last read or written.
    on_disk: Vec<u8>,
    /// An evening from before, for as long as the one on screen has not taken its place.
    earlier: Option<Matchup>,
    /// The view's state when it was last handed over, to tell whether it has changed.
    last_seen: Vec<u8>,
    failure: Option<anyhow::Error>,
}

impl Remembering {
    /// Reads the file at `path`. Nothing is written until something changes.
    pub fn open(path: PathBuf) -> (Self, LastCards) {
        let mut remembering = Self {
            file: StateFile::new(path),
            on_disk: Vec::new(),
            earlier: None,
            last_seen: Vec::new(),
            failure: None,
        };
        let last_cards = match remembering.catch_up(false) {
            Ok(last_cards) => last_cards.unwrap_or_default(),
            Err(cause) => {
                remembering.failure = Some(cause);
                LastCards::default()
            }
        };
        remembering.last_seen = memory::write(&last_cards, Some(&Matchup::default()));
        (remembering, last_cards)
    }

    pub const fn earlier(&self) -> Option<&Matchup> {
        self.earlier.as_ref()
    }

    pub const fn take_earlier(&mut self) -> Option<Matchup> {
        self.earlier.take()
    }

    /// Why nothing is being remembered, if that is so.
    pub fn warning(&self) -> Option<String> {
        let cause = printable(&format!("{:#}", self.failure.as_ref()?));
        Some(format!(
            "Two-player games are not remembered: {}: {cause}.",
            shown(self.file.path())
        ))
    }

    /// Saves them if they have changed. After a failure, every call tries again.
    pub fn remember(&mut self, matchup: &Matchup, last_cards: &LastCards) {
        let state = memory::write(last_cards, Some(matchup));
        let has_something_to_retry = self.failure.is_some() && !matchup.is_blank();
        if state != self.last_seen || has_something_to_retry {
            self.last_seen = state;
            self.failure = self.save(matchup, last_cards).err();
        }
    }

    fn save(&mut self, matchup: &Matchup, last_cards: &LastCards) -> anyhow::Result<()> {
        // Reading first leaves no lock file beside one that is not ours to write.
        self.catch_up(matchup.has_been_played())?;
        self.file.lock()?;
        self.catch_up(matchup.has_been_played())?;
        // An evening with a score or a game is not given up for one that has yet to draw a ball.
        self.earlier
            .take_if(|earlier| matchup.has_been_played() || !earlier.has_been_played());
        let kept = self
            .earlier
            .as_ref()
            .or(Some(matchup).filter(|matchup| !matchup.is_blank()));
        let bytes = memory::write(last_cards, kept);
        self.file.replace(&bytes)?;
        self.on_disk = bytes;
        Ok(())
    }

    /// Reads the file if another program has changed it, and then gives its last cards.
    /// It is an error, and so never written over, if it is damaged, or if it has newer
    /// play while this program `is_playing` too.
    fn catch_up(&mut self, is_playing: bool) -> anyhow::Result<Option<LastCards>> {
        let bytes = self.file.read()?;
        if bytes == self.on_disk {
            return Ok(None);
        }
        let Memory {
            last_cards,
            matchup,
        } = memory::read(&bytes, &mut Dealer::new(None, None)?)?;
        if is_playing && matchup.as_ref().is_some_and(Matchup::has_been_played) {
            bail!("another bingo has played since, so start again to carry on from there");
        }
        self.earlier = matchup;
        self.on_disk = bytes;
        Ok(Some(last_cards))
    }
}
