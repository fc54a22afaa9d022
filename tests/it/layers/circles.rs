//! Finds the files that import each other.

use std::collections::{BTreeMap, BTreeSet};

/// For each importing file and imported file, the names that it takes.
pub(super) type Graph = BTreeMap<(String, String), BTreeSet<String>>;

/// A report on each group of files that all lead to each other. Circles that share a file
/// are one group.
pub(super) fn among(graph: &Graph) -> Vec<String> {
    let files: BTreeSet<&str> = graph.keys().map(|(from, _)| from.as_str()).collect();
    let reach: BTreeMap<_, _> = files.iter().map(|&file| (file, reached(graph, file))).collect();
    let leads = |from: &str, to: &str| reach.get(from).is_some_and(|files| files.contains(to));
    let group = |file| files.iter().copied().filter(|o| leads(file, o) && leads(o, file)).collect();
    let groups: BTreeSet<Vec<&str>> = files.iter().copied().map(group).collect();
    groups.iter().filter(|group| !group.is_empty()).map(|group| report(graph, group)).collect()
}

fn reached<'a>(graph: &'a Graph, start: &'a str) -> BTreeSet<&'a str> {
    let (mut reached, mut open) = (BTreeSet::new(), vec![start]);
    while let Some(file) = open.pop() {
        let edges = graph.range((file.to_owned(), String::new())..).map(|(edge, _)| edge);
        let imported = edges.take_while(|(from, _)| from == file).map(|(_, to)| to.as_str());
        open.extend(imported.filter(|&to| reached.insert(to)));
    }
    reached
}

fn report(graph: &Graph, group: &[&str]) -> String {
    let mut report = format!("a circle of {} files:", group.len());
    for ((from, to), names) in graph {
        if group.contains(&from.as_str()) && group.contains(&to.as_str()) {
            let names: Vec<_> = names.iter().map(String::as_str).collect();
            report += &format!("\n  {from} -> {to}: {}", names.join(", "));
        }
    }
    report
}

#[test]
fn each_circle_is_reported_with_its_own_edges_alone() {
    let edges = ["ab", "bc", "ca", "cd", "de", "ed", "ef", "ga", "gf"];
    let edge = |edge: &str| ((edge[..1].into(), edge[1..].into()), [edge.to_uppercase()].into());
    let expected = [
        "a circle of 3 files:\n  a -> b: AB\n  b -> c: BC\n  c -> a: CA",
        "a circle of 2 files:\n  d -> e: DE\n  e -> d: ED",
    ];
    assert_eq!(among(&edges.map(edge).into()), expected);
    assert!(among(&["ab", "ac", "bd", "cd"].map(edge).into()).is_empty());
}
