//! Records a JSON answer as a pattern, and holds a later answer to it.
//!
//! A pattern is the answer itself, but for the values that may change. Those are `"<text>"`,
//! `"<integer>"`, `"<number>"`, `"<boolean>"` or `{"<each>":[the shapes of a list's items]}`.
//! A string that holds a file is `{"<json>":its pattern}`.

use serde_json::{Map, Value, json};

const PROSE: [&str; 14] = [
    "conclusion",
    "description",
    "ending",
    "error",
    "goal",
    "problem",
    "reason",
    "result",
    "sentences",
    "share",
    "steps",
    "summary",
    "title",
    "words",
];

fn is_prose(name: &str, object: &Map<String, Value>) -> bool {
    match name {
        // A code's spelling and an export's file are data.
        "text" => !object.contains_key("colors") && !object.contains_key("games"),
        // A turn's label is one of four words, and a group's is a heading.
        "label" => object.contains_key("category"),
        // A row's reply is read aloud, and a repair's is sent back.
        "reply" => object.contains_key("total"),
        _ => PROSE.contains(&name),
    }
}

/// Prose, and the fields named in `varying`, keep only their shape.
pub(super) fn pattern(value: &Value, varying: &[String]) -> Value {
    match value {
        Value::Object(object) => {
            let field = |(name, value): (&String, &Value)| {
                let varies = is_prose(name, object) || varying.contains(name);
                (name.clone(), if varies { shape(value) } else { pattern(value, varying) })
            };
            object.iter().map(field).collect()
        }
        Value::Array(items) => items.iter().map(|item| pattern(item, varying)).collect(),
        Value::String(text) => match serde_json::from_str(text) {
            Ok(file @ Value::Object(_)) => json!({ "<json>": pattern(&file, varying) }),
            _ => value.clone(),
        },
        _ => value.clone(),
    }
}

fn shape(value: &Value) -> Value {
    match value {
        Value::Null => Value::Null,
        Value::Bool(_) => json!("<boolean>"),
        Value::Number(number) if number.is_f64() => json!("<number>"),
        Value::Number(_) => json!("<integer>"),
        Value::String(text) if text.is_empty() => json!(""),
        Value::String(_) => json!("<text>"),
        Value::Array(items) => {
            let mut shapes: Vec<_> = items.iter().map(shape).collect();
            shapes.sort_by_key(Value::to_string);
            shapes.dedup();
            json!({ "<each>": shapes })
        }
        Value::Object(object) => object.iter().map(|(name, v)| (name.clone(), shape(v))).collect(),
    }
}

/// The error names the first place where `value` departs from `pattern`.
pub(super) fn check(pattern: &Value, value: &Value, place: &str) -> Result<(), String> {
    let fits = match (pattern, value) {
        (_, Value::String(text)) if pattern.get("<json>").is_some() => {
            let file = serde_json::from_str(text).map_err(|error| format!("{place}: {error}"))?;
            return check(&pattern["<json>"], &file, place);
        }
        (_, Value::Array(items)) if pattern.get("<each>").is_some() => {
            let shapes = pattern["<each>"].as_array().unwrap();
            let has_a_shape = |item| shapes.iter().any(|shape| check(shape, item, "").is_ok());
            shapes.is_empty() || (!items.is_empty() && items.iter().all(has_a_shape))
        }
        (Value::Object(fields), Value::Object(object)) => {
            return fields.iter().try_for_each(|(name, field)| {
                let place = format!("{place}.{name}");
                check(field, object.get(name).ok_or(format!("{place} is gone"))?, &place)
            });
        }
        (Value::Array(patterns), Value::Array(items)) if patterns.len() == items.len() => {
            let mut pairs = patterns.iter().zip(items).enumerate();
            return pairs.try_for_each(|(i, (p, item))| check(p, item, &format!("{place}[{i}]")));
        }
        // A sum may be taken in another order.
        (Value::Number(was), Value::Number(is)) if was.is_f64() => {
            (was.as_f64().unwrap() - is.as_f64().unwrap()).abs() < 1e-9
        }
        (_, Value::Number(_)) if pattern == "<number>" => true,
        _ => pattern == value || (pattern.is_string() && *pattern == shape(value)),
    };
    if fits { Ok(()) } else { Err(format!("{place} was {pattern}, and is {value}")) }
}

#[test]
fn additions_and_new_wording_pass_and_breaks_fail() {
    let answer = json!({
        "count": 2, "codes": ["12", "21"], "loss": 0.5, "next": null, "steps": ["One.", "Two."],
        "time": 17, "file": r#"{"version":1}"#, "guess": { "text": "12", "colors": [0, 1] },
    });
    let pattern = pattern(&answer, &["time".to_owned()]);
    let passes = |name: &str, value: Value| {
        let mut changed = answer.clone();
        changed[name] = value;
        check(&pattern, &changed, "").is_ok()
    };
    assert!(passes("new", json!(1)));
    assert!(passes("steps", json!(["Both."])));
    assert!(passes("time", json!(18)));
    assert!(passes("file", json!(r#"{"version":1,"new":2}"#)));
    for (name, value) in [
        ("count", json!(3)),
        ("count", json!(2.0)),
        ("count", json!("2")),
        ("codes", json!(["12"])),
        ("codes", json!(["21", "12"])),
        ("loss", json!(0.51)),
        ("next", json!("12")),
        ("steps", json!([])),
        ("steps", json!([""])),
        ("steps", json!([{ "text": "One." }])),
        ("steps", json!("One.")),
        ("time", json!("17")),
        ("file", json!(r#"{"version":2}"#)),
        ("guess", json!({ "text": "1 2", "colors": [0, 1] })),
        ("guess", json!({ "text": "12" })),
    ] {
        assert!(!passes(name, value.clone()), "{name}: {value}");
    }
}
