//! A programme as a file to edit.

use super::plan::Programme;
use crate::text::joined;

/// Writes the keys that `bingo plan` has flags for.
pub fn write(programme: &Programme) -> String {
    let books = programme.books();
    let mut text = format!(
        "# A bingo night. Edit it freely, and check it with bingo plan.\n\
         title = {}\n\
         books = {}  # how many, or which: \"1-57, 60\"\n\
         series = {}  # it decides every ticket\n\
         \n\
         # players = [\"Ann\", \"Bob\"] puts names on books 1, 2 and so on.\n\
         \n\
         # rules:    90 or 75 balls\n\
         # prizes:   any that bingo prizes lists, or your own: Bell=..x../.xxx./xxxxx\n\
         #           a comma means then, and + together\n\
         # worth:    what each prize wins, in order: [\"£10\", \"£20\", \"A hamper\"]\n\
         # interval: the minutes of a break after the game\n",
        in_quotes(programme.title()),
        books.map_or(0, |books| books.strips().count()),
        books.map_or(1, |books| books.series().get()),
    );
    for (number, game) in (1..).zip(programme.games()) {
        text += &format!(
            "\n[[game]]  # {number}\nrules = {}\nprizes = {}\nworth = [{}]\ninterval = {}\n",
            game.prizes.rules().last_ball(),
            in_quotes(game.prizes.spelled_out()),
            joined(
                game.prizes.worths().iter().map(|worth| in_quotes(worth)),
                ", "
            ),
            game.interval,
        );
    }
    text
}

/// Quotes `text` for TOML. It has no control characters, so only `\` and `"` need escaping.
pub(super) fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}
