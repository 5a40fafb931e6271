//! Turns a file of an earlier version into one of today's, so that there is only one reader.

use serde_json::{Map, Value, json};

/// Anything but a version 1 file is left as it is. So is whatever is damaged, for the reader to refuse.
pub fn to_version_2(mut file: Value) -> Value {
    if let Some(file) = file
        .as_object_mut()
        .filter(|file| file.get("version") == Some(&json!(1)))
    {
        file.insert("version".into(), json!(2));
        file.insert("records".into(), json!([]));
        file.get_mut("evening")
            .and_then(Value::as_object_mut)
            .and_then(upgrade_matchup);
    }
    file
}

fn upgrade_matchup(table: &mut Map<String, Value>) -> Option<()> {
    let is_race = table.remove("daub")?.as_bool()?;
    table.insert(
        "way".into(),
        json!(if is_race { "race" } else { "classic" }),
    );
    table.insert("first_pick".into(), json!(1));

    // Its balls came at a steady pace, which is where they now start to quicken from.
    let gap = table.get("pace_ms")?.clone();
    let round = table.get_mut("round")?.as_object_mut()?;
    let race = json!({ "marks": round.remove("marks")?, "gap_ms": gap, "reactions_ms": [[], []] });
    round.insert("race".into(), if is_race { race } else { Value::Null });
    Some(())
}
