//! Turns a file of an earlier version into one of today's, so that there is only one reader.

use serde_json::{Map, Value, json};

type Object = Map<String, Value>;

/// Whatever is damaged is left as far as it has got, for the reader to refuse.
pub fn to_today(mut file: Value) -> Value {
    if let Some(file) = file.as_object_mut() {
        if file.get("version") == Some(&json!(1)) {
            to_version_2(file);
        }
        if file.get("version") == Some(&json!(2)) {
            to_version_3(file);
        }
        if file.get("version") == Some(&json!(3)) {
            to_version_4(file);
        }
    }
    file
}

fn to_version_4(file: &mut Object) -> Option<()> {
    file.insert("version".into(), json!(4));
    file.get_mut("records")?
        .as_object_mut()?
        .insert("owed".into(), json!([]));
    file.get_mut("two_computers")?
        .as_object_mut()?
        .insert("is_name_given".into(), json!(false));
    let table = file.get_mut("table")?.as_object_mut()?;
    let (cards, has_guest) = (
        table.get("cards")?.clone(),
        table.get("opponent")? == "guest",
    );
    let rules = [0, 1]
        .into_iter()
        .find_map(|seat| cards.get(seat)?.get("rules"));
    table.insert("rules".into(), rules.cloned().unwrap_or(json!("classic")));

    // Version 3 did not say who had agreed to a next game, so at two computers both are asked again.
    let round = table.get_mut("round").and_then(Value::as_object_mut);
    let stage = |seat: usize| match cards.get(seat) {
        _ if round.is_some() => "at_table",
        Some(Value::Object(_)) if !has_guest => "ready",
        _ => "at_form",
    };
    let stages = json!([stage(0), stage(1)]);
    round.map(|round| round.insert("cards".into(), cards));
    table.insert("stages".into(), stages);
    Some(())
}

fn to_version_3(file: &mut Object) -> Option<()> {
    let pairs = file.remove("records")?;
    file.insert("records".into(), json!({ "pairs": pairs, "counted": [] }));
    file.insert("two_computers".into(), json!({}));
    file.insert("version".into(), json!(3));
    let table = file.remove("evening")?;
    let table = file.entry("table").or_insert(table).as_object_mut()?;

    let opponent = match table.remove("computer") {
        None | Some(Value::Null) => json!("here"),
        Some(level) => json!({ "computer": level }),
    };
    table.insert("opponent".into(), opponent);
    let first = table.remove("first_pick")?;
    table.insert("first_turn".into(), first);
    Some(())
}

fn to_version_2(file: &mut Object) -> Option<()> {
    file.insert("version".into(), json!(2));
    file.insert("records".into(), json!([]));
    let table = file.get_mut("evening")?.as_object_mut()?;
    let is_race = table.remove("daub")?.as_bool()?;
    table.insert(
        "way".into(),
        json!(if is_race { "race" } else { "classic" }),
    );
    table.insert("first_pick".into(), json!(1));

    // Version 1's balls came at a steady pace, which is where they now start to quicken from.
    let gap = table.get("pace_ms")?.clone();
    let round = table.get_mut("round")?.as_object_mut()?;
    let race = json!({ "marks": round.remove("marks")?, "gap_ms": gap, "reactions_ms": [[], []] });
    round.insert("race".into(), if is_race { race } else { Value::Null });
    Some(())
}
