//! Reads a crate's modules, without their tests and comments.
//!
//! It reads tokens and not a syntax tree, so that it also sees into macros and attributes.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::Files;

pub(super) type Path = Vec<String>;

/// The root comes first, and modules refer to each other by index.
pub(super) struct Crate {
    pub(super) modules: Vec<Module>,
}

#[derive(Default)]
pub(super) struct Module {
    pub(super) file: String,
    pub(super) parent: Option<usize>,
    pub(super) children: BTreeMap<String, usize>,
    /// The names of its items.
    pub(super) defined: BTreeSet<String>,
    /// What each name that a `use` brings in stands for.
    pub(super) used: BTreeMap<String, Path>,
    /// Every path in it, from a `use` or from the code. A glob ends in `*`.
    pub(super) paths: Vec<Path>,
    pub(super) literals: Vec<String>,
}

const NAMING: [&str; 7] = ["const", "enum", "fn", "static", "struct", "trait", "type"];

impl Crate {
    pub(super) fn read(files: &Files) -> Self {
        let mut read =
            Self { modules: vec![Module { file: "lib.rs".into(), ..Module::default() }] };
        read.scan(files, 0, "", files["lib.rs"].parse().unwrap(), true);
        read
    }

    /// `folder` holds the module's children. `top` is false within an item.
    fn scan(&mut self, files: &Files, at: usize, folder: &str, stream: TokenStream, top: bool) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let mut rest = tokens.as_slice();
        while let [first, after @ ..] = rest {
            let module = &mut self.modules[at];
            rest = match (first, after) {
                (_, [attribute, item @ ..]) if is(first, "#") && marks_a_test(attribute) => {
                    past_item(item)
                }
                (TokenTree::Group(group), _) => {
                    let is_comment = group.delimiter() == Delimiter::Bracket
                        && group.stream().into_iter().next().is_some_and(|name| is(&name, "doc"));
                    if !is_comment {
                        self.scan(files, at, folder, group.stream(), false);
                    }
                    after
                }
                (TokenTree::Literal(literal), _) => {
                    module.literals.push(literal.to_string());
                    after
                }
                (_, [name, body, after @ ..]) if is(first, "mod") => {
                    self.add_child(files, at, folder, &name.to_string(), body);
                    after
                }
                (_, [next, ..]) if is(first, "use") && !is(next, "<") => {
                    let end = after.iter().position(|token| is(token, ";")).unwrap();
                    module.add_use(Vec::new(), &after[..end]);
                    &after[end..]
                }
                (TokenTree::Ident(word), _) => {
                    if let [TokenTree::Ident(name), ..] = after
                        && top
                        && NAMING.iter().any(|keyword| word == keyword)
                    {
                        module.defined.insert(name.to_string());
                    }
                    module.add_path(word.to_string(), after)
                }
                _ => after,
            };
        }
    }

    fn add_child(&mut self, files: &Files, at: usize, folder: &str, name: &str, body: &TokenTree) {
        let (file, stream) = if let TokenTree::Group(body) = body {
            (self.modules[at].file.clone(), body.stream())
        } else {
            let places = [format!("{folder}{name}.rs"), format!("{folder}{name}/mod.rs")];
            let file = places.into_iter().find(|file| files.contains_key(file));
            let file = file.unwrap_or_else(|| panic!("{folder}{name} has no file"));
            let stream = files[&file].parse().unwrap();
            (file, stream)
        };
        let child = self.modules.len();
        self.modules[at].children.insert(name.to_owned(), child);
        self.modules.push(Module { file, parent: Some(at), ..Module::default() });
        self.scan(files, child, &format!("{folder}{name}/"), stream, true);
    }
}

impl Module {
    fn add_use(&mut self, mut path: Path, tree: &[TokenTree]) {
        let (tree, alias) = match tree {
            [] => return,
            [tree @ .., word, alias] if is(word, "as") => (tree, Some(alias.to_string())),
            _ => (tree, None),
        };
        for token in tree.iter().filter(|token| !is(token, ":")) {
            if let TokenTree::Group(group) = token {
                let tokens: Vec<_> = group.stream().into_iter().collect();
                let branches = tokens.split(|token| is(token, ","));
                return branches.for_each(|branch| self.add_use(path.clone(), branch));
            } else if path.is_empty() || !is(token, "self") {
                path.push(token.to_string());
            }
        }
        self.used.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path.clone());
        self.paths.push(path);
    }

    /// Takes the path that starts with `first`, and returns what follows it.
    fn add_path<'a>(&mut self, first: String, mut rest: &'a [TokenTree]) -> &'a [TokenTree] {
        let mut path = vec![first];
        while let [one, two, TokenTree::Ident(name), after @ ..] = rest
            && is(one, ":")
            && is(two, ":")
        {
            path.push(name.to_string());
            rest = after;
        }
        if path.len() > 1 {
            self.paths.push(path);
        }
        rest
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn marks_a_test(attribute: &TokenTree) -> bool {
    let text = attribute.to_string().replace(' ', "");
    text == "[test]" || text == "[cfg(test)]" || text.starts_with("[cfg(all(test,")
}

/// What follows the item, statement or field that `tokens` start with.
fn past_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let mut is_item = false;
    let end = tokens.iter().position(|token| {
        is_item |= NAMING.iter().chain(&["impl", "let"]).any(|keyword| is(token, keyword));
        let is_body = matches!(token, TokenTree::Group(g) if g.delimiter() == Delimiter::Brace);
        is_body || is(token, ";") || (is(token, ",") && !is_item)
    });
    end.map_or(&[], |end| &tokens[end + 1..])
}
