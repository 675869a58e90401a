// $rules
//
// $data
mod kit;

/// Return one of turn.legal_moves. kit.rs lists all that a bot is given.
/// Read the data with turn.get(path), and a whole list with turn.list(path), as numbers or Strings.
///
/// This plays at random. Make it think.
fn find_best_move(turn: &kit::Turn) -> String {
    if turn.has("$path") {
        let seen: String = turn.get("$path");
        println!("{} sees {seen}", turn.me); // this goes to the log
    }
    turn.legal_moves[kit::random(turn.legal_moves.len())].clone()
}

fn main() {
    kit::serve(find_best_move);
}
