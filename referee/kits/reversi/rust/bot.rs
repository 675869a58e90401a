// $rules
mod kit;

use kit::{Board, Move};

/// board[row][col] is 0 for empty, 1 for black and 2 for white, and `me` is 1 or 2.
/// Return (row, col). There is always a legal move. kit.rs has the helpers.
///
/// This looks one move ahead. Make it look further.
fn find_best_move(board: &Board, me: u8) -> Move {
    let moves = kit::legal_moves(board, me);
    let (mut best, mut best_value) = (moves[0], i32::MIN);
    for &each in &moves {
        let value = kit::evaluate(&kit::play(board, each, me), me);
        if value > best_value {
            (best, best_value) = (each, value);
        }
    }
    kit::report(1, moves.len() as u64, best_value as f64);
    best
}

fn main() {
    kit::serve(find_best_move);
}
