//! The imports of the page's modules. Those of types, in JSDoc, count as they do in Rust.

use super::circles::Graph;
use super::{Files, made_up};

pub(super) fn graph(files: &Files) -> Graph {
    let mut graph = Graph::new();
    for (file, text) in files {
        for (at, _) in text.match_indices("\".") {
            let (address, after) = text[at + 1..].split_once('"').unwrap_or_default();
            let imported = beside(file, address);
            if let Some(names) = names(text[..at].trim_end(), after)
                && files.contains_key(&imported)
            {
                graph.entry((file.clone(), imported)).or_default().extend(names);
            }
        }
    }
    graph
}

/// What is taken from the address between `before` and `after`, if that is an import.
fn names(before: &str, after: &str) -> Option<Vec<String>> {
    let is_part = |c: char| c.is_alphanumeric() || "_$".contains(c);
    let list = if let Some(before) = before.strip_suffix("from") {
        let start = before.rfind("import ").max(before.rfind("export "))?;
        before[start..].split_once(' ')?.1
    } else if before.ends_with("import(") || before.ends_with("import") {
        after.strip_prefix(").").and_then(|rest| rest.split(|c| !is_part(c)).next()).unwrap_or("*")
    } else {
        return None;
    };
    let first_words = list.split(['{', ',', '}']).filter_map(|name| name.split_whitespace().next());
    Some(first_words.map(str::to_owned).collect())
}

fn beside(file: &str, address: &str) -> String {
    let mut parts: Vec<_> = file.split('/').collect();
    parts.pop();
    for part in address.split('/') {
        match part {
            "." => {}
            ".." => _ = parts.pop(),
            part => parts.push(part),
        }
    }
    parts.join("/")
}

#[test]
fn each_kind_of_import_is_an_edge() {
    let text = r#"
        import { a, b as c,
          d } from "../one.js";
        import * as all from "./two.js";
        export { e } from "./two.js";
        /** @import { Type } from "../one.js" */
        /** @type {import("./two.js").Other} */
        await import("./three.js");
        new Worker(new URL("./four.js", import.meta.url));
    "#;
    let mut files = vec![("ui/a.js", text)];
    files.extend(["one.js", "ui/two.js", "ui/three.js", "ui/four.js"].map(|file| (file, "")));
    let edges = graph(&made_up(&files)).into_iter();
    let edges = edges.map(|((_, to), names)| format!("{to} {}", Vec::from_iter(names).join(" ")));
    assert_eq!(
        Vec::from_iter(edges),
        ["one.js Type a b d", "ui/three.js *", "ui/two.js * Other e"]
    );
}
