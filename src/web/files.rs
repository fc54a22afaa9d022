//! The page's files, embedded as they stand in web/page.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::problem::Problem;

macro_rules! embed {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../web/page/", $path)))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "css/base.css",
    "css/board.css",
    "css/charts.css",
    "css/controls.css",
    "css/helper.css",
    "css/pegs.css",
    "css/theme.css",
    "css/tray.css",
    "css/views.css",
    "grain.svg",
    "icon.svg",
    "index.html",
    "js/board/draft.js",
    "js/board/drag.js",
    "js/board/editor.js",
    "js/board/frame.js",
    "js/board/keys.js",
    "js/board/pegs.js",
    "js/board/reply-picker.js",
    "js/database.js",
    "js/explorer/kept.js",
    "js/explorer/walk.js",
    "js/first-paint.js",
    "js/helper/answer.js",
    "js/helper/clue-board.js",
    "js/helper/lines.js",
    "js/helper/rules.js",
    "js/helper/sheet.js",
    "js/helper/verdict.js",
    "js/main.js",
    "js/memory.js",
    "js/play/classroom.js",
    "js/play/coach.js",
    "js/play/ending.js",
    "js/play/guessing.js",
    "js/play/hosting.js",
    "js/play/share.js",
    "js/play/table.js",
    "js/refusal.js",
    "js/router.js",
    "js/server.js",
    "js/session.js",
    "js/setup.js",
    "js/ui/board-picker.js",
    "js/ui/chart.js",
    "js/ui/controls.js",
    "js/ui/dom.js",
    "js/ui/format.js",
    "js/ui/icons.js",
    "js/ui/messages.js",
    "js/ui/theme.js",
    "js/ui/word-box.js",
    "js/views/explorer.js",
    "js/views/helper.js",
    "js/views/history.js",
    "js/views/new-game.js",
    "js/views/play.js",
    "js/views/review.js",
    "js/views/stats.js",
    "manifest.json",
];

pub(super) async fn serve(uri: Uri) -> Result<Response, Problem> {
    let wanted = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let missing =
        || Problem::new(StatusCode::NOT_FOUND, "There is no such file. The page is at /.");
    let &(path, text) = FILES.iter().find(|(path, _)| *path == wanted).ok_or_else(missing)?;
    Ok(([(header::CONTENT_TYPE, media_type(path))], text).into_response())
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/json",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    use super::*;

    fn files_under(folder: &Path) -> Vec<PathBuf> {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
    }

    #[test]
    fn every_file_is_embedded_but_for_types_and_the_static_sites_own() {
        let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/page");
        let is_served = |path: &PathBuf| {
            !path.starts_with(page.join("js/site"))
                && !path.ends_with("offline.js")
                && path.extension().is_some_and(|extension| extension != "ts")
        };
        let on_disk: BTreeSet<_> = files_under(&page).into_iter().filter(is_served).collect();
        assert_eq!(on_disk, FILES.iter().map(|(path, _)| page.join(path)).collect());
    }
}
