//! Follows each path of a crate, through any re-exports, to the file that defines its item.

use super::circles::Graph;
use super::made_up;
use super::source::Crate;

pub(super) struct Import<'a> {
    pub(super) from: &'a str,
    pub(super) to: &'a str,
    pub(super) name: String,
    /// The files in which a part of the path was looked up, `to` among them.
    pub(super) through: Vec<&'a str>,
}

enum Target {
    Module(usize),
    Item(usize, String),
}

pub(super) fn imports(library: &Crate) -> Vec<Import<'_>> {
    let mut imports = Vec::new();
    for (at, module) in library.modules.iter().enumerate() {
        for path in &module.paths {
            let mut walk = Walk { library, through: Vec::new() };
            // A module is only a way to its items, which count where they are named.
            if let Some(Target::Item(home, name)) = walk.follow(at, path) {
                let (from, to) = (module.file.as_str(), library.modules[home].file.as_str());
                imports.push(Import { from, to, name, through: walk.through });
            }
        }
    }
    imports
}

/// A file that only declares and re-exports defines nothing, so no edge leads to it.
pub(super) fn graph(library: &Crate) -> Graph {
    let mut graph = Graph::new();
    for Import { from, to, name, .. } in imports(library) {
        if from != to {
            graph.entry((from.to_owned(), to.to_owned())).or_default().insert(name);
        }
    }
    graph
}

struct Walk<'a> {
    library: &'a Crate,
    through: Vec<&'a str>,
}

impl Walk<'_> {
    /// `None` if the path leads out of the crate.
    fn follow(&mut self, from: usize, path: &[String]) -> Option<Target> {
        let mut at = from;
        for (index, name) in path.iter().enumerate() {
            at = match name.as_str() {
                "crate" => 0,
                "self" => at,
                "super" => self.library.modules[at].parent?,
                _ => match self.look_up(at, name, index == 0, index + 1 == path.len())? {
                    Target::Module(module) => module,
                    item => return Some(item),
                },
            };
        }
        Some(Target::Module(at))
    }

    fn look_up(&mut self, at: usize, name: &str, first: bool, last: bool) -> Option<Target> {
        let module = &self.library.modules[at];
        self.through.push(&module.file);
        let item = Target::Item(at, name.to_owned());
        // `use json::json` does not say what the first `json` is.
        let used = module.used.get(name).filter(|path| !first || path[0] != name);
        // A function may have its module's name. Only a module has more after it.
        match (module.children.get(name), used) {
            _ if name == "*" => Some(item),
            (Some(&child), _) if !last => Some(Target::Module(child)),
            (_, Some(path)) => self.follow(at, path),
            _ if module.defined.contains(name) => Some(item),
            (Some(&child), None) => Some(Target::Module(child)),
            (None, None) if first => None,
            // From a glob, or else made by a macro.
            (None, None) => self.look_in_globs(at, name).or(Some(item)),
        }
    }

    fn look_in_globs(&mut self, at: usize, name: &str) -> Option<Target> {
        let modules = &self.library.modules;
        modules[at].paths.iter().find_map(|path| {
            let glob = path.split_last().filter(|(last, _)| *last == "*")?.1;
            let Target::Module(source) = self.follow(at, glob)? else { return None };
            let has_it =
                modules[source].defined.contains(name) || modules[source].used.contains_key(name);
            has_it.then(|| self.look_up(source, name, false, true))?
        })
    }
}

/// The edges from `room/a.rs`, if it holds this text.
fn edges_of(text: &str) -> Vec<String> {
    let room = "mod a; mod b; mod deep; mod run; #[cfg(test)] mod tests;
        pub use b::B as Renamed; pub use deep::*; pub use run::run; use std::fmt::Debug;";
    let library = Crate::read(&made_up(&[
        ("lib.rs", "mod room; mod other; pub use other::Other;"),
        ("other.rs", "pub struct Other;"),
        ("room/mod.rs", room),
        ("room/a.rs", text),
        ("room/b.rs", "pub struct B; pub fn f() {}"),
        ("room/run.rs", "pub fn run() {}"),
        ("room/deep/mod.rs", "mod c; pub use c::C; pub type Own = u8;"),
        ("room/deep/c.rs", "pub enum C { One }"),
    ]));
    let edges = graph(&library).into_iter().filter(|((from, _), _)| from == "room/a.rs");
    edges.map(|((_, to), names)| format!("{to} {}", Vec::from_iter(names).join(" "))).collect()
}

#[test]
fn each_kind_of_path_leads_to_the_file_that_defines_its_item() {
    for (text, edges) in [
        ("use super::b::B;", &["room/b.rs B"][..]),
        ("use super::Renamed as _;", &["room/b.rs B"]),
        ("use crate::Other;", &["other.rs Other"]),
        ("use crate::{other::Other, room::{b::{B, f,},},};", &["other.rs Other", "room/b.rs B f"]),
        ("use super::b::{self}; fn g() { b::f() }", &["room/b.rs f"]),
        ("use super::b as bee; fn g() { bee::f() }", &["room/b.rs f"]),
        ("fn g(x: super::b::B) { super::deep::C::One; }", &["room/b.rs B", "room/deep/c.rs C"]),
        ("fn g() { use super::C; }", &["room/deep/c.rs C"]),
        ("fn g() { println!(\"{}\", crate::room::b::f::<u8>()) }", &["room/b.rs f"]),
        ("use super::deep::Own;", &["room/deep/mod.rs Own"]),
        ("use super::run;", &["room/run.rs run"]),
        ("use super::b::*;", &["room/b.rs *"]),
        ("mod inner { use super::super::b::B; }", &["room/b.rs B"]),
        ("#[cfg(test)] use super::b::{f}; use super::b::B;", &["room/b.rs B"]),
        ("struct S { #[cfg(test)] c: super::C, b: super::b::B }", &["room/b.rs B"]),
        ("#[cfg(not(test))] use super::b::B;", &["room/b.rs B"]),
    ] {
        assert_eq!(edges_of(text), edges, "{text}");
    }
}

#[test]
fn tests_comments_and_other_crates_are_no_imports() {
    for text in [
        "#[cfg(test)] mod tests { use crate::Other; }",
        "#[cfg(all(test, unix))] fn g<A, B>() -> crate::Other {}",
        "/// [`crate::Other`]\nfn g() { \"crate::Other\"; } // crate::Other",
        "use super::Debug; use json::json; use std::fmt; fn g() { fmt::format(); b::f() }",
        "pub(in crate::room) fn g() -> impl Sized + use<> { self::g() }",
    ] {
        assert_eq!(edges_of(text), [""; 0], "{text}");
    }
}

#[test]
fn a_mod_file_is_in_a_circle_only_for_what_it_defines() {
    let circles = |room, a| {
        let files = [
            ("lib.rs", "mod room;"),
            ("room/mod.rs", room),
            ("room/a.rs", a),
            ("room/b.rs", "pub struct B;"),
        ];
        super::circles::among(&graph(&Crate::read(&made_up(&files))))
    };
    let hall = "mod a; mod b; pub use {a::A, b::B};";
    assert!(circles(hall, "use super::B; pub struct A;").is_empty());
    let room = format!("{hall} type Own = u8;");
    assert_eq!(
        circles(&room, "use super::{B, Own}; pub struct A;"),
        ["a circle of 2 files:\n  room/a.rs -> room/mod.rs: Own\n  room/mod.rs -> room/a.rs: A"]
    );
}
