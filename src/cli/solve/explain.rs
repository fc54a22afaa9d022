//! `solve --explain`: the coach's worked solution, beside the report.

use std::io::Write;

use serde::Serialize;

use super::Args;
use crate::cli::coaching::write_explanation;
use crate::cli::failure::Failure;
use crate::cli::watch::Watch;
use crate::coach::{Coach, Explanation, Row};
use crate::notation::ClueList;
use crate::session::helper::ReportView;

#[derive(Serialize)]
pub(super) struct Explained<'a> {
    #[serde(flatten)]
    pub(super) report: &'a ReportView,
    #[serde(flatten)]
    pub(super) explanation: Option<Explanation>,
}

impl Args {
    /// `None` unless it was asked for.
    pub(super) fn explanation(
        &self,
        list: &ClueList,
        report: &ReportView,
    ) -> Result<Option<Explanation>, Failure> {
        if !self.explain {
            return Ok(None);
        }
        if report.count == 0 {
            return Ok(Some(Explanation { facts_complete: true, ..Explanation::default() }));
        }
        let coach = Coach::new(&list.settings.board, Row::Clue);
        let watch = Watch::start("Reasoning", Some(self.time));
        let explanation = watch.run(|budget| coach.explain(&list.clues, budget));
        if watch.interrupted() {
            return Err(Failure::Interrupted);
        }
        // The report is still worth having.
        let conclusion =
            "The time ran out before the reasons were found. Give it more --time.".to_owned();
        Ok(Some(explanation.unwrap_or(Explanation { conclusion, ..Explanation::default() })))
    }

    pub(super) fn write_reasons(
        &self,
        out: &mut impl Write,
        list: &ClueList,
        report: &ReportView,
    ) -> Result<(), Failure> {
        out.flush()?;
        if report.count > 0
            && !list.clues.is_empty()
            && let Some(explanation) = self.explanation(list, report)?
        {
            writeln!(out, "\nStep by step:")?;
            write_explanation(out, &explanation)?;
        }
        Ok(())
    }
}
