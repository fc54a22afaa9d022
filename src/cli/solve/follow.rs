//! `solve --strategy`: the next guess comes from a saved tree.

use crate::cli::failure::Failure;
use crate::rules::Setup;
use crate::strategy::Tree;

/// `setup`, with the tree's board for whatever it leaves open.
pub(super) fn setup_for(tree: &Tree, setup: &Setup) -> Result<Setup, Failure> {
    let board = tree.board();
    let own = Setup {
        pegs: Some(board.pegs()),
        palette: Some(board.palette().to_string()),
        repeats: Some(board.repeats()),
        scoring: Some(board.scoring()),
        feedback: setup.feedback,
        ..Setup::default()
    };
    let mut merged = Setup { scoring: setup.scoring.or(own.scoring), ..setup.clone() };
    if setup.board.is_none() {
        merged.pegs = setup.pegs.or(own.pegs);
        merged.palette = setup.palette.clone().or(own.palette.clone());
        merged.repeats = setup.repeats.or(own.repeats);
    }
    if merged.check().is_ok_and(|settings| settings.board == *board) {
        return Ok(own);
    }
    Err(Failure::input(format_args!(
        "The strategy plays another board: {board}. Leave out the board options."
    )))
}
